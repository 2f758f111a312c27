"""Plays for hazards."""

from catalog.stats.die_codes import DieCode
from catalog.stats.enums import Scale
from combat.encounter.commands.hazards import RemoveHazard, SetOffHazard, SetUpHazard
from combat.rules.hazard import Hazard, HazardKind
from tests.combat.encounter.random_commands import NOBODY, play


def _hazard(pick):
    return pick.one_of([hazard.id for hazard in pick.fight.hazards] or [NOBODY])


@play(SetUpHazard)
def _(pick):
    damage, scale = DieCode(pick.between(1, 20)), pick.maybe(pick.one_of(Scale))
    changed = pick.maybe(_hazard(pick), otherwise="")
    return SetUpHazard(Hazard(changed, "Fuel drums", damage, pick.one_of(HazardKind), scale))


@play(RemoveHazard, lambda pick: 0.5 if pick.fight.hazards else 0.05)
def _(pick):
    return RemoveHazard(_hazard(pick))


@play(SetOffHazard, lambda pick: 2 if pick.fight.hazards else 0.05)
def _(pick):
    return SetOffHazard(_hazard(pick), pick.several())
