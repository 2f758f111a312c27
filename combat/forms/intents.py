"""The fields in which a driver in a chase picks a speed, on the GM's page and on a phone."""

from collections.abc import Mapping
from typing import Any

from django import forms

from catalog.stats.house_rules.movement import Pace
from catalog.stats.numbers import show_number
from combat.encounter.commands.track import Intent
from combat.encounter.table import Table
from combat.forms import goals
from combat.forms.bounded import measured
from combat.rules.combatant import Combatant
from combat.rules.map.values import Closing
from combat.rules.movement import chase, planning

_CLOSINGS = {Closing.HOLD: "Stay behind", Closing.PASS: "Pass", Closing.RAM: "Ram"}


def pace_label(table: Table, who: Combatant, pace: Pace) -> str:
    assert table.map is not None
    course = chase.course_at(table, who, pace)
    return f"{course.pace.label} · {course.distance:,} {table.map.unit} · {goals.odds(table, course)}"


def fields(table: Table, who: Combatant) -> dict[str, forms.Field]:
    plan = chase.plan_of(who)
    paces = [(pace.value, pace_label(table, who, pace)) for pace in planning.limits(table, who)]
    first = chase.pace_of(table, who, plan.pace).value
    found: dict[str, forms.Field] = {
        "pace": forms.ChoiceField(label="Speed", choices=paces, initial=first, widget=forms.RadioSelect)
    }
    if not plan.flees:
        closings = [
            (each.value, label)
            for each, label in _CLOSINGS.items()
            if who.is_craft or each is not Closing.RAM
        ]
        found["closing"] = forms.ChoiceField(
            label="On catching up", choices=closings, initial=plan.closing.value
        )
        found["gap"] = measured(
            Intent, "gap", label="Gap to keep", initial=show_number(plan.gap), required=False
        )
    return found


def intent(given: Mapping[str, Any]) -> Intent:
    return Intent(Pace(given["pace"]), given.get("gap") or 0.0, Closing(given.get("closing", Closing.HOLD)))
