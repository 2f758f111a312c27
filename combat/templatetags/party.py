"""What the tracker says about the party."""

from django import template
from django.template.loader import render_to_string

from combat.encounter.state import Fight
from combat.models import Encounter
from combat.services import party, party_sync

register = template.Library()


@register.simple_tag
def party_banner(encounter: Encounter, fight: Fight) -> str:
    if not fight.finished:
        return ""
    context = {
        "encounter": encounter,
        "has_members": bool(fight.party.loans),
        "changed": party_sync.changed_since(encounter, fight) if fight.party.loans else [],
        "newcomers": [] if encounter.deleted else party.newcomers(encounter, fight),
    }
    return render_to_string("campaigns/banner.html", context)
