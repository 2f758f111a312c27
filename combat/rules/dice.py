"""The roller. Every roll is labelled, so that the table can make any of them with real dice."""

import re
from collections import deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import cycle, islice
from random import Random

from catalog.stats.house_rules.general import WildOne
from catalog.stats.rolls import Roll
from catalog.stats.value import Choice, Value, quoted
from combat.rules.pools import SIDES, Pool, PoolRoll, throw
from combat.rules.refusal import Refusal

AUTO = "auto"
YES = "yes"


class Purpose(Choice):
    HIT = "hit"
    DAMAGE = "damage"
    DEFENCE = "defence"
    RESIST = "resist"
    CHECK = "check"
    CHOICE = "choice"  # a yes or no, such as spending a Character Point
    TABLE = "table"  # the rules' own tables


EVERY_ROLL = frozenset(Purpose) - {Purpose.CHOICE}


class Rolled(Value, frozen=True):
    roll: Roll
    total: int
    faces: tuple[int, ...] = ()

    def __str__(self) -> str:
        if not self.roll.count:
            return str(self.total)
        shown = " + ".join(map(str, self.faces)) or f"{self.total - self.roll.plus} (typed)"
        return f"{self.roll}: {shown}" + (f", {self.roll.plus:+}" if self.roll.plus else "")


class Rescue(Value, frozen=True):
    """A hit that a hero may spend Character Points on. All of it is their player's to know."""

    who: str
    result: str  # what it would do
    points_left: int
    resisted: PoolRoll | None = None
    taken_off: tuple[Rolled, ...] = ()  # under rules with no roll to resist
    too_much: int = 0  # there, the least that must still come off for a better result


class Question(Value, frozen=True):
    """What a paused command is waiting for."""

    purpose: Purpose
    label: str
    dice: str = ""
    hint: str = ""
    attacker: str = ""  # whose attack, and on whom, the roll is for
    target: str = ""
    roll: str = ""  # the name of the roll, if it is about a Character Point on one
    rescue: Rescue | None = None


class RollNeeded(Exception):
    def __init__(self, question: Question) -> None:
        super().__init__(question.label)
        self.question = question


class Dice:
    """Takes the table's `answers` in order for each purpose. When they run out it pauses if the purpose is
    `asked`, and otherwise rolls. The same seed and answers give the same rolls, so a paused command can
    simply run again."""

    rescues = False  # whether a hero is asked before being taken out: see `PointDice`

    def __init__(
        self,
        random: Random,
        answers: Mapping[Purpose, Sequence[str]] | None = None,
        asked: Collection[Purpose] = (),
    ) -> None:
        self._random = random
        self._answers = {purpose: deque(texts) for purpose, texts in (answers or {}).items()}
        self._asked = asked
        self._used: set[Purpose] = set()
        self._has_table = bool(answers or asked)  # or every roll is the app's

    def token(self) -> str:
        """An id that says nothing about how many others there are."""
        return f"{self._random.getrandbits(40):010x}"

    def face(self, sides: int = SIDES) -> int:
        return int(self._random.random() * sides) + 1

    def roll(self, roll: Roll, label: str, purpose: Purpose = Purpose.TABLE) -> Rolled:
        if self._has_table and roll.count and self._is_tables(purpose):
            hint = "" if roll.count == 1 else "The sum of the dice alone, or their faces."
            if typed := self._numbers(Question(purpose, label, str(roll.dice), hint)):
                return self._typed_roll(roll, typed, purpose)
        faces = tuple([self.face(roll.sides) for _ in range(roll.count)])
        return Rolled(roll, sum(faces) + roll.plus, faces)

    def pool(self, pool: Pool, wild_one: WildOne, label: str, purpose: Purpose = Purpose.CHECK) -> PoolRoll:
        if self._has_table and (pool.code.dice > 0 or pool.points) and self._is_tables(purpose):
            question = Question(purpose, label, str(pool), _pool_hint(pool))
            if typed := self._numbers(question):
                return _typed_pool(pool, typed, wild_one, purpose)
        return throw(pool, self.face, wild_one)

    @contextmanager
    def unasked(self, purpose: Purpose) -> Iterator[None]:
        """Meanwhile the app makes any such roll that the table has not typed ahead."""
        asked, self._asked = self._asked, frozenset(self._asked) - {purpose}
        try:
            yield
        finally:
            self._asked = asked

    def agrees(self, question: str) -> bool:
        """No, unless the table is being asked."""
        return self._is_tables(Purpose.CHOICE) and self._answer(Question(Purpose.CHOICE, question)) == YES

    @property
    def offers(self) -> bool:
        """Whether the table wants to be offered a Character Point on any roll that falls short."""
        return self._has_table and self._is_tables(Purpose.CHOICE)

    def name_roll(self, kind: str) -> str:
        """These dice take their answers in order, so they need not tell rolls apart."""
        return kind

    def for_point(self, roll: str, number: int, purpose: Purpose, question: Question | None) -> "Dice | None":
        """What to roll one more Character Point with, if the table spends it."""
        return self if question and self.agrees(question.label) else None

    def finish(self) -> None:
        """Spare numbers may be faces that were meant as one roll, so they are never dropped silently."""
        for purpose, left in self._answers.items():
            if left and purpose in self._used:
                reason = f"No roll is left for {quoted(', '.join(left))}. Type one number for each roll."
                raise Refusal(reason, purpose)

    def _is_tables(self, purpose: Purpose) -> bool:
        return purpose in self._asked or bool(self._answers.get(purpose))

    def _answer(self, question: Question) -> str:
        if not self._answers.get(question.purpose):
            raise RollNeeded(question)
        self._used.add(question.purpose)
        return self._answers[question.purpose].popleft().strip().lower()

    def _numbers(self, question: Question) -> list[int]:
        """Empty when the table leaves this roll to the app."""
        text = self._answer(question)
        if text == AUTO:
            return []
        if not re.fullmatch(r"\d{1,7}(?:[\s,+]+\d{1,7})*", text, re.ASCII):
            reason = f"{quoted(text)} is not a roll of {question.dice}. Type what the dice show, like 12."
            raise Refusal(reason, question.purpose)
        return [int(number) for number in re.findall(r"\d+", text)]

    def _typed_roll(self, roll: Roll, typed: list[int], purpose: Purpose) -> Rolled:
        dice = roll.dice
        if roll.count == 1:  # several numbers for one die are the next rolls
            self._answers[purpose].extendleft(map(str, reversed(typed[1:])))
            typed = typed[:1]
        if len(typed) == 1 and dice.lowest <= typed[0] <= dice.highest:
            return Rolled(roll, typed[0] + roll.plus, tuple(typed) if roll.count == 1 else ())
        if len(typed) == roll.count and all(1 <= face <= roll.sides for face in typed):
            return Rolled(roll, sum(typed) + roll.plus, tuple(typed))
        shown = quoted(" ".join(map(str, typed)))
        raise Refusal(
            f"{dice} cannot show {shown}. Type a number from {dice.lowest} to {dice.highest}.", purpose
        )


def _pool_hint(pool: Pool) -> str:
    faces = "each face, with the wild die and its re-rolls last" if pool.has_wild_die else "each face"
    faces += ", then the Character Points" if pool.points and pool.code.dice else ""
    if not pool.is_capped:
        return f"The total with its pips, or {faces}."
    example = [*islice(cycle("3524"), pool.plain_dice), *"62" * pool.has_wild_die, *"4" * pool.points]
    return f"Type {faces}, like {' '.join(example)}."


def _typed_pool(pool: Pool, typed: list[int], wild_one: WildOne, purpose: Purpose) -> PoolRoll:
    dice = max(0, pool.code.dice) + pool.points
    refusal = Refusal(f"{pool} cannot show {quoted(' '.join(map(str, typed)))}. {_pool_hint(pool)}", purpose)
    if len(typed) == 1 and pool.cap == SIDES:
        lowest = max(0, dice - 2) if pool.has_wild_die and wild_one is WildOne.CANCELS else dice
        shown = typed[0] - pool.code.pips  # D6 players call out a total with the pips already in it
        if shown < lowest or (shown > dice * SIDES and not (pool.has_wild_die or pool.points)):
            raise refusal
        return PoolRoll(pool, typed[0])
    faces = deque(typed)

    def next_face() -> int:
        if not faces or not 1 <= faces[0] <= SIDES:
            raise refusal
        return faces.popleft()

    rolled = throw(pool, next_face, wild_one)
    if faces:
        raise refusal
    return rolled
