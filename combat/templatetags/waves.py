"""Reinforcements, in the GM's templates."""

from django import template

from combat.encounter.reinforcements import described
from combat.encounter.state import Wave

register = template.Library()
register.filter("described", described)


@register.filter
def manner(wave: Wave) -> str:
    """How they arrive, such as "hidden, as Dockhand"."""
    said = (
        ("hidden" * who.hidden, who.alias and f"as {who.alias}", who.squad and "as a squad")
        for who in wave.combatants
    )
    return ", ".join(dict.fromkeys(text for some in said for text in some if text))
