"""An attack as the table declares it, and what the panel shows before it is rolled."""

from dataclasses import dataclass

from catalog.stats.enums import Arc, Cover
from catalog.stats.ranges import Band
from catalog.stats.value import Value
from combat.rules.distributions import Distribution

MOST_SHOTS = 200


class Attack(Value, frozen=True, kw_only=True):
    """What is left out is filled in from the fight. The panel's fields have these names."""

    attacker: str
    target: str
    weapon: str = ""  # an arm's key; by default the first
    shots: int | None = None
    band: Band = Band.SHORT
    distance: float | None = None  # outranks the band
    in_space: bool = False  # the distance is in space units
    arc: Arc = Arc.FRONT  # where the target lies, seen from the attacking craft
    facing: Arc = Arc.LEFT  # the side of the target craft that is hit
    own_speed: int | None = None
    target_speed: int | None = None
    cover: Cover | None = None
    stun: bool = False
    head: bool = False
    modifier: int = 0
    damage_modifier: int = 0
    caught: dict[str, int] = {}  # others in a blast or a spread, with their zone from 1
    force_point: bool = False
    attack_points: int = 0  # Character Points
    damage_points: int = 0
    dodge_points: int = 0  # these two are the target's
    resist_points: int = 0
    reacts: bool = False  # the target declares a dodge or parry, where only declared ones count
    actions: int | None = None  # all that the attacker takes this round
    difficulty: int | None = None  # in place of the range's number


@dataclass(frozen=True, kw_only=True)
class Preview:
    figures: tuple[tuple[str, str], ...]  # the big numbers, each with its caption
    working: tuple[str, ...]  # each modifier by name
    to_hit: float  # at least once
    to_drop: float | None = None  # None where there is nothing to drop, or too many dice to work it out
    warnings: tuple[str, ...] = ()
    results: tuple[tuple[str, float], ...] = ()  # further chances, by name
    damage: Distribution | None = None
    ceiling: int | None = None  # the total of `damage` that stands for all above it
    threshold: int | None = None  # the damage that drops the target
