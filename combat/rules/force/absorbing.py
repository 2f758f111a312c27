"""Cancelling an energy hit with Control."""

import numpy as np

from catalog.stats.die_codes import NO_DICE
from catalog.stats.house_rules import HouseRules
from catalog.stats.powers import ForceSkill
from combat.rules import skills
from combat.rules.character_points import open_to_points
from combat.rules.combatant import Combatant
from combat.rules.dice import Purpose
from combat.rules.distributions import Distribution, of_pool
from combat.rules.effects import RollKind, after_an_action, dice_of, modifiers
from combat.rules.log_lines import Who
from combat.rules.pools import Pool
from combat.rules.scene import Scene
from combat.rules.shown_rolls import shown_roll


def control_pool(who: Combatant, rules: HouseRules) -> Pool | None:
    """None for someone who is not ready to absorb a hit."""
    if not (who.conditions and any(effect.absorbs_energy for effect in who.effects)):
        return None
    who = after_an_action(who)  # a defence is not the action that they concentrate on
    code = skills.skill(who, ForceSkill.CONTROL.value, rules) + dice_of(modifiers(RollKind.CHECK, rules, who))
    return Pool(max(code, NO_DICE))


def needed(damage: int, rules: HouseRules) -> int:
    return max(rules.general.difficulties[rules.force.absorbing], damage + 1)


def getting_through(damage: Distribution, control: Pool, rules: HouseRules) -> Distribution:
    """The part of the damage that is not absorbed. Its chances add up to less than 1."""
    rolled = of_pool(control, rules.general.wild_one)
    fails = [1 - rolled.at_least(needed(total, rules)) for total in damage.totals.tolist()]
    return Distribution(damage.low, damage.chances * np.array(fails))


def absorbs(scene: Scene, who: Combatant, damage: int) -> bool:
    """Rolls for it, if they are ready to. Read `who` from the scene again afterwards."""
    pool = control_pool(who, scene.rules)
    if pool is None:
        return False
    needs = needed(damage, scene.rules)
    rolled = scene.throw(pool, f"{who.name}: Control to absorb, needs {needs}", Purpose.DEFENCE)
    rolled = open_to_points(scene, who.id, rolled, Purpose.DEFENCE, "Control", needs=needs)
    deed = " absorbs the hit" if rolled.total >= needs else " fails to absorb the hit"
    rolls = (shown_roll("Control", rolled, who.id).against(needs, fixed=False),)
    scene.say(Who(who.id), deed, dice=f"Control {scene.shown(rolled)}, needed {needs}", rolls=rolls)
    return rolled.total >= needs
