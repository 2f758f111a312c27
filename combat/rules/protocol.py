"""What a rule set must answer. The rest of the code asks these, and never which rule set it has."""

from collections.abc import Callable, Hashable, Iterator
from typing import TYPE_CHECKING, Protocol

from catalog.stats.die_codes import DieCode
from catalog.stats.value import Choice, Value
from combat.rules.attack import Preview
from combat.rules.combatant import Combatant, Sheet
from combat.rules.harm import Harm

if TYPE_CHECKING:
    from combat.rules.engagement import Engagement
    from combat.rules.scene import Scene


class Gauge(Value, frozen=True):
    label: str
    now: int
    most: int
    guard: bool = False  # armour or shields, in front of the points that matter
    text: str = ""  # shown in place of "now / most"


class Tone(Choice):
    GOOD = "good"
    WARN = "warn"
    BAD = "bad"
    DOWN = "muted"


class Health(Value, frozen=True):
    word: str
    tone: Tone
    gauges: tuple[Gauge, ...]
    tags: tuple[str, ...] = ()  # as private as the gauges


class Change(Choice):
    """What the quick field can do."""

    DAMAGE = "damage"
    DIRECT = "direct"  # past armour and shields
    STUN = "stun"
    HEAL = "heal"


# Rolls an attack whose figures are already worked out.
Prepared = Callable[[], None]


class RuleSet(Protocol):
    @property
    def rolls_defence(self) -> bool:
        """A dodge or parry is a roll of its own."""

    @property
    def hits_on_d20(self) -> bool:
        """A shot is one d20 and not a pool of dice, so only one Character Point counts on it."""

    @property
    def medpac_takes_skill(self) -> bool:
        """It matters who applies a medpac."""

    def unharmed(self, sheet: Sheet) -> Harm: ...

    def health(self, who: Combatant) -> Health: ...

    def is_down(self, who: Combatant) -> bool:
        """Harmed so badly that it is out of the fight."""

    def can_act(self, who: Combatant) -> bool:
        """Harm leaves it able to take a turn now."""

    def penalty(self, who: Combatant) -> DieCode:
        """What harm takes off its skills."""

    def options(self, scene: "Scene", engagement: "Engagement") -> set[str]:
        """The fields of `Attack`, and the rolls by `Purpose`, that matter here and not under any rules."""

    def oversteps(self, scene: "Scene", engagement: "Engagement") -> Iterator[str]:
        """What the attack asks for that these rules in particular do not give."""

    def usual_shots(self, engagement: "Engagement") -> int:
        """How many shots or guns are fired when the table does not say."""

    def damage_text(self, engagement: "Engagement") -> str:
        """The weapon's damage as the weapon menu shows it."""

    def preview(self, scene: "Scene", engagement: "Engagement") -> Preview:
        """Raises `Refusal` wherever `prepare` would."""

    def prepare(self, scene: "Scene", engagement: "Engagement") -> Prepared:
        """Works out all that needs no dice. The attack may be rolled again in the same scene whenever those
        in it have the same conditions, `footing` and `Activity.effort`."""

    def footing(self, who: Combatant) -> Hashable:
        """All that `prepare` reads of its harm, beyond whether it is down."""

    def change(self, scene: "Scene", who: Combatant, change: Change, amount: int, dice: str) -> None:
        """Harms or heals by a number. `dice` says how it was rolled, for the log."""

    def medpac(self, scene: "Scene", patient: Combatant, medic: Combatant) -> None: ...

    def rested(self, who: Combatant) -> Combatant:
        """With its stun cleared."""

    def end_round(self, scene: "Scene", who: Combatant) -> None: ...
