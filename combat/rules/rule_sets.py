"""Each rule set by its name."""

from collections.abc import Callable

from catalog.stats.die_codes import DieCode
from catalog.stats.enums import RuleSetName
from catalog.stats.house_rules import HouseRules
from catalog.stats.ranges import Band
from combat.rules.classic.aim import ClassicAim
from combat.rules.classic.rule_set import ClassicD6
from combat.rules.hit_points.rule_set import HitPointRules
from combat.rules.hit_points.to_hit import table_number
from combat.rules.protocol import RuleSet
from combat.rules.wings.d20 import D20Aim
from combat.rules.wings.rule_set import WithWings

RULE_SETS: dict[RuleSetName, Callable[[HouseRules], RuleSet]] = {
    RuleSetName.HIT_POINTS: lambda rules: WithWings(HitPointRules(rules), rules, D20Aim),
    RuleSetName.CLASSIC: lambda rules: WithWings(ClassicD6(rules), rules, ClassicAim),
}


def rule_set(name: RuleSetName, rules: HouseRules) -> RuleSet:
    return RULE_SETS[name](rules)


def attack_table_number(skill: DieCode, defence: DieCode, band: Band, rules: HouseRules) -> int:
    """One cell of the hit-point rules' attack table, for printing it."""
    return table_number(skill, defence, band, rules)
