"""Raising a skill, an attribute or Move with Character Points."""

import math

from msgspec.structs import replace

from catalog.stats.characters import CharacterSpec
from catalog.stats.die_codes import MOST_DICE, ONE_DIE, DieCode
from catalog.stats.house_rules import HouseRules
from catalog.stats.house_rules.aftermath import AftermathRules
from catalog.stats.skills import FORCE_SKILLS, Attribute, attribute_of, parent_of
from catalog.stats.value import Value, quoted
from combat.rules.log_lines import sentence
from combat.rules.refusal import Refusal

MOVE = "move"
ADVANCED = "(a) "
PIP = DieCode(1)


class Advance(Value, frozen=True):
    what: str
    before: str  # empty for a skill that starts at 1D
    after: str
    cost: int
    sheet: CharacterSpec  # with it raised, and nothing paid

    @property
    def label(self) -> str:
        return sentence(self.what).replace("(a) ", "(A) ")

    @property
    def change(self) -> str:
        return f"{self.before} → {self.after}" if self.before else f"new at {self.after}"


def is_force_skill(what: str) -> bool:
    return what in FORCE_SKILLS


def listed(sheet: CharacterSpec) -> list[str]:
    """What a sheet offers without a new name being typed."""
    force = [name for name in FORCE_SKILLS if sheet.force_sensitive and name not in sheet.skills]
    return [*sorted(sheet.skills), *force, *(each.value for each in Attribute), MOVE]


def advance(sheet: CharacterSpec, what: str, rules: HouseRules, taught: bool = False) -> Advance:
    costs = rules.aftermath
    if what == MOVE:
        after = replace(sheet, move=sheet.move + 1)
        return Advance(what, str(sheet.move), str(after.move), sheet.move * costs.move_cost, after)
    if what in tuple(Attribute):
        return _attribute(sheet, Attribute(what), costs.attribute_cost)
    now = sheet.skills.get(what)
    if now is None and (is_force_skill(what) or what.startswith(ADVANCED)):
        cost = costs.first_force if is_force_skill(what) else costs.first_advanced
        return Advance(what, "", str(ONE_DIE), cost, replace(sheet, skills={**sheet.skills, what: ONE_DIE}))
    now = _unlisted(sheet, what) if now is None else now
    after = replace(sheet, skills={**sheet.skills, what: _one_more(now)})
    return Advance(what, str(now), str(now + PIP), _skill_cost(what, now, costs, taught), after)


def _one_more(code: DieCode) -> DieCode:
    if code.dice >= MOST_DICE:
        raise Refusal(f"{code} is as high as it goes.")
    return code + PIP


def _unlisted(sheet: CharacterSpec, what: str) -> DieCode:
    """As printed, so before armour's penalty."""
    if (parent := sheet.skills.get(parent_of(what))) is not None:
        return parent
    if (attribute := attribute_of(what)) is None:
        reason = f"{quoted(what)} is under no attribute that the rules know. Put it on the sheet first."
        raise Refusal(reason, "typed")
    code: DieCode = getattr(sheet, attribute.value)
    return code


def _skill_cost(what: str, now: DieCode, costs: AftermathRules, taught: bool) -> int:
    dice = max(1, now.dice)
    if is_force_skill(what):
        return dice * (costs.taught_cost if taught else costs.untaught_cost)
    if what.startswith(ADVANCED):
        return dice * costs.advanced_cost
    return math.ceil(dice * costs.skill_cost / (costs.specialisation_divisor if ":" in what else 1))


def _attribute(sheet: CharacterSpec, attribute: Attribute, per_die: int) -> Advance:
    now: DieCode = getattr(sheet, attribute.value)

    def rises(name: str) -> bool:
        return attribute_of(name) is attribute and not name.startswith(ADVANCED)

    raised = {name: _one_more(code) if rises(name) else code for name, code in sheet.skills.items()}
    after = replace(sheet, skills=raised, **{attribute.value: _one_more(now)})
    return Advance(attribute.value, str(now), str(now + PIP), max(1, now.dice) * per_die, after)
