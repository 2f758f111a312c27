"""Rolls that change nothing but the log."""

from catalog.stats.die_codes import NO_DICE, DieCode
from catalog.stats.rolls import Roll
from combat.encounter.command import Command
from combat.encounter.table import Table
from combat.rules import skills
from combat.rules.dice import Purpose
from combat.rules.log_lines import Private, Who
from combat.rules.pools import Pool, PoolRoll
from combat.rules.refusal import Refusal


def _verdict(total: int, difficulty: int | None) -> str:
    if difficulty is None:
        return ""
    return f" against {difficulty}: {'success' if total >= difficulty else 'failure'}"


def _complication(rolled: PoolRoll) -> Private:
    return Private(", with a complication" if rolled.complication else "")


class SkillCheck(Command, frozen=True):
    who: tuple[str, ...]
    skill: str
    difficulty: int | None = None
    bonus: DieCode = NO_DICE
    points: int = 0  # Character Points
    secret: bool = False

    def run(self, table: Table) -> str:
        for who in table.each(self.who):
            code = skills.skill(who, self.skill, table.rules) + self.bonus
            rolled = skills.check(table, who, code, self.skill, self.points)
            table.put(who.spending_points(self.points))
            result = f" rolls {self.skill}: {rolled.total}{_verdict(rolled.total, self.difficulty)}"
            table.say(Who(who.id), result, _complication(rolled), dice=str(rolled), secret=self.secret)
        return f"the {self.skill} check"


class FreeRoll(Command, frozen=True):
    """A die code is rolled with the wild die. Give one or the other."""

    code: DieCode | None = None
    roll: Roll | None = None
    secret: bool = False

    def run(self, table: Table) -> str:
        if self.code is not None:
            pool = table.throw(Pool(self.code), "Free roll")
            table.say(f"{self.code}: {pool.total}", _complication(pool), dice=str(pool), secret=self.secret)
            return f"rolling {self.code}"
        if self.roll is None:
            raise Refusal("Give a die code like 4D+1, or a roll like 2d8.")
        rolled = table.dice.roll(self.roll, "Free roll", Purpose.CHECK)
        table.say(f"{self.roll}: {rolled.total}", dice=str(rolled), secret=self.secret)
        return f"rolling {self.roll}"
