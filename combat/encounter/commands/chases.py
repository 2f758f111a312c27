"""Chases, tractor beams and tow cables."""

from catalog.stats.ranges import Band
from combat.encounter.command import Command
from combat.encounter.state import ChaseRange, pair
from combat.encounter.table import Table
from combat.rules import skills, tractors_and_cables
from combat.rules.combatant import Combatant
from combat.rules.log_lines import Who
from combat.rules.refusal import Refusal

_BANDS = tuple(Band)


class Chase(Command, frozen=True):
    """An opposed roll. The winner moves the range one band its way, and a tie leaves it."""

    runner: str
    pursuer: str
    band: Band

    def run(self, table: Table) -> str:
        runner, pursuer = _mover(table, self.runner), _mover(table, self.pursuer)
        if runner.id == pursuer.id:
            raise Refusal("A chase needs two who move apart from each other.", "pursuer")
        if tractors_and_cables.beam_on(runner):
            raise Refusal(f"{runner.name} must break the tractor beam first.")
        away, after = skills.steering(table, runner), skills.steering(table, pursuer)
        step = _BANDS.index(self.band) + (away.total > after.total) - (away.total < after.total)
        band = _BANDS[max(0, min(len(_BANDS) - 1, step))]
        key = pair(runner.id, pursuer.id)
        serial = table.fight.gaps[key].serial + 1 if key in table.fight.gaps else 1
        table.set(gaps={**table.fight.gaps, key: ChaseRange(band, serial)})
        verb = " pulls away from " if away.total > after.total else " cannot shake "
        result = ": out of range" if step >= len(_BANDS) else f": {band} range"
        table.say(Who(runner.id), verb, Who(pursuer.id), result, dice=f"{away} against {after}")
        return "the chase roll"


def _mover(table: Table, who: str) -> Combatant:
    mover = table.craft_of(table.get(who)) or table.get(who)
    if mover.is_structure:
        raise Refusal(f"{mover.name} cannot move.")
    return mover


class BreakTractor(Command, frozen=True):
    who: str

    def run(self, table: Table) -> str:
        tractors_and_cables.break_tractor(table, table.get(self.who))
        return "the roll against the tractor beam"


class Topple(Command, frozen=True):
    who: str

    def run(self, table: Table) -> str:
        tractors_and_cables.topple(table, table.get(self.who))
        return "the tow-cable roll"
