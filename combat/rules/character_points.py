"""Character Points that are spent after seeing a roll, under either rule set.

There are three ways to one: a hero is asked before being taken out, the table has chosen to be offered points
on any roll that falls short, or the GM adds one to the last roll. All of them go through `Spender`.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from catalog.stats.die_codes import NO_DICE
from catalog.stats.house_rules.general import AskHeroes
from combat.rules.combatant import Side
from combat.rules.dice import Dice, Purpose, Question, Rescue, Rolled, RollNeeded
from combat.rules.log_lines import Line, Private, Who, plural
from combat.rules.point_dice import PointDice, SeenRoll
from combat.rules.pools import Pool, PoolRoll, with_points
from combat.rules.scene import Scene
from combat.rules.shown_rolls import shown_roll

T = TypeVar("T")

POINT = "Character Point"


def may_spend(scene: Scene, who: str) -> bool:
    """False on most rolls, which then need no `Spender`."""
    return (scene.dice.rescues or scene.dice.offers) and scene.get(who).character_points > 0


def shot_title(number: int, shots: int) -> str:
    return f"shot {number}" if shots > 1 else "attack"


class Spender:
    """Someone with Character Points, who has just seen one roll."""

    def __init__(self, scene: Scene, who: str, purpose: Purpose) -> None:
        self.scene, self.who, self.purpose = scene, who, purpose
        self.roll = scene.dice.name_roll(f"{purpose} by {who}")
        self.spent = 0

    @property
    def name(self) -> str:
        return self.scene.get(self.who).name

    @property
    def left(self) -> int:
        return self.scene.get(self.who).character_points

    def offer(self, words: str) -> Question | None:
        return Question(Purpose.CHOICE, words) if self.scene.dice.offers else None

    def is_asked(self, is_wounded: bool, is_taken_out: bool) -> bool:
        """Whether a hit that does this stops to ask them."""
        if not self.scene.dice.rescues or self.scene.get(self.who).side is not Side.PARTY:
            return False
        when = self.scene.rules.general.ask_heroes
        return when is not AskHeroes.NEVER and (is_taken_out or (is_wounded and when is AskHeroes.ANY_WOUND))

    def rescue(self, rescue: Rescue, figures: str) -> Question:
        """The figures are for the GM alone."""
        return Question(Purpose.CHOICE, f"{self.name} would be {rescue.result}", hint=figures, rescue=rescue)

    def spend(self, question: Question | None, roll_die: Callable[[Dice], T]) -> T | None:
        """The next point's die, or None if they spend no more. With no question, nobody is asked."""
        scene = self.scene
        dice = scene.dice.for_point(self.roll, self.spent, self.purpose, question) if self.left else None
        if dice is None:
            return None
        rolled = roll_die(dice) if dice is scene.dice else self._roll_apart(dice, question, roll_die)
        scene.put(scene.get(self.who).spending_points(1))
        self.spent += 1
        return rolled

    def _roll_apart(self, dice: Dice, question: Question | None, roll_die: Callable[[Dice], T]) -> T:
        try:
            rolled = roll_die(dice)
        except RollNeeded as pause:
            label, rescue = f"{self.name}'s {POINT}", question.rescue if question else None
            raise RollNeeded(replace(pause.question, label=label, roll=self.roll, rescue=rescue)) from None
        dice.finish()
        return rolled

    def on_pool(self, rolled: PoolRoll, ask: Callable[[PoolRoll], Question | None]) -> PoolRoll:
        """Each point is one more die, which rolls again on 6."""
        die, wild_one = Pool(NO_DICE, rolled.pool.cap, 1), self.scene.rules.general.wild_one
        while more := self.spend(ask(rolled), lambda dice: dice.pool(die, wild_one, POINT, self.purpose)):
            if self.scene.dice.rescues and not more.has_faces and more.total < rolled.pool.cap:
                more = replace(more, bought=(more.total,))  # so that the other faces stay in view
            rolled = with_points(rolled, more)
        return rolled

    def note(self, title: str, total: int, points: int, most: int | None, could_be_better: bool) -> None:
        """Leaves the roll where the GM can add to it afterwards."""
        if isinstance(dice := self.scene.dice, PointDice):
            figures = total, points, most, could_be_better
            dice.seen[self.roll] = SeenRoll(self.roll, self.who, self.purpose, title, *figures)

    def tell(self, result: str, without_points: str, dice: Sequence[Rolled] = ()) -> None:
        """What the points did against a hit. `dice` are theirs, where they are part of no other roll."""
        if self.spent and self.scene.dice.rescues:
            did = f"still {result}" if result == without_points else f"{result}, not {without_points}"
            parts = (Who(self.who), f" spends {plural(self.spent, POINT)}", Private(f": {did}", self.who))
            rolls = tuple(shown_roll("Takes off", die, self.who) for die in dice)
            self.scene.lines.append(Line(parts, " · ".join(map(str, dice)), about=self.who, rolls=rolls))


def open_to_points(
    scene: Scene,
    who: str,
    rolled: PoolRoll,
    purpose: Purpose,
    title: str,
    most: int | None = None,
    needs: int | None = None,
) -> PoolRoll:
    """A check or a dodge, with any points that the GM has added to it. Nobody is asked."""
    if not (scene.dice.rescues and may_spend(scene, who)):
        return rolled
    spender = Spender(scene, who, purpose)
    rolled = spender.on_pool(rolled, lambda _: None)
    spender.note(title, rolled.total, rolled.pool.points, most, needs is None or rolled.total < needs)
    return rolled
