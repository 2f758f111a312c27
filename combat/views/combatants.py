"""A row's dialog: the sheet, and all that can be done to this one combatant."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from catalog import lookup
from catalog.stats.enums import Cover
from combat.encounter.commands.crews import rides
from combat.encounter.table import Table
from combat.forms import actions
from combat.forms.actions.base import Menu
from combat.forms.actions.conditions import USUAL_DURATIONS
from combat.forms.actions.edit_sheet import EditFigures
from combat.rules.combatant import Role, Side
from combat.services import history
from combat.views import sheet_text
from combat.views.access import own_encounter
from combat.views.responses import gm_view, parts


@gm_view
@require_safe
def dialog(request: HttpRequest, pk: int) -> HttpResponse:
    table = Table.of(history.current(own_encounter(request, pk)))
    who = table.get(request.GET.get("who", ""))
    held = {effect.name for effect in who.effects}
    context = {
        "who": who,
        "is_acting": who.id in table.fight.acting,
        "figures": [*sheet_text.wing_lines(table, who), *sheet_text.figures(table, who)],
        "gear": sheet_text.gear(table, who),
        "editable": EditFigures.applies(table, who),
        "actions": actions.offered(Menu.COMBATANT, table, who),
        "presets": [
            (spec.name, ", ".join(spec.effects()), spec.name in held) for spec in lookup.conditions()
        ],
        "durations": USUAL_DURATIONS,
        "covers": Cover.choices(),
        "sides": Side.choices(),
        "roles": Role.choices(),
        "rides": rides(table) if who.is_character else [],
        "catalog": {"Weapons": lookup.entries("weapon"), "Armour": lookup.entries("armour")}
        if who.is_character
        else {},
    }
    return parts(render_to_string("combat/dialogs/combatant.html", context))
