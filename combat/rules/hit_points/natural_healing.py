"""Hit points coming back by rest or in bacta."""

import math

from msgspec.structs import replace

from catalog.stats.die_codes import NO_DICE
from catalog.stats.enums import Difficulty
from combat.rules import skills
from combat.rules.combatant import Combatant
from combat.rules.dice import Purpose
from combat.rules.distributions import of_pool, of_roll
from combat.rules.hit_points.characters import Body
from combat.rules.log_lines import plural
from combat.rules.mending import HOURS_IN_A_DAY, Care
from combat.rules.pools import Pool
from combat.rules.refusal import Refusal
from combat.rules.scene import Scene


def cares() -> tuple[Care, ...]:
    return Care.REST, Care.ACTIVE, Care.BACTA


def state(scene: Scene, who: Combatant) -> str:
    body = Body.of(who, scene.rules)
    return f"HP {body.hp} of {body.most}"


def is_hurt(scene: Scene, who: Combatant) -> bool:
    return Body.of(who, scene.rules).harm.lost > 0


def _gain(scene: Scene, who: Combatant, points: int) -> None:
    body = Body.of(who, scene.rules)
    scene.put(replace(who, harm=body.with_hp(body.hp + max(0, points)).harm))


def _strength(scene: Scene, who: Combatant, care: Care) -> Pool:
    penalty = scene.rules.aftermath.active_penalty if care is Care.ACTIVE else NO_DICE
    return Pool(max(skills.strength(who) - penalty, NO_DICE))


def _roll(scene: Scene, who: Combatant, care: Care, bonus: int) -> list[str]:
    rolled = scene.throw(_strength(scene, who, care), f"{who.name}: Strength to heal", Purpose.CHECK)
    _gain(scene, who, rolled.total + bonus)
    return [f"Strength {rolled.uncomplicated()}{f', {bonus:+}' if bonus else ''}"]


def pass_day(scene: Scene, who: Combatant, care: Care) -> list[str]:
    if care is not Care.BACTA:
        return _roll(scene, who, care, 0)
    rolls: list[int] = []
    while len(rolls) < HOURS_IN_A_DAY and is_hurt(scene, scene.get(who.id)):
        rolls.append(
            scene.dice.roll(scene.rules.aftermath.bacta_points, f"{who.name}: an hour of bacta").total
        )
        _gain(scene, scene.get(who.id), rolls[-1])
    return [f"Bacta, {plural(len(rolls), 'hour')}: {' + '.join(map(str, rolls))}"]


def roll_to_heal(scene: Scene, who: Combatant, bonus: int) -> list[str]:
    return _roll(scene, who, Care.REST, bonus) if is_hurt(scene, who) else []


def days_until_fit(scene: Scene, who: Combatant, care: Care) -> int:
    """With average rolls."""
    body, rules = Body.of(who, scene.rules), scene.rules
    if care is Care.BACTA:
        a_day = of_roll(rules.aftermath.bacta_points).mean * HOURS_IN_A_DAY
    else:
        a_day = of_pool(_strength(scene, who, care), rules.general.wild_one).mean
    return math.ceil((body.most - body.hp) / max(1.0, a_day))


def droid_repair(scene: Scene, droid: Combatant) -> Difficulty:
    return scene.rules.aftermath.daily_repair


def mend_droid(scene: Scene, droid: Combatant) -> list[str]:
    rolled = scene.dice.roll(scene.rules.damage.medpac, f"{droid.name}: points repaired")
    _gain(scene, droid, rolled.total)
    return [str(rolled)]


def threatened_wound(scene: Scene, who: Combatant) -> str:
    """Rest never costs hit points."""
    return ""


def settle_worsening(scene: Scene, who: Combatant, worsens: bool) -> None:
    raise Refusal("Nobody worsens with rest under these rules.")
