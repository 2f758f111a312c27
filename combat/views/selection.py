"""The bar for the selected rows: only what can be done to them, and whom else to select in one click."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from combat.encounter.table import Table
from combat.forms import actions
from combat.forms.actions.base import Menu
from combat.rules.combatant import Combatant
from combat.services import history
from combat.views.access import own_encounter
from combat.views.responses import gm_view, parts


def _wider(table: Table, chosen: list[Combatant]) -> list[tuple[str, str]]:
    """Ever larger groups that hold all of those chosen: each one's name and ids."""
    first, everyone = chosen[0], table.combatants.values()
    groups = {
        "the squad": table.squad_of(first),
        f"every {first.sheet.name}": [who for who in everyone if who.sheet.name == first.sheet.name],
        "the whole side": [who for who in everyone if who.side is first.side],
    }
    offers, held = [], {who.id for who in chosen}
    for name, group in groups.items():
        if held < (ids := {who.id for who in group}):
            offers.append((name, " ".join(who.id for who in group)))
            held = ids
    return offers


@gm_view
@require_safe
def bar(request: HttpRequest, pk: int) -> HttpResponse:
    table = Table.of(history.current(own_encounter(request, pk)))
    ids = set(request.GET.getlist("who"))
    chosen = [who for who in table.combatants.values() if who.id in ids]
    context = {
        "actions": [
            action
            for action in actions.offered(Menu.SELECTION, table)
            if sum(action.applies(table, who) for who in chosen) >= action.fewest
        ],
        "hazards": table.fight.hazards,
        "wider": _wider(table, chosen) if chosen else [],
    }
    return parts(render_to_string("combat/parts/selection.html", context))
