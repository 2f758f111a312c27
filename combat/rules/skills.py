"""The dice that a combatant brings to a roll, under either rule set."""

from collections.abc import Iterable, Iterator

from catalog.stats.characters import CharacterSpec
from catalog.stats.craft import CraftSpec
from catalog.stats.die_codes import NO_DICE, DieCode
from catalog.stats.house_rules import HouseRules
from catalog.stats.skills import FORCE_SKILLS, Attribute, attribute_of, listed_skill, parent_of
from combat.rules.character_points import open_to_points
from combat.rules.combatant import Combatant
from combat.rules.crews import driver
from combat.rules.dice import Purpose
from combat.rules.effects import RollKind, after_an_action, dice_of, manoeuvrability, modifiers
from combat.rules.log_lines import plural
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
        if effect.attribute and attribute_of(name) is effect.attribute:
            code += effect.attribute_dice
        if effect.lightsabre_combat and parent_of(name) == LIGHTSABRE:
            code += sheet.skill("sense")
    code = max(code, NO_DICE)
    return code * rules.general.force_multiplier if who.activity.force_point else code


def strength(who: Combatant) -> DieCode:
    """With conditions, and without a Force Point."""
    own = who.sheet.strength if isinstance(who.sheet, CharacterSpec) else NO_DICE
    for effect in who.effects:
        own += effect.strength + (
            effect.attribute_dice if effect.attribute is Attribute.STRENGTH else NO_DICE
        )
    return max(own, NO_DICE)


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


def piloting(scene: Scene, craft: Combatant) -> DieCode:
    assert isinstance(craft.sheet, CraftSpec)
    return skill(driver(scene, craft), craft.sheet.pilot_skill, scene.rules, craft.sheet.name)


def check(
    scene: Scene, who: Combatant, code: DieCode, label: str, points: int = 0, needs: int | None = None
) -> PoolRoll:
    """A D6 roll of `code`, less what harm takes off. The GM may add Character Points to it while it is short
    of `needs`, so read `who` from the scene again before changing them."""
    pool = Pool(after_wounds(scene, who, code), points=points)
    rolled = scene.throw(pool, f"{who.name}: {label}", Purpose.CHECK)
    if who.conditions:
        scene.put(after_an_action(scene.get(who.id)))
    return open_to_points(scene, who.id, rolled, Purpose.CHECK, label.partition(",")[0], needs=needs)


def roller(scene: Scene, who: Combatant, name: str) -> tuple[Combatant, DieCode]:
    """Who makes a check of this skill, and with what dice before wounds. Piloting the craft that one is at
    the controls of adds its manoeuvrability, unless it is a wreck."""
    craft = scene.craft_of(who)
    if craft and isinstance(craft.sheet, CraftSpec) and parent_of(name) == parent_of(craft.sheet.pilot_skill):
        pilot = driver(scene, craft)
        if who.id in (craft.id, pilot.id):
            handling = NO_DICE if scene.rule_set.is_down(craft) else manoeuvrability(craft, scene.rules)
            return pilot, skill(pilot, name, scene.rules, craft.sheet.name) + handling
    return who, skill(who, name, scene.rules)


def rollers(scene: Scene, ids: Iterable[str], name: str) -> list[tuple[Combatant, DieCode]]:
    """A craft and its pilot make one piloting check between them."""
    found = (roller(scene, who, name) for who in scene.each(ids))
    return list({who.id: (who, code) for who, code in found}.values())


def after_wounds(scene: Scene, who: Combatant, code: DieCode) -> DieCode:
    """The dice that a check of `code` rolls."""
    return max(code + dice_of(modifiers(RollKind.CHECK, scene.rules, who)), NO_DICE)


def steering_dice(scene: Scene, who: Combatant) -> tuple[Combatant, DieCode, str]:
    """Who rolls, what, and its name: piloting with manoeuvrability, or running."""
    if isinstance(who.sheet, CraftSpec):
        return *roller(scene, who, who.sheet.pilot_skill), "piloting"
    return who, skill(who, "running", scene.rules), "running"


def steering(scene: Scene, who: Combatant) -> PoolRoll:
    return check(scene, *steering_dice(scene, who))


def points_warning(who: Combatant, points: int) -> Iterator[str]:
    if points > who.character_points:
        yield f"{who.name} has {plural(who.character_points, 'Character Point')} left."


def listed_skills(who: Combatant) -> dict[str, DieCode]:
    return getattr(who.sheet, "skills", None) or getattr(who.sheet, "crew_skills", {})


def can_roll(who: Combatant, name: str) -> bool:
    """It is on the sheet, or the rules know which attribute stands in for it."""
    return bool(attribute_of(name)) or name in FORCE_SKILLS or name in listed_skills(who)
