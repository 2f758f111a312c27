"""A hero's own dice against a hit, for the question on their phone and on the GM's screen."""

from django import template

from combat.rules.dice import Rescue
from combat.rules.shown_rolls import ShownRoll, shown_roll

register = template.Library()


@register.filter
def own_rolls(hit: Rescue) -> list[ShownRoll]:
    return [shown_roll("", rolled) for rolled in ((hit.resisted,) if hit.resisted else hit.taken_off)]
