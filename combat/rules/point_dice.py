"""The roller of a table that spends Character Points after seeing a roll.

It names every roll, so that a command can run again with a point on one of them and all of its dice kept.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from random import Random

from msgspec.structs import replace

from catalog.stats.house_rules.general import WildOne
from catalog.stats.rolls import Roll
from catalog.stats.value import Value
from combat.rules.dice import Dice, Purpose, Question, Rolled, RollNeeded
from combat.rules.pools import Pool, PoolRoll

UNROLLED = ""


class Spent(Value, frozen=True):
    """The points that went on one roll after it was seen."""

    dice: tuple[str, ...] = ()  # for each point, what the table typed for its die
    is_settled: bool = False  # nobody is to be asked for another

    def with_point(self) -> "Spent":
        return replace(self, dice=(*self.dice, UNROLLED))

    def with_die(self, typed: str) -> "Spent":
        return replace(self, dice=(*self.dice[:-1], typed))

    def settled(self) -> "Spent":
        return replace(self, is_settled=True)


class Kept(Value, frozen=True):
    """The dice that a command has rolled, by the name of each roll."""

    rolls: dict[str, Rolled] = {}
    pools: dict[str, PoolRoll] = {}

    def __len__(self) -> int:
        return len(self.rolls) + len(self.pools)


class SeenRoll(Value, frozen=True):
    """A roll by someone who had Character Points."""

    name: str
    who: str
    purpose: Purpose
    title: str
    total: int
    points: int  # all that are on it
    most: int | None  # that the rules allow
    could_be_better: bool


class PointDice(Dice):
    rescues = True

    def __init__(
        self,
        seed: str,
        answers: Mapping[Purpose, Sequence[str]] | None = None,
        asked: Collection[Purpose] = (),
        spent: Mapping[str, Spent] | None = None,
        kept: Kept | None = None,
    ) -> None:
        # The start of the seed's own stream has gone into the dice that are kept.
        super().__init__(Random(f"{seed} {len(kept)}" if kept else seed), answers, asked)
        self._seed, self._spent, self._runs_again = seed, spent or {}, bool(kept)
        self._names: Counter[str] = Counter()
        self._shots = 0
        self.kept = Kept(dict(kept.rolls), dict(kept.pools)) if kept else Kept()
        self.seen: dict[str, SeenRoll] = {}

    def name_roll(self, kind: str) -> str:
        """Counted within its shot, so that a miss which becomes a hit takes no later shot's dice."""
        kind = f"{self._shots} {kind}"
        self._names[kind] += 1
        return f"{kind} {self._names[kind]}"

    def _name(self, dice: Roll | Pool, purpose: Purpose) -> str:
        self._shots += purpose is Purpose.HIT
        return self.name_roll(f"{purpose} {dice}")

    def roll(self, roll: Roll, label: str, purpose: Purpose = Purpose.TABLE) -> Rolled:
        if (name := self._name(roll, purpose)) not in self.kept.rolls:
            self.kept.rolls[name] = super().roll(roll, label, purpose)
        return self.kept.rolls[name]

    def pool(self, pool: Pool, wild_one: WildOne, label: str, purpose: Purpose = Purpose.CHECK) -> PoolRoll:
        if (name := self._name(pool, purpose)) not in self.kept.pools:
            self.kept.pools[name] = super().pool(pool, wild_one, label, purpose)
        return self.kept.pools[name]

    def for_point(self, roll: str, number: int, purpose: Purpose, question: Question | None) -> Dice | None:
        """Each point has a roller to itself, so it disturbs no other roll and takes no number typed ahead."""
        spent = self._spent.get(roll, Spent())
        # A yes is void if the fight has changed so that there is nothing left to ask about.
        if number < len(spent.dice) and (question or spent.is_settled):
            typed = spent.dice[number]
            random = Random(f"{self._seed} {roll} {number}")
            return Dice(random, {purpose: [typed]} if typed != UNROLLED else {}, self._asked)
        if question and not spent.is_settled:
            raise RollNeeded(replace(question, roll=roll))
        return None

    def unused(self) -> dict[Purpose, tuple[str, ...]]:
        """What the table typed for rolls that were not needed, such as the damage of a miss."""
        return {purpose: tuple(left) for purpose, left in self._answers.items() if left}

    def finish(self) -> None:
        """A point may spare the table a roll that it had typed ahead, and that is no mistake of theirs."""
        if not self._runs_again:
            super().finish()
