"""Rolls that change nothing but the log."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from catalog.stats.die_codes import NO_DICE, DieCode
from catalog.stats.rolls import Roll
from combat.encounter.command import Command
from combat.encounter.table import Table
from combat.rules import skills
from combat.rules.bounds import CharacterPointsSpent, DifficultyNumber, Rollable, Text
from combat.rules.combatant import Combatant, Side
from combat.rules.dice import Purpose
from combat.rules.log_lines import Part, Private, Who, sentence, verdict
from combat.rules.pools import Pool, PoolRoll
from combat.rules.refusal import Refusal
from combat.rules.shown_rolls import shown_roll


def _hardest_met(table: Table, total: int) -> str:
    """So that a check needs no difficulty chosen beforehand."""
    met = [
        (number, band.label) for band, number in table.rules.general.difficulties.items() if total >= number
    ]
    return f"meets {max(met)[1]}" if met else "meets no difficulty"


def complication(rolled: PoolRoll) -> Private:
    return Private(", with a complication" if rolled.complication else "")


class SkillCheck(Command, frozen=True):
    who: tuple[str, ...]
    skill: Annotated[str, Text(200, "The skill")]
    difficulty: DifficultyNumber = None
    bonus: Annotated[DieCode, Rollable("The bonus", signed=True)] = NO_DICE
    points: CharacterPointsSpent = 0
    secret: bool = False

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return not who.is_structure

    def warnings(self, table: Table) -> Iterator[str]:
        for who, _ in skills.rollers(table, self.who, self.skill):
            yield from skills.points_warning(who, self.points)

    def run(self, table: Table) -> str:
        for who, code in skills.rollers(table, self.who, self.skill):
            rolled = skills.check(table, who, code + self.bonus, self.skill, self.points, self.difficulty)
            table.put(table.get(who.id).spending_points(self.points))
            figures = f": {rolled.total}" + ("" if self.difficulty is None else f" against {self.difficulty}")
            said: list[Part] = [
                Who(who.id),
                f" rolls {self.skill}",
                figures if who.side is Side.PARTY else Private(figures),
            ]
            shown = shown_roll(sentence(self.skill), rolled, who.id)
            if self.difficulty is None:
                shown = replace(shown, verdict=_hardest_met(table, rolled.total))
            else:
                said.append(verdict(rolled.total >= self.difficulty))
                shown = shown.against(self.difficulty)
            table.say(*said, complication(rolled), dice=str(rolled), secret=self.secret, rolls=(shown,))
        return f"the {self.skill} check"


class FreeRoll(Command, frozen=True):
    """A die code is rolled with the wild die. Give one or the other."""

    code: Annotated[DieCode | None, Rollable("The die code")] = None
    roll: Annotated[Roll | None, Rollable("The roll")] = None
    secret: bool = False

    def run(self, table: Table) -> str:
        if self.code is not None:
            pool = table.throw(Pool(self.code), "Free roll")
            table.say(
                f"{self.code}: {pool.total}",
                complication(pool),
                dice=str(pool),
                secret=self.secret,
                rolls=(shown_roll("", pool),),
            )
            return f"rolling {self.code}"
        if self.roll is None:
            raise Refusal("Give a die code like 4D+1, or a roll like 2d8.")
        rolled = table.dice.roll(self.roll, "Free roll", Purpose.CHECK)
        table.say(
            f"{self.roll}: {rolled.total}",
            dice=str(rolled),
            secret=self.secret,
            rolls=(shown_roll("", rolled),),
        )
        return f"rolling {self.roll}"
