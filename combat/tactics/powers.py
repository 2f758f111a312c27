"""When to raise lightsabre combat. Any other power is the GM's to use."""

from collections.abc import Sequence

from msgspec.structs import replace

from catalog.stats.skills import parent_of
from combat.encounter.commands.powers import UsePower
from combat.encounter.table import Table
from combat.rules import situation
from combat.rules.combatant import Combatant
from combat.rules.force import attempt
from combat.rules.force.attempt import PowerUse
from combat.rules.positions import readings
from combat.rules.skills import LIGHTSABRE, in_lightsabre_combat
from combat.rules.weapons import own_arms

WORTH_TRYING = 0.3  # a chance


def lightsabre_combat(table: Table, who: Combatant, foes: Sequence[str]) -> UsePower | None:
    """Where actions cost dice, someone who has no time to spare makes one roll a round, and fights on."""
    power = next(
        (each for each in who.powers if each.rolls and each.gives and each.gives.lightsabre_combat), None
    )
    if power is None or who.berth or in_lightsabre_combat(who) or attempt.needs_target(power):
        return None
    if who.activity.actions > who.activity.upkeep or not any(
        parent_of(arm.skill) == LIGHTSABRE for arm in own_arms(who)
    ):
        return None
    whole = PowerUse(who=who.id, power=power)
    hurried = replace(whole, one_roll=True, actions=who.activity.actions + 2)
    tries = [whole]
    if table.rule_set.counts_actions:
        tries = [hurried] if who.begun or _is_beset(table, who, foes) else [whole, hurried]
    likely = (
        use for use in tries if attempt.chances(attempt.plan(table, use), table.rules)[0] >= WORTH_TRYING
    )
    return next(map(UsePower, likely), None)


def _is_beset(table: Table, who: Combatant, foes: Sequence[str]) -> bool:
    placed = (foe for foe in map(table.get, foes) if situation.is_on_map(table, who, foe))
    return any(readings.is_in_reach(table, who, foe) for foe in placed)
