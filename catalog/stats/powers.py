"""A Force power: what is rolled for it, what it costs and what it does."""

from catalog.stats.conditions import ConditionSpec
from catalog.stats.enums import Difficulty
from catalog.stats.value import Choice, Value


class ForceSkill(Choice):
    CONTROL = "control"
    SENSE = "sense"
    ALTER = "alter"


class PowerCase(Value, frozen=True):
    """One case of a roll, such as a resisting target. A difficulty and a resisting roll add up."""

    label: str = ""
    difficulty: Difficulty | None = None
    resisted_by: tuple[str, ...] = ()  # the target rolls the best of these skills

    @property
    def needs(self) -> str:
        """Such as "Moderate", or "Moderate + control or perception"."""
        parts = (self.difficulty.label if self.difficulty else "", " or ".join(self.resisted_by))
        return " + ".join(filter(None, parts))

    def __str__(self) -> str:
        return f"{self.label}: {self.needs}" if self.label else self.needs


class PowerRoll(Value, frozen=True):
    skill: ForceSkill
    cases: tuple[PowerCase, ...]  # at least one
    by_proximity: bool = False
    by_relationship: bool = False


class PowerEffect(Choice):
    """What a power does that no condition can. The figures are in the house rules."""

    NONE = "none"
    ENHANCE = "enhances-an-attribute"
    PUSH = "pushes"
    HURL = "lifts-and-hurls"
    LIGHTNING = "strikes-with-lightning"
    INJURE = "injures-by-the-margin"
    PAIN = "stuns-by-the-margin"
    HEAL = "speeds-natural-healing"


class PowerSpec(Value, frozen=True, kw_only=True, tag="power"):
    """One with no rolls is only a name on a sheet, which the catalog did not know."""

    name: str
    rolls: tuple[PowerRoll, ...] = ()  # in the order of `ForceSkill`, and each skill once
    kept_up: bool = False
    dark_side_points: int = 0  # gained for each use
    effect: PowerEffect = PowerEffect.NONE
    gives: ConditionSpec | None = None  # a condition, which takes the power's name; its own is empty
    on_target: bool = False  # the condition, the enhancement or the healing goes to a target
    rounds: int | None = None  # that the condition lasts, with this one; None is until it is ended
    from_next_round: bool = False  # the condition has no effect until then
    needs_touch: bool = False
    time: str = ""  # that it takes, where that is more than a round
    notes: str = ""  # such as further modifiers, for whoever uses it
    source: str = ""
