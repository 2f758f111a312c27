"""The whole state of one fight."""

from msgspec import field

from catalog.stats.conditions import ConditionSpec
from catalog.stats.enums import Light, RuleSetName, Smoke
from catalog.stats.house_rules import HouseRules
from catalog.stats.value import Choice, Value
from combat.encounter.party.links import PartyLinks
from combat.rules.combatant import Combatant, Side
from combat.rules.hazard import Hazard
from combat.rules.map.values import Map
from combat.rules.scene import Bearing, Gap

MOST_COMBATANTS = 300
MOST_HAZARDS = 20


class FoeHealth(Choice):
    """What players see of the health of those outside the party."""

    WORD = "word"
    EXACT = "exact"
    NOTHING = "nothing"


class Countdown(Value, frozen=True):
    id: str
    name: str
    rounds: int
    secret: bool = False


class HiddenTurn(Value, frozen=True):
    """How the players' side of the fight differs while a hidden turn is kept from them."""

    acting: tuple[str, ...] = ()  # whose turn they see
    passed: tuple[str, ...] = ()  # those whose count seems to have come, and has not yet
    untold: dict[str, tuple[ConditionSpec, ...]] = {}  # conditions that have ended, by their bearer
    turn_mark: str = ""


class Wave(Value, frozen=True):
    """Reinforcements who arrive together. Until then they are no part of `Fight.combatants`."""

    id: str
    combatants: tuple[Combatant, ...]
    round: int | None = None  # None waits for the GM


class Fight(Value, frozen=True, kw_only=True):
    name: str
    rule_set: RuleSetName = RuleSetName.HIT_POINTS
    rules: HouseRules = field(default_factory=HouseRules)
    rules_source: int | None = None  # the catalog's set that `rules` was copied from
    presets: tuple[ConditionSpec, ...] = ()

    combatants: tuple[Combatant, ...] = ()  # in the order of initiative
    numbers: dict[str, int] = {}  # the last number given to each name, so that none is used twice
    letters: dict[str, int] = {}  # the same for the GM's letters on hidden twins
    joins: int = 0

    round: int = 0  # 0 until the fight starts
    turn: int = 0  # counts every turn, so that a stale Next can be told
    acting: tuple[str, ...] = ()  # one combatant, or a squad
    acted: tuple[str, ...] = ()  # the turns whose count has come this round, by `Turn.key`
    curtain: HiddenTurn | None = None
    finished: bool = False

    light: Light = Light.GOOD
    smoke: Smoke = Smoke.NONE
    foe_health: FoeHealth = FoeHealth.WORD
    countdowns: tuple[Countdown, ...] = ()
    gaps: dict[str, Gap] = {}  # by `situation.pair`
    party: PartyLinks = field(default_factory=PartyLinks)
    bearings: dict[str, Bearing] = {}  # by `situation.direction`
    hazards: tuple[Hazard, ...] = ()
    keys: tuple[str, ...] = ()  # who has each of the GM's number keys; see `number_keys`
    turn_mark: str = ""  # which of their turns those acting are taking: see `Turn.mark`
    waves: tuple[Wave, ...] = ()  # of reinforcements
    map: Map | None = None

    @property
    def waiting(self) -> tuple[Combatant, ...]:
        """All the reinforcements."""
        return tuple(who for wave in self.waves for who in wave.combatants)

    def find(self, who: str | None) -> Combatant | None:
        return next((combatant for combatant in self.combatants if combatant.id == who), None)

    def shows_points_of(self, who: Combatant) -> bool:
        return not who.hidden and (who.side is Side.PARTY or self.foe_health is FoeHealth.EXACT)

    @property
    def clock(self) -> str:
        """Game time at the start of this round."""
        minutes, seconds = divmod(max(0, self.round - 1) * self.rules.general.round_seconds, 60)
        hours, minutes = divmod(minutes, 60)
        return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
