"""The GM's page for one encounter."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from combat import live
from combat.encounter.state import Fight
from combat.encounter.table import Table
from combat.forms import actions
from combat.forms.actions.base import Menu
from combat.models import Encounter
from combat.services import catalog_updates, history, topics
from combat.views import attack_panel_html, broadcast, tracker_html
from combat.views.access import own_encounter
from combat.views.responses import gm_view, parts


def _newer_html(fight: Fight) -> str:
    return render_to_string(
        "combat/newer.html", {"outdated": catalog_updates.outdated(fight), "fight": fight}
    )


def board_html(encounter: Encounter, fight: Fight) -> str:
    return broadcast.just_sent(encounter) or tracker_html.html(encounter, fight)


def updated(encounter: Encounter, panel_data: QueryDict | None, with_newer: bool = False) -> HttpResponse:
    """The reply to any action. Comparing the fight with the catalog is too slow to do after every one."""
    fight = history.current(encounter)
    panel = attack_panel_html.following(encounter, fight, panel_data)
    return parts(
        board_html(encounter, fight),
        panel,
        _newer_html(fight) if with_newer else "",
    )


@gm_view
@require_safe
@never_cache
def page(request: HttpRequest, pk: int) -> HttpResponse:
    encounter = own_encounter(request, pk)
    fight = history.current(encounter)
    context = {
        **tracker_html.context(encounter, fight),
        "panel": mark_safe(attack_panel_html.following(encounter, fight)),
        "outdated": catalog_updates.outdated(fight),
        "tools": actions.offered(Menu.TOOLS, Table.of(fight)),
    }
    return render(request, "combat/tracker.html", context)


@gm_view
@require_safe
def stream(request: HttpRequest, pk: int) -> HttpResponse:
    encounter = own_encounter(request, pk)
    return live.stream(
        topics.topic(encounter.campaign_id), f"gm:{encounter.pk}:{request.session.session_key}"
    )


@gm_view
@require_safe
def newer(request: HttpRequest, pk: int) -> HttpResponse:
    return parts(_newer_html(history.current(own_encounter(request, pk))))
