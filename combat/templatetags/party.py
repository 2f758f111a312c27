"""What the tracker says about the party."""

from django import template
from django.template.loader import render_to_string

from combat.encounter.state import Fight
from combat.models import Encounter
from combat.services import party_sync

register = template.Library()


@register.simple_tag
def party_banner(encounter: Encounter, fight: Fight) -> str:
    if not (fight.finished and fight.party.loans):
        return ""
    context = {"encounter": encounter, "changed": party_sync.changed_since(encounter, fight)}
    return render_to_string("campaigns/banner.html", context)
