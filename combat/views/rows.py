"""The GM's rows. Each is a plain value, so a row that has not changed is not rendered again."""

from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from catalog.stats.craft import CraftSpec
from catalog.stats.enums import Cover
from catalog.stats.skills import parent_of
from catalog.stats.value import Value
from combat.encounter.table import Table
from combat.forms import actions
from combat.forms.actions.base import Menu
from combat.forms.actions.damage_and_healing import quick_hint
from combat.rules.combatant import Combatant, Condition, Side
from combat.rules.health import Gauge
from combat.rules.log_lines import plural, sentence
from combat.rules.skills import piloting, skill
from combat.rules.weapons import arms_of
from combat.rules.wings.wing import Wing
from combat.views.sheet_text import ships_of

NUMBER_KEYS = 9


class Row(Value, frozen=True, kw_only=True):
    id: str
    key: int | None
    name: str
    side: Side
    initiative: int | None
    acting: bool
    standing: bool
    hidden: bool
    line: str
    note: str
    gauges: tuple[Gauge, ...]
    tags: tuple[str, ...]
    quick_hint: str
    conditions: tuple[tuple[str, str], ...]  # each name, with its text
    urgent: tuple[tuple[str, str], ...]  # actions' names and titles


def lasting(table: Table, held: Condition) -> str:
    expiry = held.expiry
    if expiry is None:
        return held.spec.name
    if expiry.in_rounds or expiry.anchor is None:
        return f"{held.spec.name} · {plural(expiry.turns, 'round')}"
    return f"{held.spec.name} · to the {expiry.edge} of {table.get(expiry.anchor).name}'s turn"


def round_tags(who: Combatant) -> list[str]:
    """What stands until the end of the round."""
    tags = [f"{who.activity.action_count} actions"] if who.activity.action_count > 1 else []
    for name, dodge in who.activity.dodges.items():
        tags.append(sentence(f"{'full ' if dodge.full else ''}{name} {dodge.roll.total}"))
    return tags


def wing_figures(wing: Wing) -> list[str]:
    """For its row, the most needed first."""
    sheet = wing.sheet
    guns = ["Damage " + "/".join(str(gun.damage) for gun in sheet.guns)] if sheet.guns else []
    space = [] if sheet.space is None else [f"Space {sheet.space}"]
    return [f"Hull {sheet.hull}", *guns, f"Man. {sheet.manoeuvrability}", *space, ships_of(wing)]


def _skills(table: Table, who: Combatant) -> list[str]:
    if who.is_structure:
        return ["Structure"]
    if who.is_wing:
        return wing_figures(Wing(who, table.rules))
    skills = []
    if arms := arms_of(table, who):
        code = skill(who, arms[0].skill, table.rules, arms[0].names(table.get(arms[0].carrier)))
        skills.append(f"{'Gunnery' if arms[0].gun else parent_of(arms[0].skill).capitalize()} {code}")
    if not isinstance(who.sheet, CraftSpec):
        return [*skills, f"Dodge {skill(who, 'dodge', table.rules)}"]
    pilot = table.pilot(who)
    flying = f"{pilot.name if pilot else 'Pilot'} {piloting(table, who)}"
    moving = ["Parked"] if who.parked else [] if who.speed is None else [f"{who.speed} km/h"]
    return [flying, *([] if pilot else skills), *moving]


def _tags(table: Table, who: Combatant) -> list[str]:
    tags = [f"{who.berth.role.label}, {table.get(who.berth.craft).name}"] if who.berth else []
    applies = {
        f"{who.cover.label} cover": who.cover is not Cover.NONE,
        "Force Point": who.activity.force_point,
        "Out with the craft": who.berth is not None and table.has_left(table.get(who.berth.craft)),
        "Squad": who.squad is not None,
        "Has fired": who.squad is not None and who.has_fired and who.id in table.fight.acting,
    }
    return tags + [tag for tag, shown in applies.items() if shown]


def row(table: Table, who: Combatant, place: int, acting: list[Combatant]) -> Row:
    health, standing = table.rule_set.health(who), table.is_standing(who)
    return Row(
        id=who.id,
        key=place if place <= NUMBER_KEYS else None,
        name=who.name,
        side=who.side,
        initiative=who.initiative,
        acting=any(who is each for each in acting),
        standing=standing,
        hidden=who.hidden,
        line=health.word if table.rule_set.is_down(who) else " · ".join(_skills(table, who)),
        note=who.note,
        gauges=health.gauges,
        tags=(*_tags(table, who), *health.tags, *(round_tags(who) if standing else ())),
        quick_hint=quick_hint(who),
        conditions=tuple((held.spec.name, lasting(table, held)) for held in who.conditions),
        urgent=tuple((action.name, action.title) for action in actions.offered(Menu.ROW, table, who)),
    )


@lru_cache(maxsize=4096)
def _rendered(shown: Row) -> str:
    return render_to_string("combat/row.html", {"row": shown})


def rows_html(table: Table) -> SafeString:
    acting = [] if table.fight.finished else table.acting()
    rows = (row(table, who, place, acting) for place, who in enumerate(table.combatants.values(), 1))
    return mark_safe("".join(map(_rendered, rows)))
