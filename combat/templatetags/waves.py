"""Reinforcements, in the GM's templates."""

from django import template

from combat.encounter.reinforcements import described

register = template.Library()
register.filter("described", described)
