"""A use of a power as the table declares it, and what must then be rolled, with the exact chance."""

import math
from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from catalog.stats.die_codes import NO_DICE
from catalog.stats.house_rules import HouseRules
from catalog.stats.house_rules.classic import Wound
from catalog.stats.house_rules.force import Proximity, Relationship
from catalog.stats.powers import ForceSkill, PowerCase, PowerEffect, PowerRoll, PowerSpec
from catalog.stats.skills import Attribute, fold_name
from catalog.stats.value import Value
from combat.rules import options, situation, skills
from combat.rules.bounds import Actions, Between, CharacterPointsSpent
from combat.rules.combatant import Combatant
from combat.rules.crews import enclosure
from combat.rules.distributions import of_pool
from combat.rules.effects import POWER_AND_ONE_ACTION, RollKind, after_an_action, modifiers, named_dice
from combat.rules.harm import Wounds
from combat.rules.health import Tone
from combat.rules.log_lines import plural
from combat.rules.pools import Pool
from combat.rules.positions import readings
from combat.rules.protocol import AttackScene
from combat.rules.refusal import Refusal
from combat.rules.scene import Scene

MOST_TARGETS = 20
UNSEEN_UP_TO = 100  # metres, as the proximity's name says
_STRIKES = (PowerEffect.PUSH, PowerEffect.LIGHTNING, PowerEffect.INJURE, PowerEffect.PAIN)


class PowerUse(Value, frozen=True, kw_only=True):
    """None is worked out from the fight."""

    who: str
    power: PowerSpec
    targets: tuple[str, ...] = ()
    cases: Annotated[dict[ForceSkill, int], Between(0, 1000, "The case")] = {}  # by their place
    modifiers: Annotated[dict[ForceSkill, int], Between(-100, 100, "The change to the difficulty")] = {}
    proximity: Proximity | None = None
    relationship: Relationship | None = None
    attribute: Attribute = Attribute.STRENGTH  # the one to enhance
    distance: Annotated[float | None, Between(0, 100_000, "The distance")] = None  # of a push, in metres
    into_a_wall: bool = False  # for a push that no map shows
    one_roll: bool = False  # the others wait for a later round
    actions: Actions = None  # all that the user takes this round
    points: CharacterPointsSpent = 0  # on each roll
    force_point: bool = False


class Hurdle(Value, frozen=True):
    """What a roll must meet for one target: a number, plus any roll that they resist with."""

    target: str
    number: int
    resisted_by: str = ""
    resistance: Pool | None = None


class PlannedRoll(Value, frozen=True):
    skill: ForceSkill
    pool: Pool
    case: PowerCase
    hurdles: tuple[Hurdle, ...]  # one for each target, or one for nobody
    working: tuple[str, ...]  # what is in the dice and in the number


class Attempt(Value, frozen=True, kw_only=True):
    use: PowerUse
    user: Combatant  # with this round's actions counted
    targets: tuple[Combatant, ...]
    rolls: tuple[PlannedRoll, ...]  # those that are made now
    rolled: int  # how many were made earlier
    proximity: Proximity
    relationship: Relationship

    @property
    def is_whole(self) -> bool:
        """No roll is left for later."""
        return is_reaction(self.use.power) or self.rolled + len(self.rolls) == len(self.use.power.rolls)

    @property
    def is_resisted(self) -> bool:
        return any(roll.case.resisted_by for roll in self.rolls)


def is_reaction(power: PowerSpec) -> bool:
    """It is readied with no roll, and rolled when a hit comes. One that does more must be rolled for."""
    absorbs = power.gives is not None and power.gives.absorbs_energy
    return absorbs and power.effect is PowerEffect.NONE and not needs_target(power)


def works_when_down(power: PowerSpec) -> bool:
    heals = power.effect is PowerEffect.HEAL or (power.gives is not None and power.gives.ignores_wounds)
    return not power.on_target and (heals or any(_names_a_wound(roll) for roll in power.rolls))


def _names_a_wound(roll: PowerRoll) -> bool:
    return any(Wound.INCAPACITATED in case.label.lower() for case in roll.cases)


def needs_target(power: PowerSpec) -> bool:
    is_resisted = any(all(case.resisted_by for case in roll.cases) for roll in power.rolls)
    return power.on_target or power.effect in _STRIKES or is_resisted


def is_attack(use: PowerUse) -> bool:
    effect = use.power.effect
    return effect in _STRIKES or (effect is PowerEffect.HURL and bool(use.targets))


def takes_target(power: PowerSpec) -> bool:
    depends = (
        roll.by_proximity or roll.by_relationship or any(case.resisted_by for case in roll.cases)
        for roll in power.rolls
    )
    return needs_target(power) or power.effect is PowerEffect.HURL or any(depends)


def possible_targets(scene: Scene, user: Combatant, power: PowerSpec) -> list[Combatant]:
    """The likeliest first: a foe for a power that strikes or is resisted, and otherwise a friend."""
    everyone = scene.combatants.values()
    others = [who for who in everyone if who.is_character and who.id != user.id and not scene.has_left(who)]
    helps = power.on_target and not any(case.resisted_by for roll in power.rolls for case in roll.cases)
    if helps:
        return sorted(
            others, key=lambda who: (user.opposes(who), scene.rule_set.health(who).tone is Tone.GOOD)
        )
    usual = options.default_target(scene, user)
    return sorted(
        others,
        key=lambda who: (who is not usual, not scene.is_standing(who), not user.opposes(who), who.hidden),
    )


def usual_targets(scene: Scene, user: Combatant, power: PowerSpec) -> tuple[str, ...]:
    found = possible_targets(scene, user, power) if needs_target(power) else []
    return tuple(who.id for who in found[:1])


def fields(scene: AttackScene, attempt: Attempt) -> set[str]:
    """The fields of `PowerUse` that make a difference, apart from those of each roll."""
    power, user, rolls = attempt.use.power, scene.get(attempt.user.id), attempt.use.power.rolls
    is_off_map = any(readings.distance_between(scene, user, who) is None for who in attempt.targets)
    applies = {
        "targets": takes_target(power),
        "proximity": any(roll.by_proximity for roll in rolls),
        "relationship": any(roll.by_relationship for roll in rolls),
        "attribute": power.effect is PowerEffect.ENHANCE,
        "distance": power.effect is PowerEffect.PUSH and is_off_map,
        "into_a_wall": power.effect is PowerEffect.PUSH and is_off_map,
        "one_roll": len(rolls) - attempt.rolled > 1,
        "actions": scene.rule_set.counts_actions,
        "points": user.character_points,
        "force_point": user.force_points and not user.activity.force_point,
    }
    return set() if is_reaction(power) else {name for name, matters in applies.items() if matters}


def plan(scene: AttackScene, use: PowerUse) -> Attempt:
    user, power = scene.get(use.who), use.power
    targets = tuple(scene.each(use.targets)) if use.targets and takes_target(power) else ()
    _check(user, power, targets)
    rolled = user.begun.rolled if user.begun and user.begun.name == power.name else 0
    rolled = rolled if rolled < len(power.rolls) else 0
    now = power.rolls[rolled : rolled + 1 if use.one_roll else None]
    user = _acting(
        scene, user.spending_force_point() if use.force_point else user, use, len(now), bool(targets)
    )
    target = targets[0] if targets else None
    attempt = Attempt(
        use=use,
        user=user,
        targets=targets,
        rolls=(),
        rolled=rolled,
        proximity=use.proximity or _proximity(scene, user, power, target),
        relationship=use.relationship or _relationship(user, target),
    )
    rolls = () if is_reaction(power) else tuple(_planned(scene, attempt, roll) for roll in now)
    return replace(attempt, rolls=rolls)


def _check(user: Combatant, power: PowerSpec, targets: tuple[Combatant, ...]) -> None:
    if not user.is_character:
        raise Refusal(f"{user.name} cannot use the Force.")
    if not (power.rolls and all(roll.cases for roll in power.rolls)):
        raise Refusal(f"{power.name} has nothing to roll. Give it its skills in the catalog first.", "power")
    if needs_target(power) and not targets:
        raise Refusal(f"{power.name} needs a target.", "targets")
    if not all(who.is_character and who.id != user.id for who in targets):
        raise Refusal(f"{power.name} is used on another character.", "targets")
    if len(targets) > (most := MOST_TARGETS if power.effect is PowerEffect.PUSH else 1):
        raise Refusal(f"{power.name} takes at most {plural(most, 'target')}.", "targets")


def _acting(scene: AttackScene, user: Combatant, use: PowerUse, rolls: int, has_target: bool) -> Combatant:
    """A power that is used for the sake of one more action has that one declared with it."""
    power, declared = use.power, use.actions
    leads_on = (power.effect is PowerEffect.HURL and has_target) or (power.gives and power.gives.one_action)
    if declared is None and leads_on:
        declared = max(user.activity.declared, user.activity.actions + rolls + 1)
    return scene.rule_set.acting(user, rolls, declared)


def _proximity(scene: Scene, user: Combatant, power: PowerSpec, target: Combatant | None) -> Proximity:
    if target is None or power.needs_touch:
        return Proximity.IN_SIGHT if power.effect is PowerEffect.HURL else Proximity.TOUCHING
    here, there = readings.position_of(scene, user), readings.position_of(scene, target)
    if not (here and there) or power.effect is PowerEffect.HURL:
        return Proximity.IN_SIGHT
    if readings.solid_between(scene, here.at, there.at):
        return Proximity.UNSEEN if _metres(scene, user, target) <= UNSEEN_UP_TO else Proximity.NEAR
    is_at_hand = readings.is_in_reach(scene, user, target) and not user.opposes(target)
    return Proximity.TOUCHING if is_at_hand else Proximity.IN_SIGHT


def _relationship(user: Combatant, target: Combatant | None) -> Relationship:
    if target is None:
        return Relationship.FAMILY
    return Relationship.CLOSE_FRIEND if options.is_friendly_fire(user, target) else Relationship.STRANGER


def _metres(scene: Scene, user: Combatant, target: Combatant) -> float:
    gap = situation.gap_between(scene, user, target)
    return (gap.distance or 0) if gap and not gap.in_space else 0


def usual_case(roll: PowerRoll, user: Combatant, power: PowerSpec, target: Combatant | None) -> int:
    """A foe resists. Otherwise it is the case whose words name the wound, or else the first."""
    cases, patient = list(enumerate(roll.cases)), target if target and power.on_target else user
    if target and user.opposes(target) and (resisted := [at for at, case in cases if case.resisted_by]):
        return resisted[0]
    unresisted = [(at, case) for at, case in cases if target or not case.resisted_by]
    wound = patient.harm.wound.label.lower() if isinstance(patient.harm, Wounds) else None
    named = (at for at, case in unresisted if wound and wound.removesuffix(" twice") in case.label.lower())
    return next(named, unresisted[0][0] if unresisted else 0)


def _case(attempt: Attempt, roll: PowerRoll) -> PowerCase:
    use, target = attempt.use, attempt.targets[0] if attempt.targets else None
    place = use.cases.get(roll.skill, usual_case(roll, attempt.user, use.power, target))
    if place >= len(roll.cases):
        raise Refusal(f"{use.power.name} has changed. Choose again.", "power")
    if roll.cases[place].resisted_by and target is None:
        raise Refusal("Choose who resists it.", "targets")
    return roll.cases[place]


def _difficulty(attempt: Attempt, roll: PowerRoll, case: PowerCase, rules: HouseRules) -> dict[str, int]:
    """What makes up the number, whoever the target is."""
    parts = {case.difficulty.label: rules.general.difficulties[case.difficulty]} if case.difficulty else {}
    if roll.by_proximity:
        parts[attempt.proximity.label.lower()] = rules.force.proximity[attempt.proximity]
    if roll.by_relationship:
        parts[attempt.relationship.label.lower()] = rules.force.relationship[attempt.relationship]
    return parts | {"GM's modifier": attempt.use.modifiers.get(roll.skill, 0)}


def _planned(scene: Scene, attempt: Attempt, roll: PowerRoll) -> PlannedRoll:
    use, rules, case = attempt.use, scene.rules, _case(attempt, roll)
    changes = named_dice(modifiers(RollKind.CHECK, rules, attempt.user))
    if further := len(attempt.targets[1:]):
        changes.append((plural(further + 1, "target"), rules.force.push_per_target * -further))
    code = skills.skill(attempt.user, roll.skill.value, rules)
    numbers = _difficulty(attempt, roll, case, rules)
    number = sum(numbers.values())
    hurdles = tuple(_hurdle(scene, attempt, case, number, who) for who in attempt.targets)
    working = (
        f"{roll.skill.label} {code}",
        *(f"{why} {dice.signed()}" for why, dice in changes),
        *(f"{why} {points}" for why, points in numbers.items() if points),
    )
    pool = Pool(max(sum((dice for _, dice in changes), code), NO_DICE), points=use.points)
    return PlannedRoll(roll.skill, pool, case, hurdles or (Hurdle("", number),), working)


def _hurdle(scene: Scene, attempt: Attempt, case: PowerCase, number: int, target: Combatant) -> Hurdle:
    """Someone who is down does not resist."""
    use, rules = attempt.use, scene.rules.force
    if use.power.effect is PowerEffect.PUSH:
        far = _metres(scene, attempt.user, target) if use.distance is None else use.distance
        number += int(far // rules.push_metres) * rules.push_step
    if not case.resisted_by or scene.rule_set.is_down(target):
        return Hurdle(target.id, number)
    codes = {name: skills.skill(target, name, scene.rules) for name in case.resisted_by}
    best = max(codes, key=codes.__getitem__)
    resisting = after_an_action(target)  # a defence is not the action that they concentrate on
    return Hurdle(target.id, number, best, Pool(skills.after_wounds(scene, resisting, codes[best])))


def chance_of(pool: Pool, hurdle: Hurdle, rules: HouseRules) -> float:
    """A tie goes to the power."""
    rolled = of_pool(pool, rules.general.wild_one)
    if hurdle.resistance:
        rolled -= of_pool(hurdle.resistance, rules.general.wild_one)
    return rolled.at_least(hurdle.number)


def chances(attempt: Attempt, rules: HouseRules) -> list[float]:
    """That every roll made now succeeds: one for each target, or one for none."""
    return [
        math.prod(chance_of(roll.pool, roll.hurdles[place], rules) for roll in attempt.rolls)
        for place in range(len(attempt.targets) or 1)
    ]


def _can_use(scene: Scene, user: Combatant, power: PowerSpec) -> bool:
    is_dead = isinstance(user.harm, Wounds) and user.harm.wound is Wound.KILLED
    return scene.is_able(user) or (works_when_down(power) and not (is_dead or scene.has_left(user)))


def warnings(scene: AttackScene, attempt: Attempt) -> Iterator[str]:
    use, user = attempt.use, scene.get(attempt.user.id)
    power = use.power
    if all(fold_name(known.name) != fold_name(power.name) for known in user.powers):
        yield f"{user.name} does not know {power.name}."
    if lacking := [
        roll.skill.label for roll in power.rolls if not skills.skill(user, roll.skill.value, scene.rules)
    ]:
        yield f"{user.name} has no {' or '.join(lacking)}."
    if not _can_use(scene, user, power):
        yield f"{user.name} cannot act."
    if user.activity.all_out:
        yield f"{user.name} has gone all-out, which takes the whole round."
    if use.actions and use.actions < (taken := user.activity.actions + max(1, len(attempt.rolls))):
        yield f"This makes {taken} actions this round, not {use.actions}."
    if power.gives and power.gives.one_action and attempt.user.activity.action_count > POWER_AND_ONE_ACTION:
        yield f"{power.name} gives nothing in a round with more than one other action."
    if use.force_point and not (user.activity.force_point or user.force_points):
        yield f"{user.name} has no Force Point left."
    yield from skills.points_warning(user, use.points * len(attempt.rolls))
    for target in attempt.targets:
        if power.needs_touch and not readings.is_in_reach(scene, user, target):
            yield f"{power.name} needs a touch, and {target.name} is out of reach."
        if power.effect in _STRIKES and enclosure(scene, user) is not enclosure(scene, target):
            yield f"A hull is between {user.name} and {target.name}."
        if power.effect is PowerEffect.HEAL and target.is_droid:
            yield f"{target.name} is a droid, and does not heal."
