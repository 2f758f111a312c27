"""Dodges and parries: which skill defends, and the roll that then stands for the round."""

from collections.abc import Iterator, Sequence

from catalog.stats.craft import CraftSpec
from catalog.stats.die_codes import NO_DICE, DieCode
from combat.rules import skills
from combat.rules.character_points import open_to_points
from combat.rules.classic.explained_dice import ExplainedDice
from combat.rules.classic.multiple_actions import acting
from combat.rules.combatant import Combatant, Dodge, Side
from combat.rules.crews import (
    defending_effects,
    driver,
    flown_by,
    is_adrift,
    is_all_out,
    is_dodging_fully,
    is_surprised,
)
from combat.rules.dice import Purpose
from combat.rules.effects import RollKind, fixed_defence, manoeuvrability, modifiers, named_dice
from combat.rules.log_lines import Private, Who, plural, sentence
from combat.rules.pools import Pool, PoolRoll
from combat.rules.refusal import Refusal
from combat.rules.scene import Scene
from combat.rules.shown_rolls import shown_roll
from combat.rules.weapons import Arm

DODGE, PILOTING, MELEE_PARRY, BRAWLING_PARRY = "dodge", "piloting", "melee parry", "brawling parry"
PARRIES = (MELEE_PARRY, BRAWLING_PARRY)


def defences(scene: Scene, who: Combatant) -> list[str]:
    """The skills that it could defend with now."""
    if is_surprised(scene, who) or is_all_out(scene, who):
        return []
    if who.is_craft:
        return [] if is_adrift(scene, who) else [PILOTING]
    if who.is_structure or scene.rule_set.is_down(who):
        return []
    sabre = [skills.LIGHTSABRE] if skills.in_lightsabre_combat(who) else []
    return [DODGE, *PARRIES, *sabre]


def is_parry(skill: str) -> bool:
    return skill in PARRIES


def dodger(scene: Scene, who: Combatant) -> Combatant:
    """Nobody can shoot at the pilot of a closed craft, so the pilot's dodge is the craft's."""
    craft = flown_by(scene, who)
    return craft if craft and craft.is_closed and defences(scene, craft) else who


def best_against_shots(scene: Scene, who: Combatant) -> str:
    usable = [skill for skill in defences(scene, who) if skill not in PARRIES]
    return max(
        usable, key=lambda skill: defence(scene, who, skill).code, default=PILOTING if who.is_craft else DODGE
    )


def defences_against(scene: Scene, who: Combatant, arm: Arm) -> list[str]:
    if arm.is_explosive:
        return []
    usual = DODGE if not arm.is_melee else BRAWLING_PARRY if arm.is_fists else MELEE_PARRY
    matching = (PILOTING, usual, skills.LIGHTSABRE if arm.weapon else None)
    return [skill for skill in defences(scene, who) if skill in matching]


def defence(scene: Scene, who: Combatant, skill: str, actions: int = 0) -> ExplainedDice:
    """A condition that fixes the defence gives it its name, so an earlier, better roll does not count."""
    changes = named_dice(modifiers(RollKind.DEFENCE, scene.rules, acting(driver(scene, who), actions), who))
    if isinstance(who.sheet, CraftSpec):
        handling = ("manoeuvrability", manoeuvrability(who, scene.rules))
        own = ExplainedDice.of(skill, skills.piloting(scene, who), [handling, *changes])
    else:
        own = ExplainedDice.of(skill, skills.skill(who, skill, scene.rules), changes)
    if fixed := fixed_defence(defending_effects(scene, who)):
        lowest, why = fixed
        return ExplainedDice(f"{skill} ({why})", max(NO_DICE, min(lowest, own.code)))
    return own


def dice(scene: Scene, who: Combatant, skill: str) -> DieCode:
    return defence(scene, who, skill).code


def cost(scene: Scene, who: Combatant, full: bool = False) -> int:
    """The actions that a dodge takes. An unnamed crew has a pilot to spare."""
    return int((full or scene.rules.classic.declared_dodges) and driver(scene, who).is_character)


def kept_defence(who: Combatant, tallies: Sequence[ExplainedDice]) -> tuple[ExplainedDice, Dodge] | None:
    """The best roll already made this round with one of these, which then stands."""
    if not (made := who.activity.dodges):
        return None
    kept = [(tally, made[tally.name]) for tally in tallies if tally.name in made]
    return max(kept, key=lambda pair: (pair[1].full, pair[1].roll.total)) if kept else None


def keep(scene: Scene, who: str, name: str, dodge: Dodge) -> None:
    dodger = scene.get(who)
    scene.put(dodger.doing(dodges={**dodger.activity.dodges, name: dodge}))


def with_added_points(scene: Scene, helm: str, name: str, rolled: PoolRoll) -> PoolRoll:
    return open_to_points(scene, helm, rolled, Purpose.DEFENCE, name, scene.rules.classic.defence_points)


def warnings(
    scene: Scene, who: Combatant, skill: str, full: bool, points: int, actions: int | None
) -> Iterator[str]:
    """What a declared dodge asks for that is the GM's to allow."""
    dodging, most = dodger(scene, who), scene.rules.classic.defence_points
    roller, more = driver(scene, dodging), cost(scene, dodging, full)
    if more and not scene.is_able(roller):
        yield f"{who.name} cannot act."
    if is_dodging_fully(scene, who):
        yield f"{who.name}'s full dodge takes the whole round."
    elif full and who.activity.actions:
        yield f"A full dodge takes the whole round, and {who.name} has already acted."
    elif not full and (kept := dodging.activity.dodges.get(skill)):
        yield f"It replaces this round's roll of {kept.roll.total}."
    elif actions and actions < (taken := max(who.activity.action_count, who.activity.actions + more)):
        yield f"This makes {taken} actions this round, not {actions}."
    if points > most:
        yield f"At most {plural(most, 'Character Point')} go on a dodge."
    yield from skills.points_warning(roller, points)


def declare(scene: Scene, who: Combatant, skill: str, full: bool, points: int, actions: int | None) -> None:
    """Rolls a dodge or parry now, in place of any earlier one with that skill."""
    skill = skill if skill and not who.is_craft else best_against_shots(scene, who)
    if skill not in defences(scene, who):
        raise Refusal(f"{who.name} cannot defend with {skill} now.", "skill")
    helm = driver(scene, who)
    scene.put(acting(helm, cost(scene, who, full), actions).spending_points(points))
    tally = defence(scene, scene.get(who.id), skill)
    rolled = scene.throw(Pool(tally.code, points=points), f"{who.name}: {tally.name}", Purpose.DEFENCE)
    rolled = with_added_points(scene, helm.id, tally.name, rolled)
    keep(scene, who.id, tally.name, Dodge(rolled, full))
    verb = "dodge" if skill in (DODGE, PILOTING) else "parry"
    deed = f" makes a {'full ' if full else ''}{verb}"
    total, shown = Private(f": {rolled.total}"), shown_roll(sentence(tally.name), rolled, helm.id)
    said = total.text if helm.side is Side.PARTY and not helm.hidden else total
    scene.say(Who(who.id), deed, said, dice=tally.with_roll(rolled), rolls=(shown,))
