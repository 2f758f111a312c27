"""A chase on a track."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from catalog.stats.conditions import ConditionSpec
from catalog.stats.enums import Difficulty
from catalog.stats.house_rules.movement import Pace
from catalog.stats.value import Value
from combat.encounter import reinforcements
from combat.encounter.command import Command
from combat.encounter.commands.positions import check_no_chase, tokens_of
from combat.encounter.table import Table
from combat.rules import situation
from combat.rules.bounds import Between, MapDistance
from combat.rules.combatant import Combatant, Condition, Side
from combat.rules.health import Tone
from combat.rules.log_lines import Outcome, Who
from combat.rules.map.values import DOWN_THE_TRACK, FARTHEST, Closing, Map, Plan, Point, Position, Track
from combat.rules.movement import chase, planning
from combat.rules.refusal import Refusal

Ending = Annotated[float | None, Between(1, FARTHEST, "The distance")]


class Terms(Value, frozen=True):
    """The ground, and how the quarry gets away. With neither ending, the GM ends it."""

    terrain: Difficulty = Difficulty.VERY_EASY
    escape_lead: Ending = None
    finish: Ending = None

    def on(self, track: Track) -> Track:
        return replace(track, terrain=self.terrain, escape_lead=self.escape_lead, finish=self.finish)


def _set_positions(table: Table, positions: dict[str, Position]) -> None:
    """Anyone else is off the map, reinforcements too."""
    with reinforcements.included(table):
        for who in list(table.combatants.values()):
            table.put(replace(who, position=None if who.berth else positions.get(who.id)))


def runners(table: Table, team: Side) -> tuple[str, ...]:
    """All of a side who would take part. Those aboard a craft go with it."""
    side = (who for who in table.combatants.values() if who.side.team is team and table.is_standing(who))
    if found := tuple(who.id for who in side if not (who.berth or who.is_structure)):
        return found
    raise Refusal("A chase needs someone on each side.")


class StartChase(Command, frozen=True):
    quarry: tuple[str, ...]
    pursuers: tuple[str, ...]
    lead: MapDistance
    terms: Terms = Terms()
    in_space: bool = False
    shown: bool = True

    def run(self, table: Table) -> str:
        check_no_chase(table)
        quarry, pursuers = tokens_of(table, self.quarry), tokens_of(table, self.pursuers)
        if {who.id for who in quarry} & {who.id for who in pursuers}:
            raise Refusal("Nobody can both flee and give chase.")
        everyone = (*table.combatants.values(), *table.fight.waiting)
        before = {who.id: who.position for who in everyone if who.position}
        was = table.map or Map()
        if (before or was.places or was.backdrop) and was.in_space != self.in_space:
            raise Refusal(f"The fight's map is in {was.unit}. Use the same, or remove the map first.", "unit")
        track = self.terms.on(Track(before=before, was_shown=was.shown))
        table.map = replace(was, in_space=self.in_space, shown=self.shown, track=track)
        ahead = Position(Point(0.0, 0.0), DOWN_THE_TRACK, plan=Plan(flees=True))
        behind = Position(Point(0.0 - self.lead, 0.0), DOWN_THE_TRACK, plan=Plan())
        _set_positions(table, {who.id: ahead for who in quarry} | {who.id: behind for who in pursuers})
        table.say("A chase begins", secret=not self.shown)
        return "starting the chase"


class ChangeChase(Command, frozen=True):
    terms: Terms

    def run(self, table: Table) -> str:
        track = self.terms.on(chase.the_track(table))
        assert table.map is not None
        table.map = replace(table.map, track=track)
        table.say(f"The chase is on {track.terrain.label} terrain", secret=not table.map.shown)
        return "changing the chase"


class Intent(Value, frozen=True):
    """What a driver picks."""

    pace: Pace
    gap: MapDistance = 0.0
    closing: Closing = Closing.HOLD


def _plan(table: Table, who: Combatant, intent: Intent) -> None:
    if who.position is None:
        raise Refusal(f"{who.name} is not in the chase.")
    plan = Plan(chase.plan_of(who).flees, intent.pace, float(intent.gap), intent.closing)
    table.put(replace(who, position=replace(who.position, plan=plan)))


class PlanChase(Command, frozen=True):
    """One driver's pick, for the next time that the chase's round is run."""

    who: str
    intent: Intent

    def run(self, table: Table) -> str:
        chase.the_track(table)
        mover = situation.mover(table, table.get(self.who))
        _plan(table, mover, self.intent)
        table.say(Who(mover.id), f" picks {self.intent.pace} speed", secret=True)
        return f"{mover.name}'s speed"


class RunChase(Command, frozen=True):
    """Everyone who has not moved in this round does, with these picks or else their last. `fled` is the
    catalog's preset, for a quarry who gets away."""

    fled: ConditionSpec
    intents: dict[str, Intent] = {}

    def _pick(self, table: Table) -> None:
        chase.the_track(table)
        for who in chase.still_to_move(table):
            if who.id in self.intents:
                _plan(table, who, self.intents[who.id])

    def warnings(self, table: Table) -> Iterator[str]:
        for who in chase.still_to_move(table):
            pace = self.intents[who.id].pace if who.id in self.intents else chase.plan_of(who).pace
            yield from planning.warnings(table, chase.course_at(table, who, pace))

    def run(self, table: Table) -> str:
        self._pick(table)
        if not table.fight.round:
            raise Refusal("Start the fight first.")
        if not chase.still_to_move(table):
            raise Refusal("Everyone who can has moved in this round.")
        chase.run(table)
        for who in chase.escaped(table):
            table.put(who.with_condition(Condition(self.fled)))
            table.say(Who(who.id), Outcome(" ", "gets away", Tone.GOOD))
        return "the chase's round"


class EndChase(Command, frozen=True):
    """The map is as it was before the chase, or is put away if there was none."""

    def run(self, table: Table) -> str:
        track = chase.the_track(table)
        assert table.map is not None
        table.say("The chase is over", secret=not table.map.shown)
        rest = replace(table.map, track=None, shown=track.was_shown)
        table.map = rest if track.before or rest.places or rest.backdrop else None
        _set_positions(table, track.before)
        return "ending the chase"


def has_escaped(table: Table) -> bool:
    quarry = [who for who in chase.racers(table) if chase.plan_of(who).flees]
    return bool(quarry) and all(map(table.has_left, quarry))
