"""The attack panel as HTML. It is written by hand: a crispy form would cost a third of a preview."""

from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.template.loader import render_to_string
from msgspec.structs import replace

from catalog.stats.numbers import show_number
from catalog.stats.ranges import Band
from combat import charts
from combat.encounter.state import Fight
from combat.encounter.table import Table
from combat.forms.arms import arm_label
from combat.forms.attack_panel import Panel, posted_values
from combat.forms.panel_memory import Recall, foes_of, is_friendly_fire
from combat.models import Encounter
from combat.rules.attack import Preview
from combat.rules.classic.aim import with_actions
from combat.rules.classic.multiple_actions import actions_of
from combat.rules.combatant import Combatant
from combat.rules.distributions import percent
from combat.rules.engagement import Engagement
from combat.rules.weapons import Arm, ammo_left, arms_of, barrels_left, bearing, capacity
from combat.services import panel_memory, pending

# Fields that have their own place in the template. Of the rest, these stay in view and all others are folded.
PLACED = ("attacker", "target", "weapon", "shots", "actions", "band", "distance", "in_space", "hit", "damage")
IN_VIEW = ("arc", "facing", "own_speed", "target_speed", "reacts", "stun", "reveal", "volley")


class Input(NamedTuple):
    name: str
    label: str
    value: str
    is_flag: bool
    options: list[tuple[str, str]]
    placeholder: str
    error: str


def kept_panel(fight: Fight, notes: dict[str, Any], data: QueryDict | None, retarget: bool = False) -> Panel:
    """Keeps what the GM had chosen, until the turn moves on or the weapon is gone. With `retarget`, a target
    that has fallen or is a friend gives way to a foe."""
    table, posted = Table.of(fight), posted_values(data) if data else {}
    if posted.get("turn") != str(fight.turn):
        return Panel(table, notes)
    attacker, target = (fight.find(posted.get(part)) for part in ("attacker", "target"))
    if attacker and all(arm.key != posted.get("weapon") for arm in arms_of(table, attacker)):
        posted["weapon"] = Recall(table, notes).for_attacker(attacker).get("weapon", "")
    if retarget and attacker and target:
        is_moot = not table.is_standing(target) or is_friendly_fire(attacker, target)
        posted["target"] = "" if is_moot else target.id
    return Panel(table, notes, posted)


def _placeholder(panel: Panel, name: str) -> str:
    engagement = panel.engagement
    if name in ("own_speed", "target_speed") and engagement:
        craft = panel.table.craft_of(engagement.attacker if name == "own_speed" else engagement.target)
        return "0" if craft is None or craft.parked else "moving" if craft.speed is None else str(craft.speed)
    if name == "actions" and engagement:
        return str(actions_of(with_actions(engagement.attacker, engagement)))
    return str(panel.form.fields[name].widget.attrs.get("placeholder", ""))


def _options(panel: Panel, name: str) -> list[tuple[str, str]]:
    field, engagement = panel.form.fields[name], panel.engagement
    options: Any = field.choices if isinstance(field, forms.ChoiceField) else []
    if name == "arc" and engagement and (gun := engagement.arm.gun):
        return [
            (arc, f"{label}: {bearing(engagement.carrier, gun, arc, panel.table.rules)}")
            for arc, label in options
        ]
    return list(options)


def _input(panel: Panel, name: str) -> Input:
    field = panel.form.fields[name]
    usual = getattr(panel.engagement.attack, name, None) if panel.engagement else None
    options = _options(panel, name)
    return Input(
        name=name,
        label=str(field.label),
        value=str(panel.values.get(name) or (usual if options and usual else "")),
        is_flag=isinstance(field, forms.BooleanField),
        options=options,
        placeholder=_placeholder(panel, name),
        error=" ".join(map(str, panel.form.errors.get(name, ()))),
    )


def _arms(table: Table, engagement: Engagement) -> list[tuple[str, str]]:
    def damage(arm: Arm) -> str:
        return table.rule_set.damage_text(replace(engagement, arm=arm, carrier=table.get(arm.carrier)))

    return [(arm.key, arm_label(table, arm, damage(arm))) for arm in arms_of(table, engagement.attacker)]


def _deed(arm: Arm) -> str:
    if arm.is_mine:
        return "Set off"
    if arm.is_explosive or arm.thrown:
        return "Throw"
    return "Strike" if arm.is_melee else "Fire"


def _crowd(panel: Panel, engagement: Engagement) -> dict[str, Any]:
    """Whom else the attack may catch: in a blast's zones, or a spread's one."""
    weapon = engagement.arm.weapon
    if weapon is None or not (weapon.is_explosive or engagement.spreads):
        return {}
    edges = weapon.blast if weapon.is_explosive else (weapon.spread,)
    count = max(len(weapon.damage), len(weapon.code), len(edges)) if weapon.is_explosive else 1
    zones = [
        (zone, f"{show_number(edges[zone - 1])} m" if zone <= len(edges) else f"#{zone}")
        for zone in range(1, count + 1)
    ]
    placed, target = engagement.zones, engagement.target
    standing = [
        who for who in panel.table.combatants.values() if who is target or panel.table.is_standing(who)
    ]
    places = {who: place for place, who in enumerate(panel.table.combatants)}

    def remoteness(who: Combatant) -> tuple[int, ...]:
        """There is no map, so the target's own kind come first, and then those nearest in the order."""
        alike = (who.side.team is target.side.team, who.sheet.name == target.sheet.name)
        return (*(not same for same in alike), abs(places[who.id] - places[target.id]))

    standing.sort(key=remoteness)
    return {"zones": zones, "crowd": [(who, placed.get(who.id, 0)) for who in standing]}


def _engaged(panel: Panel, engagement: Engagement) -> dict[str, Any]:
    arm, carrier = engagement.arm, engagement.carrier
    is_volley = len(panel.squad) > 1 and bool(panel.values.get("volley"))
    return {
        "engagement": engagement,
        "arms": _arms(panel.table, engagement),
        "bands": Band.choices(),
        "ranges": arm.ranges(engagement.attack.in_space),
        "deed": f"All {len(panel.squad)} {_deed(arm).lower()}" if is_volley else _deed(arm),
        "is_volley": is_volley,
        "can_reload": not arm.is_explosive and ammo_left(carrier, arm.spec) != capacity(arm.spec),
        "must_reload": not arm.is_explosive and ammo_left(carrier, arm.spec) == 0,
        "must_cock": barrels_left(carrier, arm.spec) == 0,
        **_crowd(panel, engagement),
    }


def _odds(preview: Preview | None) -> dict[str, Any]:
    if preview is None:
        return {}
    chart = None
    if preview.damage is not None:
        chart = charts.distribution(
            preview.damage,
            mark=preview.threshold,
            mark_label=f"{preview.threshold} to drop",
            ceiling=preview.ceiling,
        )
    return {"chart": chart, "results": [(name, percent(chance)) for name, chance in preview.results]}


def _speed_counts(panel: Panel) -> bool:
    """A starship's gun cares only whether the target is at rest, and few characters are moving fast."""
    shot = panel.engagement
    return (
        shot is not None and not shot.arm.scale.is_starship and panel.table.craft_of(shot.target) is not None
    )


def context(panel: Panel) -> dict[str, Any]:
    preview, warnings = panel.preview()
    shown = panel.shown()
    inputs = {name: _input(panel, name) for name in panel.form.fields if name in shown}
    others = [field for name, field in inputs.items() if name not in PLACED]
    in_view = [f for f in others if f.name in IN_VIEW and (f.name != "target_speed" or _speed_counts(panel))]
    return {
        "panel": panel,
        "fight": panel.table.fight,
        "combatants": [(who.id, who.name) for who in panel.table.combatants.values()],
        "attackers": [(who.id, who.name) for who in panel.table.combatants.values() if not who.is_structure],
        "foes": foes_of(panel.table, panel.attacker) if panel.attacker else [],
        "shown": " ".join(sorted(shown)),
        "inputs": inputs,
        "in_view": in_view,
        "folded": [field for field in others if field not in in_view],
        "errors": [field for field in inputs.values() if field.error],
        "preview": preview,
        "warnings": warnings,
        **_odds(preview),
        **(_engaged(panel, panel.engagement) if panel.engagement else {}),
    }


def html(encounter: Encounter, panel: Panel, answer_error: str = "", answer: str = "") -> str:
    paused = pending.for_gm(encounter)
    waiting: dict[str, Any] = {"answer": answer, "answer_error": answer_error, "pending": paused}
    if paused:
        waiting["question"] = pending.question_of(paused)
    return render_to_string("combat/panel.html", {"encounter": encounter, **context(panel), **waiting})


def following(encounter: Encounter, fight: Fight, data: QueryDict | None = None) -> str:
    """After an action. An attack that waits for a roll keeps its target in view."""
    retarget = data is not None and pending.for_gm(encounter) is None
    return html(encounter, kept_panel(fight, panel_memory.recall(encounter), data, retarget))
