"""D6 dice pools: the wild die, Character Points and die caps. Both rule sets use them."""

from collections.abc import Callable

from msgspec.structs import replace

from catalog.stats.die_codes import DieCode
from catalog.stats.house_rules.general import WildOne
from catalog.stats.value import Value

SIDES = 6

Faces = tuple[int, ...]


class Pool(Value, frozen=True):
    code: DieCode
    cap: int = SIDES
    points: int = 0  # Character Points: each is one more die that rolls again on 6
    wild: bool = True

    @property
    def has_wild_die(self) -> bool:
        return self.wild and self.code.dice > 0

    @property
    def is_capped(self) -> bool:
        return self.cap < SIDES

    @property
    def plain_dice(self) -> int:
        return max(0, self.code.dice) - self.has_wild_die

    def __str__(self) -> str:
        points = f" and {self.points} CP" if self.points else ""
        dice = (
            f"{self.code}{points}"
            if self.code.dice or not points
            else f"{self.code + DieCode.of(self.points)} (CP)"
        )
        return dice + (f" capped at {self.cap}" if self.is_capped else "")


class PoolRoll(Value, frozen=True):
    """Faces are as rolled, before the cap. There are none when the table typed only a sum."""

    pool: Pool
    total: int
    plain: tuple[int, ...] = ()
    wild: tuple[int, ...] = ()
    bought: tuple[int, ...] = ()
    complication: bool = False
    cancelled: bool = False

    @property
    def has_faces(self) -> bool:
        return bool(self.plain or self.wild or self.bought)

    def uncomplicated(self) -> "PoolRoll":
        return replace(self, complication=False)

    def __str__(self) -> str:
        groups = (("", self.plain), ("wild ", self.wild), ("CP ", self.bought))
        parts = [name + " ".join(map(self._face, faces)) for name, faces in groups if faces]
        if not parts:
            return f"{self.pool} = {self.total}"
        if self.pool.code.pips:
            parts.append(f"{self.pool.code.pips:+}")
        note = " (a complication)" if self.complication else ""
        note = " (the 1 takes the highest die with it)" if self.cancelled else note
        return f"{self.pool}: {', '.join(parts)} = {self.total}{note}"

    def _face(self, face: int) -> str:
        return f"{face}→{self.pool.cap}" if face > self.pool.cap else str(face)


def _while_sixes(face: Callable[[], int]) -> Faces:
    faces: Faces = (face(),)
    while faces[-1] == SIDES:
        faces += (face(),)
    return faces


def throw(pool: Pool, face: Callable[[], int], wild_one: WildOne) -> PoolRoll:
    """Takes faces in the order that the table types them: plain dice, the wild die, Character Points."""
    dice = pool.code.dice
    has_wild_die = pool.wild and dice > 0
    plain = tuple([face() for _ in range(dice - has_wild_die)])
    wild = _while_sixes(face) if has_wild_die else ()
    bought = sum((_while_sixes(face) for _ in range(pool.points)), ()) if pool.points else ()
    return count(pool, plain, wild, bought, wild_one)


def count(pool: Pool, plain: Faces, wild: Faces, bought: Faces, wild_one: WildOne) -> PoolRoll:
    cap, faces = pool.cap, plain + wild + bought
    total = sum(faces if cap == SIDES else [min(face, cap) for face in faces]) + pool.code.pips
    one = wild == (1,)
    cancelled = one and wild_one is WildOne.CANCELS
    if cancelled:
        total -= 1 + min(cap, max(plain, default=0))
    return PoolRoll(pool, total if total > 0 else 0, plain, wild, bought, one and not cancelled, cancelled)


def under_cap(rolled: PoolRoll, cap: int, wild_one: WildOne) -> PoolRoll:
    """The same dice, counted under another cap. A typed sum is only held to the most that they could show."""
    if cap == rolled.pool.cap:
        return rolled
    pool = replace(rolled.pool, cap=cap)
    if rolled.has_faces:
        return count(pool, rolled.plain, rolled.wild, rolled.bought, wild_one)
    return PoolRoll(pool, min(rolled.total, (pool.code.dice + pool.points) * cap + pool.code.pips))


def with_points(rolled: PoolRoll, more: PoolRoll) -> PoolRoll:
    """A roll, with Character Points that were spent after seeing it."""
    pool, total = (
        replace(rolled.pool, points=rolled.pool.points + more.pool.points),
        rolled.total + more.total,
    )
    if rolled.has_faces and more.has_faces:
        return replace(rolled, pool=pool, total=total, bought=rolled.bought + more.bought)
    return PoolRoll(pool, total)
