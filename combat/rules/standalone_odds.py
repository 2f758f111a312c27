"""The odds of one attack between two fresh sheets, outside any fight."""

from random import Random

from catalog.stats.characters import CharacterSpec
from catalog.stats.conditions import ConditionSpec
from catalog.stats.die_codes import DieCode
from catalog.stats.enums import Cover, RuleSetName
from catalog.stats.gear import WeaponSpec
from catalog.stats.house_rules import HouseRules
from catalog.stats.ranges import Band
from catalog.stats.value import Value
from combat.rules.attack import Attack, Preview
from combat.rules.combatant import Combatant, Condition, Sheet
from combat.rules.dice import Dice
from combat.rules.engagement import engage
from combat.rules.protocol import AttackScene
from combat.rules.refusal import Refusal
from combat.rules.rule_sets import rule_set
from combat.rules.weapons import own_arms


class Duel(Value, frozen=True, kw_only=True):
    weapon: WeaponSpec
    skill: DieCode
    strength: DieCode
    target: Sheet
    band: Band = Band.SHORT
    distance: float | None = None
    shots: int | None = None
    cover: Cover | None = None
    conditions: tuple[ConditionSpec, ...] = ()  # the shooter's


def preview(duel: Duel, name: RuleSetName, rules: HouseRules) -> Preview:
    """What the attack panel would show. Raises `Refusal` where it would."""
    played = rule_set(name, rules)
    skills = dict.fromkeys((duel.weapon.skill, "thrown weapons"), duel.skill)
    sheet = CharacterSpec(name="The shooter", strength=duel.strength, skills=skills, weapons=(duel.weapon,))
    conditions = tuple(map(Condition, duel.conditions))
    shooter = Combatant(id="shooter", sheet=sheet, harm=played.unharmed(sheet), conditions=conditions)
    target = Combatant(id="target", sheet=duel.target, harm=played.unharmed(duel.target))
    combatants = {who.id: who for who in (shooter, target)}
    scene = AttackScene(combatants=combatants, rules=rules, rule_set=played, dice=Dice(Random(0)))
    arms = own_arms(shooter)
    thrown = next((arm for arm in arms if arm.thrown and duel.band is not Band.POINT_BLANK), None)
    arm = thrown or arms[0]
    if (arm.is_melee or arm.is_mine) and duel.band is not Band.POINT_BLANK:
        raise Refusal("Out of reach", "distance")
    attack = Attack(
        attacker=shooter.id,
        target=target.id,
        weapon=arm.key,
        shots=duel.shots,
        band=duel.band,
        distance=duel.distance,
        cover=duel.cover,
    )
    return played.preview(scene, engage(scene, attack))
