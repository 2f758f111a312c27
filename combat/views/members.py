"""The party's cards on the campaign's page."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe
from msgspec.structs import replace

from catalog.stats.characters import CharacterSpec
from catalog.stats.enums import RuleSetName
from combat.encounter.portraits import portrait_of
from combat.encounter.state import Fight
from combat.encounter.table import Table
from combat.forms import actions
from combat.forms.actions.base import Action
from combat.forms.actions.damage_and_healing import quick_hint
from combat.models import Encounter
from combat.rules.aftermath import days
from combat.rules.aftermath.summary import heroes, unsettled_force_points
from combat.rules.combatant import Combatant
from combat.rules.log_lines import plural
from combat.services import catalog_updates, history, party, party_sync
from combat.views.access import own_encounter
from combat.views.responses import gm_view, parts
from combat.views.sheet_text import figures, gear_with_ammunition, items_of

# Those of the tracker's actions that mean something between fights.
IN_VIEW = (
    "raise",
    "crew",
    "edit",
    "recover",
    "medpac",
    "repair-droid",
    "job",
    "rest",
    "repair-armour",
    "recharge",
    "repair-generator",
)
FOLDED = (
    *("set-points", "set-struct", "set-wounds", "set-damage", "ammunition", "backup-shields", "check"),
    *("power", "dark-side", "give-item"),
    *("board", "leave", "hand-over", "note", "portrait", "to-catalog", "remove"),
)
FOR_THE_HURT = ("recover", "medpac", "repair-droid", "recharge")


def _offered(names: tuple[str, ...], table: Table, who: Combatant) -> list[type[Action]]:
    is_whole = table.rule_set.health(who) == table.rule_set.health(
        replace(who, harm=table.rule_set.unharmed(who.sheet))
    )
    needless = set(FOR_THE_HURT) if is_whole else set()
    if who.spent:
        needless.discard("recover")
    if not any(each.is_craft for each in table.combatants.values()):
        needless.add("board")
    listed = (actions.every_action()[name] for name in names if name not in needless)
    return [action for action in listed if action.is_offered(table, who)]


def _points(who: Combatant) -> list[tuple[str, str]]:
    """Each figure with its name. Those that are seldom held show only when they are."""
    if not isinstance(who.sheet, CharacterSpec):
        return []
    rare = {"Dark Side Point": who.sheet.dark_side_points, "spent Force Point": unsettled_force_points(who)}
    counts = {
        "Character Point": who.character_points,
        "Force Point": who.force_points,
        "credit": who.sheet.credits,
    }
    counts |= {name: count for name, count in rare.items() if count}
    return [(f"{count:,}", plural(count, name).partition(" ")[2]) for name, count in counts.items()]


def _card(table: Table, who: Combatant) -> dict[str, Any]:
    return {
        "who": who,
        "portrait": portrait_of(who),
        "health": table.rule_set.health(who),
        "quick_hint": quick_hint(who),
        "aboard": who.berth and f"{who.berth.role.label}, {table.get(who.berth.craft).name}",
        "figures": figures(table, who),
        "points": _points(who),
        "belongings": items_of(who),
        "gear": gear_with_ammunition(table, who),
        "actions": _offered(IN_VIEW, table, who),
        "folded": _offered(FOLDED, table, who),
    }


def context(home: Encounter, state: Fight) -> dict[str, Any]:
    table = Table.of(state)
    return {
        "encounter": home,
        "fight": state,
        "cards": [_card(table, who) for who in state.combatants],
        "former": party.former(home.campaign),
        "outlook": days.outlook(table),
        "worsening": days.worsening(table),
        "has_heroes": bool(heroes(table)),
        "rule_sets": RuleSetName.choices(),
        "outdated": catalog_updates.outdated(state),
    }


@gm_view
@require_safe
def cards(request: HttpRequest, pk: int) -> HttpResponse:
    home = own_encounter(request, pk)
    if not party_sync.is_party(home):
        raise Http404
    return parts(render_to_string("campaigns/members.html", context(home, history.current(home))))
