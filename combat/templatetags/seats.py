"""What the GM's pages say about seats."""

from collections.abc import Sequence

from django import template
from django.template.loader import render_to_string

from combat.models import Encounter
from combat.services import seat_requests
from combat.services.seat_requests import Asker

register = template.Library()


@register.simple_tag
def seat_askers(encounter: Encounter) -> Sequence[Asker]:
    return seat_requests.waiting(encounter.campaign_id)


@register.simple_tag
def seat_request_banners(askers: Sequence[Asker], shows_key: bool = False) -> str:
    if not askers:
        return ""
    context = {
        "names": [asker.name for asker in askers if not asker.is_contested],
        "numbers": [asker.number for asker in askers if not asker.is_contested],
        "contested": [asker for asker in askers if asker.is_contested],
        "shows_key": shows_key,
    }
    return render_to_string("combat/parts/seat_requests.html", context)
