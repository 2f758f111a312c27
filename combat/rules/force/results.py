"""What a power does once its rolls have succeeded."""

from msgspec.structs import replace

from catalog.stats.conditions import ConditionSpec
from catalog.stats.die_codes import DieCode
from catalog.stats.enums import Difficulty
from catalog.stats.gear import WeaponSpec
from catalog.stats.house_rules.shapes import row_for
from catalog.stats.powers import ForceSkill, PowerEffect
from catalog.stats.rolls import Roll
from catalog.stats.value import Value
from combat.rules import skills
from combat.rules.bounds import check_on_the_map
from combat.rules.combatant import Combatant, Condition, Expiry, TurnEdge
from combat.rules.force.attempt import Attempt
from combat.rules.hazard import Hazard
from combat.rules.log_lines import Private, Who, plural
from combat.rules.map import geometry
from combat.rules.movement import mishaps
from combat.rules.pools import PoolRoll
from combat.rules.positions import readings
from combat.rules.protocol import AttackScene
from combat.rules.scene import Scene

HURLED_OBJECT = "Hurled object"
_OFF_THE_WALL = 0.1  # metres, so that the victim is not left inside it


class Margin(Value, frozen=True):
    """By how much the last roll succeeded against one target."""

    by: int
    resisted: PoolRoll | None = None


def apply(scene: AttackScene, attempt: Attempt, margins: dict[str, Margin]) -> None:
    power, user = attempt.use.power, attempt.user.id
    if power.kept_up or power.effect is PowerEffect.HURL:
        _keep_up(scene, attempt)
    for target, margin in margins.items():
        bearer = target if power.on_target else user
        _strike(scene, attempt, target, margin)
        if power.effect is PowerEffect.HEAL:
            _heal(scene, bearer)
        if power.gives or power.effect is PowerEffect.ENHANCE:
            _give(scene, attempt, bearer, margin)


def _keep_up(scene: Scene, attempt: Attempt) -> None:
    power = attempt.use.power
    lifted = _object(scene, attempt) if power.effect is PowerEffect.HURL else None
    upkeep = len(power.rolls) if power.kept_up else 0
    expiry = None if power.kept_up else Expiry(None, TurnEdge.END)
    held = Condition(ConditionSpec(name=power.name), expiry, upkeep=upkeep, lifted=lifted)
    scene.put(scene.get(attempt.user.id).with_condition(held))


def _object(scene: Scene, attempt: Attempt) -> WeaponSpec:
    rules = scene.rules.force
    code = rules.hurled[attempt.rolls[-1].case.difficulty or Difficulty.VERY_EASY]
    return WeaponSpec(
        name=HURLED_OBJECT,
        skill=ForceSkill.CONTROL.value,
        damage=(Roll.of_code(code),),
        code=(code,),
        non_energy=True,
        physical=True,
        difficulty=rules.hurling,
    )


def _give(scene: Scene, attempt: Attempt, bearer: str, margin: Margin) -> None:
    power, user, who = attempt.use.power, attempt.user.id, scene.get(bearer)
    bare, rounds = ConditionSpec(name=power.name), power.rounds
    spec = replace(power.gives or bare, name=power.name)
    if power.effect is PowerEffect.ENHANCE and (row := row_for(scene.rules.force.enhancement, margin.by)):
        spec, rounds = replace(spec, attribute=attempt.use.attribute, attribute_dice=row.dice), row.rounds
    kept = next((held for held in who.conditions if held.spec.name == power.name and bearer == user), None)
    held = replace(
        kept or Condition(bare),
        spec=bare if power.from_next_round else spec,
        waiting=spec if power.from_next_round else None,
        expiry=Expiry(None, TurnEdge.END, rounds, in_rounds=True) if rounds else None,
        kept_by=user if power.kept_up and bearer != user else None,
    )
    scene.put(who.with_condition(held))
    if bearer != user or spec.attribute:
        does = ", ".join(spec.effects())
        scene.say(Who(bearer), f": {power.name}", Private(f" ({does})" if does else "", bearer))


def _heal(scene: AttackScene, patient: str) -> None:
    rules, notes = scene.rules.force, list[str]()
    for _ in range(0 if scene.get(patient).is_droid else rules.healing_rolls):
        notes += scene.rule_set.recovery.roll_to_heal(scene, scene.get(patient), rules.healing_bonus)
    if notes:
        state = scene.rule_set.recovery.state(scene, scene.get(patient))
        scene.say(Who(patient), " rolls to heal", Private(f": {state}", patient), dice=" · ".join(notes))


def _strike(scene: AttackScene, attempt: Attempt, target: str, margin: Margin) -> None:
    power, rules = attempt.use.power, scene.rules.force
    match power.effect:
        case PowerEffect.PUSH:
            _push(scene, attempt, scene.get(target), margin)
        case PowerEffect.LIGHTNING:
            dice = (
                skills.skill(attempt.user, ForceSkill.ALTER.value, scene.rules).dice // rules.lightning_dice
            )
            if dice:
                scene.rule_set.set_off(
                    scene, Hazard("", power.name, DieCode.of(dice), direct=True), [scene.get(target)]
                )
        case PowerEffect.INJURE | PowerEffect.PAIN:
            stuns, how = power.effect is PowerEffect.PAIN, f" is hit by {power.name}"
            is_felt = scene.rule_set.land_margin(
                scene, scene.get(target), margin.by, margin.resisted, stuns, how
            )
            if is_felt and stuns and rules.pain_rounds and scene.is_standing(victim := scene.get(target)):
                mishaps.lose_rounds(scene, victim, rules.pain_rounds)
                scene.say(Who(target), f" loses {plural(rules.pain_rounds, 'round')} to the pain")


def _push(scene: AttackScene, attempt: Attempt, victim: Combatant, margin: Margin) -> None:
    row = row_for(scene.rules.force.push, margin.by)
    if row is None:
        return
    far, hits_a_wall = _throw_back(scene, attempt, victim, row.metres)
    victim, prone = scene.get(victim.id), scene.preset("Prone")
    if not victim.has(prone.name):
        scene.put(victim.with_condition(Condition(prone, Expiry(None, TurnEdge.END))))
    scene.say(Who(victim.id), f" is thrown {far} m back{' into something solid' * hits_a_wall}")
    if hits_a_wall:
        mishaps.damage(scene, scene.get(victim.id), "the impact", row.damage)


def _throw_back(scene: Scene, attempt: Attempt, victim: Combatant, metres: int) -> tuple[int, bool]:
    """How far they go, and whether something stops them. Only a map in metres moves a token."""
    user, own = readings.position_of(scene, attempt.user), victim.position
    if not (user and own and scene.map) or scene.map.in_space or scene.map.track:
        return metres, attempt.use.into_a_wall
    away = geometry.heading_of(own.at - user.at) if geometry.length(own.at - user.at) else user.heading
    end = own.at + geometry.along(away, metres)
    wall = readings.solid_between(scene, own.at, end)
    if wall and (inside := geometry.stretch_in(wall, own.at, end)):
        end = geometry.toward(own.at, end, inside[0] * metres - _OFF_THE_WALL)
    check_on_the_map(end)
    scene.put(replace(victim, position=replace(own, at=geometry.rounded(end))))
    return geometry.distance(own.at, end), wall is not None or attempt.use.into_a_wall
