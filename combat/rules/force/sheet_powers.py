"""The powers that a sheet offers, each with its chance as things stand."""

from contextlib import suppress

from catalog.stats.powers import PowerEffect, PowerSpec
from catalog.stats.value import Value
from combat.rules.combatant import Combatant
from combat.rules.distributions import percent
from combat.rules.force import attempt
from combat.rules.force.attempt import PowerUse
from combat.rules.protocol import AttackScene
from combat.rules.refusal import Refusal
from combat.rules.scene import Scene


class SheetPower(Value, frozen=True):
    name: str
    note: str  # its chance, or what there is to say in place of one
    is_up: bool = False  # its user has it now, and can let it go
    has_choices: bool = True


def has_choices(power: PowerSpec) -> bool:
    """More than its name must be said."""
    if attempt.is_reaction(power):
        return False
    has_cases = any(len(roll.cases) > 1 for roll in power.rolls)
    return has_cases or attempt.takes_target(power) or power.effect is PowerEffect.ENHANCE or not power.rolls


def usual_use(scene: Scene, who: Combatant, power: PowerSpec) -> PowerUse:
    return PowerUse(who=who.id, power=power, targets=attempt.usual_targets(scene, who, power))


def sheet_power(
    scene: AttackScene, who: Combatant, power: PowerSpec, with_targets: bool = True
) -> SheetPower:
    """Without `with_targets`, nothing is worked out from anyone else."""
    if any(held.upkeep and held.spec.name == power.name for held in who.conditions):
        return SheetPower(power.name, "up", is_up=True, has_choices=False)
    note = "reaction" if attempt.is_reaction(power) else ""
    if not note and (with_targets or not attempt.needs_target(power)):
        with suppress(Refusal):
            note = percent(attempt.chances(attempt.plan(scene, usual_use(scene, who, power)), scene.rules)[0])
    return SheetPower(power.name, note, has_choices=has_choices(power))


def sheet_powers(scene: AttackScene, who: Combatant, with_targets: bool = True) -> tuple[SheetPower, ...]:
    return tuple(sheet_power(scene, who, power, with_targets) for power in who.powers)
