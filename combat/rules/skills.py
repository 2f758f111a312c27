"""The dice that a combatant brings to a roll, under either rule set."""

from catalog.stats.characters import CharacterSpec
from catalog.stats.conditions import ConditionSpec
from catalog.stats.craft import CraftSpec
from catalog.stats.die_codes import NO_DICE, DieCode
from catalog.stats.enums import Cover
from catalog.stats.house_rules import HouseRules
from catalog.stats.house_rules.classic import Fault
from catalog.stats.skills import Attribute, attribute_of, listed_skill, parent_of
from combat.rules.combatant import Combatant
from combat.rules.dice import Purpose
from combat.rules.harm import CraftDamage
from combat.rules.pools import Pool, PoolRoll
from combat.rules.scene import Scene

LIGHTSABRE = "lightsabre"


def skill(who: Combatant, name: str, rules: HouseRules, used_with: str = "") -> DieCode:
    """A character's own skill or attribute, or that of a craft's unnamed crew, before wounds."""
    sheet = who.sheet
    if isinstance(sheet, CraftSpec):
        listed = listed_skill(sheet.crew_skills, name, used_with)
        general = rules.general
        attributes = {"perception": general.crew_perception, "dexterity": general.crew_dexterity}
        return attributes.get(name, general.crew_skill) if listed is None else listed
    if not isinstance(sheet, CharacterSpec):
        return NO_DICE
    code = sheet.skill(name, used_with)
    for held in who.conditions:
        effect = held.spec
        if effect.strength and attribute_of(name) is Attribute.STRENGTH:
            code += effect.strength
        if effect.lightsabre_combat and parent_of(name) == LIGHTSABRE:
            code += sheet.skill("sense")
    code = max(code, NO_DICE)
    return code * rules.general.force_multiplier if who.activity.force_point else code


def strength(who: Combatant) -> DieCode:
    """With conditions, and without a Force Point."""
    own = who.sheet.strength if isinstance(who.sheet, CharacterSpec) else NO_DICE
    return max(sum((effect.strength for effect in who.effects), own), NO_DICE)


def in_lightsabre_combat(who: Combatant) -> bool:
    return any(effect.lightsabre_combat for effect in who.effects)


def control_bonus(who: Combatant, weapon_skill: str) -> DieCode:
    if (
        isinstance(who.sheet, CharacterSpec)
        and parent_of(weapon_skill) == LIGHTSABRE
        and in_lightsabre_combat(who)
    ):
        return who.sheet.skill("control")
    return NO_DICE


def driver(scene: Scene, who: Combatant) -> Combatant:
    """Whose skill moves it: a craft's pilot if it has one, and otherwise its own."""
    return scene.pilot(who) or who


def is_adrift(scene: Scene, craft: Combatant) -> bool:
    """Parked, crewless, wrecked, dead in space, or with a pilot who is down."""
    if isinstance(craft.harm, CraftDamage) and craft.harm.has(Fault.DEAD_IN_SPACE):
        return True
    return craft.parked or scene.rule_set.is_down(craft) or not scene.is_standing(driver(scene, craft))


def piloting(scene: Scene, craft: Combatant) -> DieCode:
    assert isinstance(craft.sheet, CraftSpec)
    return skill(driver(scene, craft), craft.sheet.pilot_skill, scene.rules, craft.sheet.name)


def ionisation(craft: Combatant, rules: HouseRules) -> DieCode:
    return (
        rules.classic.ion_penalty * len(craft.harm.ions) if isinstance(craft.harm, CraftDamage) else NO_DICE
    )


def manoeuvrability(craft: Combatant, rules: HouseRules) -> DieCode:
    """What damage has left of it."""
    assert isinstance(craft.sheet, CraftSpec)
    lost = craft.harm.lost(Fault.MANOEUVRABILITY) if isinstance(craft.harm, CraftDamage) else 0
    return max(craft.sheet.manoeuvrability - DieCode.of(lost) - ionisation(craft, rules), NO_DICE)


def cover(scene: Scene, target: Combatant) -> Cover:
    """The best of its own, its conditions' and its open craft's."""
    covers = [target.cover, *(effect.cover for effect in target.effects)]
    if target.berth and isinstance(ride := scene.get(target.berth.craft).sheet, CraftSpec):
        covers.append(ride.open_cover or Cover.NONE)
    return max(covers, key=tuple(Cover).index) if len(covers) > 1 else target.cover


def check(scene: Scene, who: Combatant, code: DieCode, label: str, points: int = 0) -> PoolRoll:
    """A D6 roll of `code`, less what harm takes off."""
    pool = Pool(max(code - scene.rule_set.penalty(who), NO_DICE), points=points)
    return scene.throw(pool, f"{who.name}: {label}", Purpose.CHECK)


def steering(scene: Scene, who: Combatant) -> PoolRoll:
    """Piloting with manoeuvrability, or running."""
    if isinstance(who.sheet, CraftSpec):
        code = piloting(scene, who) + manoeuvrability(who, scene.rules)
        return check(scene, driver(scene, who), code, "piloting")
    return check(scene, who, skill(who, "running", scene.rules), "running")


def defending_effects(scene: Scene, target: Combatant) -> list[ConditionSpec]:
    """A craft also evades when its pilot does. The pilot's cover or helplessness is not the craft's."""
    pilot = scene.pilot(target)
    shared = [effect for effect in pilot.effects if effect.defends_at is None] if pilot else []
    return list({effect.name: effect for effect in shared + target.effects}.values())


def fixed_defence(effects: list[ConditionSpec]) -> tuple[DieCode, str] | None:
    """The lowest defence that a condition sets outright, and that condition's name."""
    fixed = [(effect.defends_at, effect.name) for effect in effects if effect.defends_at is not None]
    return min(fixed) if fixed else None
