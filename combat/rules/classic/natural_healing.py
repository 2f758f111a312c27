"""Wounds mending by rest or in bacta. Each roll moves one level along the wound track."""

import math

from msgspec.structs import replace

from catalog.stats.die_codes import NO_DICE, DieCode
from catalog.stats.enums import Difficulty
from catalog.stats.house_rules.classic import Wound
from combat.rules import skills
from combat.rules.classic.characters import Body
from combat.rules.classic.damage_and_healing import first_aid_difficulty
from combat.rules.combatant import Combatant
from combat.rules.dice import Purpose
from combat.rules.distributions import of_roll
from combat.rules.harm import Wounds
from combat.rules.log_lines import plural
from combat.rules.mending import HOURS_IN_A_DAY, Care
from combat.rules.pools import Pool
from combat.rules.scene import Scene


def cares() -> tuple[Care, ...]:
    return tuple(Care)


def state(scene: Scene, who: Combatant) -> str:
    return Body(who, scene.rules).health().word.lower()


def is_hurt(scene: Scene, who: Combatant) -> bool:
    return Body(who, scene.rules).harm.wound in scene.rules.aftermath.rest_days


def _rest_needed(scene: Scene, wound: Wound, care: Care) -> int:
    return scene.rules.aftermath.rest_days[wound] * (2 if care is Care.LONG_REST else 1)


def pass_day(scene: Scene, who: Combatant, care: Care) -> list[str]:
    if care is Care.BACTA:
        return _day_in_bacta(scene, who)
    harm, rules = Body(who, scene.rules).harm, scene.rules.aftermath
    scene.put(replace(who, harm=replace(harm, rested=harm.rested + 1, bacta=0)))
    if harm.rested + 1 < _rest_needed(scene, harm.wound, care):
        return []
    changes = {Care.ACTIVE: -rules.active_penalty, Care.LONG_REST: rules.long_rest_bonus}
    return _roll(scene, scene.get(who.id), changes.get(care, NO_DICE), 0)


def roll_to_heal(scene: Scene, who: Combatant, bonus: int) -> list[str]:
    can_roll = is_hurt(scene, who) and not Body(who, scene.rules).harm.worsening
    return _roll(scene, who, NO_DICE, bonus) if can_roll else []


def _roll(scene: Scene, who: Combatant, dice: DieCode, bonus: int) -> list[str]:
    """Like any roll to resist, it loses nothing for the wound."""
    body, rules = Body(who, scene.rules), scene.rules.aftermath
    wound = body.harm.wound
    label = f"{who.name}, {wound.label.lower()}: Strength to heal, needs {rules.improves_from[wound] - bonus}"
    rolled = scene.throw(
        Pool(max(skills.strength(who) + dice, NO_DICE)), label, Purpose.CHECK
    ).uncomplicated()
    if rolled.total + bonus >= rules.improves_from[wound]:
        harm, result = _improved(body).harm, "improves"
    else:
        worsening = rolled.total + bonus <= rules.worsens_to[wound]
        harm, result = (
            replace(body.harm, rested=0, worsening=worsening),
            "would worsen" if worsening else "stays",
        )
    scene.put(replace(who, harm=harm))
    return [f"Strength {rolled}{f', {bonus:+}' if bonus else ''}: {result}"]


def _improved(body: Body) -> Body:
    """A stun is over in minutes, so it is no stop on the way."""
    after = body.healed(1)
    return after.at(Wound.UNHURT) if after.level is Wound.STUNNED else after


def _day_in_bacta(scene: Scene, who: Combatant) -> list[str]:
    harm, rules, notes = Body(who, scene.rules).harm, scene.rules.aftermath, []
    if not (hours := harm.bacta):
        rolled = scene.dice.roll(rules.bacta_time[harm.wound], f"{who.name}: time in bacta")
        hours = rolled.total * rules.bacta_hours[harm.wound]
        notes.append(f"Bacta, {rolled}: {plural(hours, 'hour')}")
    left = hours - HOURS_IN_A_DAY
    scene.put(replace(who, harm=replace(harm, bacta=left, worsening=False) if left > 0 else Wounds()))
    return notes


def days_until_fit(scene: Scene, who: Combatant, care: Care) -> int:
    body, rules = Body(who, scene.rules), scene.rules.aftermath
    harm = body.harm
    if care is Care.BACTA:
        hours = harm.bacta or of_roll(rules.bacta_time[harm.wound]).mean * rules.bacta_hours[harm.wound]
        return max(1, math.ceil(hours / HOURS_IN_A_DAY))
    days = 0
    while is_hurt(scene, body.who):
        days += max(1, _rest_needed(scene, body.harm.wound, care) - body.harm.rested)
        body = _improved(body)
    return days


def droid_repair(scene: Scene, droid: Combatant) -> Difficulty:
    return first_aid_difficulty(scene, droid) or Difficulty.MODERATE


def mend_droid(scene: Scene, droid: Combatant) -> list[str]:
    scene.put(_improved(Body(droid, scene.rules)).who)
    return []


def _worse(body: Body) -> Wound:
    return body.ladder[min(len(body.ladder) - 1, body.ladder.index(body.harm.wound) + 1)]


def threatened_wound(scene: Scene, who: Combatant) -> str:
    if isinstance(who.harm, Wounds) and who.harm.worsening:
        return _worse(Body(who, scene.rules)).label.lower()
    return ""


def settle_worsening(scene: Scene, who: Combatant, worsens: bool) -> None:
    body = Body(who, scene.rules)
    scene.put(
        body.at(_worse(body)).who if worsens else replace(who, harm=replace(body.harm, worsening=False))
    )
