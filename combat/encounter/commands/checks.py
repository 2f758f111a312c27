"""Rolls that change nothing but the log."""

from collections.abc import Iterator
from typing import Annotated

from catalog.stats.die_codes import NO_DICE, DieCode
from catalog.stats.rolls import Roll
from combat.encounter.command import Command
from combat.encounter.table import Table
from combat.rules import skills
from combat.rules.bounds import CharacterPointsSpent, DifficultyNumber, Rollable, Text
from combat.rules.combatant import Combatant
from combat.rules.dice import Purpose
from combat.rules.log_lines import Private, Who, sentence
from combat.rules.pools import Pool, PoolRoll
from combat.rules.refusal import Refusal
from combat.rules.shown_rolls import shown_roll


def _verdict(total: int, difficulty: int | None) -> str:
    if difficulty is None:
        return ""
    return f" against {difficulty}: {'success' if total >= difficulty else 'failure'}"


def _complication(rolled: PoolRoll) -> Private:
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
        for who, _ in self._rollers(table):
            yield from skills.points_warning(who, self.points)

    def _rollers(self, table: Table) -> list[tuple[Combatant, DieCode]]:
        """A craft and its pilot make one piloting check between them."""
        rollers = (skills.roller(table, who, self.skill) for who in table.each(self.who))
        return list({who.id: (who, code) for who, code in rollers}.values())

    def run(self, table: Table) -> str:
        for who, code in self._rollers(table):
            rolled = skills.check(table, who, code + self.bonus, self.skill, self.points)
            table.put(who.spending_points(self.points))
            result = f" rolls {self.skill}: {rolled.total}{_verdict(rolled.total, self.difficulty)}"
            shown = shown_roll(sentence(self.skill), rolled, who.id)
            rolls = (shown if self.difficulty is None else shown.against(self.difficulty),)
            table.say(
                Who(who.id), result, _complication(rolled), dice=str(rolled), secret=self.secret, rolls=rolls
            )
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
                _complication(pool),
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
