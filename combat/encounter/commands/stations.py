"""Doing a station's job, and jumping to hyperspace."""

from collections.abc import Iterator
from typing import Annotated

from catalog.stats.die_codes import DieCode
from catalog.stats.enums import Arc
from combat.encounter.command import Command
from combat.encounter.table import Table
from combat.rules import skills
from combat.rules.bounds import Actions, CharacterPointsSpent, Rollable
from combat.rules.combatant import Combatant, Role
from combat.rules.crews import driver
from combat.rules.refusal import required
from combat.rules.stations import jobs, jump, posts, work
from combat.rules.stations.jobs import Job


def jobs_of(table: Table, who: Combatant) -> list[Job]:
    return jobs.jobs(table, who, in_a_fight=bool(table.fight.round))


class DoJob(Command, frozen=True):
    """`job` is the key of one that the station offers. Shield dice in `split` take its place."""

    who: str
    station: Role
    job: str = ""
    points: CharacterPointsSpent = 0
    actions: Actions = None  # all that they take this round
    split: Annotated[dict[Arc, DieCode], Rollable("An arc's shields")] = {}

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        """A craft with people aboard has no unnamed crew to do it."""
        return not table.aboard(who) and bool(jobs_of(table, who))

    def chosen(self, table: Table) -> Job:
        who = table.get(self.who)
        craft = required(jobs.craft_worked(table, who), f"{who.name} is not aboard a craft.")
        if self.split and self.station is Role.SHIELDS:
            return jobs.own_split(table, craft, self.split)
        found = (job for job in jobs_of(table, who) if (job.station, job.key) == (self.station, self.job))
        return required(next(found, None), f"There is no such job aboard {craft.name} now.")

    def warnings(self, table: Table) -> Iterator[str]:
        who = table.get(self.who)
        if not table.is_able(who):
            yield f"{who.name} cannot act."
        if who.activity.worked and table.fight.round and not table.rule_set.counts_actions:
            yield f"{who.name} has done a job this round already."
        if self.actions and self.actions <= who.activity.actions:
            yield f"This makes {who.activity.actions + 1} actions this round, not {self.actions}."
        yield from skills.points_warning(who, self.points)

    def run(self, table: Table) -> str:
        who, job = table.get(self.who), self.chosen(table)
        work.do(table, who, job, self.points, self.actions, self.split)
        return (
            f"{who.name}'s work as {self.station}"
            if self.station in (Role.ENGINEER, Role.NAVIGATOR)
            else f"{who.name}'s {self.station}"
        )


class MakeJump(Command, frozen=True):
    """`who` is the ship, or its pilot. It takes everyone aboard out of the fight."""

    who: str

    @staticmethod
    def ship(table: Table, who: Combatant) -> Combatant | None:
        craft = jobs.craft_worked(table, who)
        is_at_the_controls = craft is not None and who.id in (craft.id, driver(table, craft).id)
        return craft if craft and is_at_the_controls and Role.NAVIGATOR in posts.stations(craft) else None

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        ship = cls.ship(table, who)
        return ship is not None and bool(table.fight.round) and table.is_standing(ship)

    @classmethod
    def is_due(cls, table: Table, who: Combatant) -> bool:
        craft = table.craft_of(who)
        return craft is not None and jump.is_ready(table, craft) and cls.applies(table, who)

    def _ship(self, table: Table) -> Combatant:
        who = table.get(self.who)
        return required(self.ship(table, who), f"{who.name} is not at the controls of a starship.")

    def warnings(self, table: Table) -> Iterator[str]:
        ship = self._ship(table)
        if not jump.is_ready(table, ship):
            yield f"{ship.name} has no course plotted."
        if not table.is_able(pilot := driver(table, ship)):
            yield f"{pilot.name} cannot act."

    def run(self, table: Table) -> str:
        jump.make(table, ship := self._ship(table))
        return f"{ship.name}'s jump"
