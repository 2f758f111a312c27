"""The GM's notes, for the first load of the tracker."""

from django import template

from combat.views.notes import text_html

register = template.Library()
register.simple_tag(text_html, name="notes_text")
