"""One side's skill against the other's, such as sneaking past guards."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from catalog.stats.die_codes import NO_DICE, DieCode
from catalog.stats.skills import parent_of
from combat.encounter.command import Command
from combat.encounter.commands.checks import SkillCheck, complication
from combat.encounter.table import Table
from combat.rules import skills
from combat.rules.bounds import CharacterPointsSpent, Rollable, Text
from combat.rules.combatant import Combatant, Side
from combat.rules.log_lines import Private, Who, sentence, verdict
from combat.rules.refusal import Refusal
from combat.rules.shown_rolls import shown_roll

# Only a proposal, which the GM can type over. Any other skill is met by itself.
_OPPOSITES = {
    "sneak": "search",
    "hide": "search",
    "search": "sneak",
    "forgery": "search",
    "pick pocket": "search",
    "intimidation": "willpower",
    "persuasion": "willpower",
}


def usual_opposite(skill: str) -> str:
    return _OPPOSITES.get(parent_of(skill), parent_of(skill))


def opponents(table: Table, trying: Sequence[Combatant]) -> list[Combatant]:
    """Who could oppose these, their foes first."""
    ids = {who.id for who in trying}
    others = (who for who in table.combatants.values() if who.id not in ids and not who.is_structure)
    return sorted(filter(table.is_standing, others), key=lambda who: not who.opposes(trying[0]))


class OpposedCheck(Command, frozen=True):
    """The best roll of those `against` is the number for each of `who` to meet, so a tie goes to `who`."""

    who: tuple[str, ...]
    skill: Annotated[str, Text(200, "The skill")]
    against: tuple[str, ...]
    against_skill: Annotated[str, Text(200, "The opposing skill")]
    bonus: Annotated[DieCode, Rollable("The bonus", signed=True)] = NO_DICE
    points: CharacterPointsSpent = 0
    secret: bool = False

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return SkillCheck.applies(table, who) and bool(opponents(table, [who]))

    def warnings(self, table: Table) -> Iterator[str]:
        return SkillCheck(self.who, self.skill, points=self.points).warnings(table)

    def run(self, table: Table) -> str:
        trying = skills.rollers(table, self.who, self.skill)
        opposing = skills.rollers(table, self.against, self.against_skill)
        if both := {who.id for who, _ in trying} & {who.id for who, _ in opposing}:
            raise Refusal(f"{table.get(min(both)).name} cannot be on both sides of the roll.", "against")
        is_unseen = all(who.hidden for who, _ in trying)  # so players must not read of opposing anyone
        best = max(self._oppose(table, who, code, is_unseen) for who, code in opposing)
        for who, code in trying:
            self._try(table, who, code, best)
        return f"{self.skill} against {self.against_skill}"

    def _oppose(self, table: Table, who: Combatant, code: DieCode, is_unseen: bool) -> int:
        rolled = skills.check(table, who, code, self.against_skill)
        table.say(
            Who(who.id),
            f" opposes with {self.against_skill}: {rolled.total}",
            complication(rolled),
            dice=str(rolled),
            secret=self.secret or is_unseen or who.side is not Side.PARTY,
            rolls=(shown_roll(sentence(self.against_skill), rolled, who.id),),
        )
        return rolled.total

    def _try(self, table: Table, who: Combatant, code: DieCode, best: int) -> None:
        rolled = skills.check(table, who, code + self.bonus, self.skill, self.points, needs=best)
        table.put(table.get(who.id).spending_points(self.points))
        total = f": {rolled.total}"
        table.say(
            Who(who.id),
            f" rolls {self.skill}",
            total if who.side is Side.PARTY else Private(total),
            Private(f" against {best}"),
            verdict(rolled.total >= best),
            complication(rolled),
            dice=str(rolled),
            secret=self.secret,
            rolls=(shown_roll(sentence(self.skill), rolled, who.id).against(best, fixed=False),),
        )
