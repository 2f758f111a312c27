"""What a difference of scale does to a roll: a die cap, or the Revised edition's extra dice."""

from catalog.stats.die_codes import NO_DICE, DieCode
from catalog.stats.enums import Scale
from catalog.stats.house_rules import HouseRules
from catalog.stats.value import Choice
from combat.rules.pools import SIDES, Pool


class Chart(Choice):
    HIT = "hit"
    DODGE = "dodge"
    DAMAGE = "damage"
    RESIST = "resist"


def die_cap(chart: Chart, attacker: Scale, target: Scale, rules: HouseRules) -> int | None:
    """None is a roll that cannot be made. `attacker` is the weapon's scale."""
    scales = rules.scales
    if scales.use_dice:
        return SIDES
    if chart is Chart.DODGE:
        return scales.to_dodge[target][attacker]
    charts = {Chart.HIT: scales.to_hit, Chart.DAMAGE: scales.to_damage, Chart.RESIST: scales.to_resist}
    return charts[chart][attacker][target]


def scale_dice(chart: Chart, attacker: Scale, target: Scale, rules: HouseRules) -> DieCode:
    if not rules.scales.use_dice:
        return NO_DICE
    larger_by = rules.scales.dice[attacker] - rules.scales.dice[target]
    return max(NO_DICE, larger_by if chart in (Chart.DODGE, Chart.DAMAGE) else -larger_by)


def scaled(
    code: DieCode, chart: Chart, attacker: Scale, target: Scale, rules: HouseRules, points: int = 0
) -> Pool | None:
    """The pool that is rolled for `code`, or None where it cannot be."""
    cap = die_cap(chart, attacker, target, rules)
    if cap is None:
        return None
    return Pool(max(code, NO_DICE) + scale_dice(chart, attacker, target, rules), cap, points)


def impossible(chart: Chart, attacker: Scale, target: Scale) -> str:
    """Why the chart has no cap here."""
    weapon, victim = f"{attacker.label}-scale weapon", f"{target.label}-scale target"
    return {
        Chart.HIT: f"A {weapon} cannot hit a {victim}.",
        Chart.DODGE: f"A {victim} cannot dodge a {weapon}.",
        Chart.DAMAGE: f"A {weapon} cannot damage a {victim}.",
        Chart.RESIST: f"A {victim} cannot resist a {weapon}.",
    }[chart]
