"""The subjects that only one rule set has. A module of that rule set answers for each."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from catalog.stats.die_codes import DieCode
from catalog.stats.enums import Arc, Difficulty
from catalog.stats.gear import ArmourSpec
from catalog.stats.house_rules.classic import Damage, Wound
from combat.rules.combatant import Combatant
from combat.rules.harm import Breakdown, StructPoints
from combat.rules.scene import Scene


class CharacterPoints(Protocol):
    @property
    def hp(self) -> int: ...

    @property
    def most(self) -> int: ...

    def ahp(self, piece: ArmourSpec) -> int: ...


class CraftPoints(Protocol):
    @property
    def harm(self) -> StructPoints: ...

    @property
    def struct(self) -> int: ...

    @property
    def most(self) -> int: ...

    @property
    def shields(self) -> int: ...

    @property
    def most_shields(self) -> int: ...

    @property
    def backup(self) -> int: ...

    @property
    def most_backup(self) -> int: ...

    @property
    def facings(self) -> dict[Arc, int]: ...

    @property
    def has_facings(self) -> bool: ...

    @property
    def is_down(self) -> bool: ...


class HitPoints(Protocol):
    """Reading and setting hit points, armour points and struct."""

    def of_character(self, scene: Scene, who: Combatant) -> CharacterPoints: ...

    def of_craft(self, scene: Scene, who: Combatant) -> CraftPoints: ...

    def set_character(
        self, scene: Scene, who: Combatant, hp: int, stun: int, armour: Mapping[str, int]
    ) -> None: ...

    def set_craft(
        self, scene: Scene, who: Combatant, struct: int, shields: int, backup: int, generator_blown: bool
    ) -> None: ...

    def repair_armour(
        self, scene: Scene, who: Combatant, armour: str, mechanic: Combatant, difficulty: int, hours: int
    ) -> None: ...


class ShieldPoints(Protocol):
    def angle(self, scene: Scene, craft: Combatant, facings: Mapping[Arc, int]) -> None: ...

    def use_backup(self, scene: Scene, craft: Combatant) -> None: ...

    def jump(self, scene: Scene, craft: Combatant, light_years: int) -> None: ...

    def repair_generator(self, scene: Scene, craft: Combatant) -> None: ...


class Wrecks(Protocol):
    def escape_difficulty(self, craft: Combatant) -> Difficulty | None: ...

    def is_hulled(self, craft: Combatant) -> bool: ...

    def escapers(self, scene: Scene, craft: Combatant) -> list[Combatant]: ...

    def escape(self, scene: Scene, craft: Combatant, who: Combatant) -> None: ...

    def may_land(self, scene: Scene, craft: Combatant) -> bool: ...

    def land(self, scene: Scene, craft: Combatant) -> None: ...


class WoundLevels(Protocol):
    """Reading and setting the levels of wounds and of damage."""

    def wound_of(self, scene: Scene, who: Combatant) -> Wound: ...

    def wounds_for(self, scene: Scene, who: Combatant) -> list[Wound]: ...

    def damage_levels(self) -> Sequence[Damage]: ...

    def set_wounds(
        self, scene: Scene, who: Combatant, wound: Wound, stuns: int, unconscious: int
    ) -> None: ...

    def set_damage(
        self,
        scene: Scene,
        who: Combatant,
        level: Damage,
        breakdowns: Sequence[Breakdown],
        ions: int,
        rounds_left: int | None,
    ) -> None: ...


class Dodges(Protocol):
    """Dodges and parries that are rolled."""

    def defences(self, scene: Scene, who: Combatant) -> list[str]: ...

    def is_parry(self, skill: str) -> bool: ...

    def dodger(self, scene: Scene, who: Combatant) -> Combatant: ...

    def best_against_shots(self, scene: Scene, who: Combatant) -> str: ...

    def dice(self, scene: Scene, who: Combatant, skill: str) -> DieCode: ...

    def cost(self, scene: Scene, who: Combatant, full: bool = False) -> int: ...

    def warnings(
        self, scene: Scene, who: Combatant, skill: str, full: bool, points: int, actions: int | None
    ) -> Iterator[str]: ...

    def declare(
        self, scene: Scene, who: Combatant, skill: str, full: bool, points: int, actions: int | None
    ) -> None: ...


@dataclass(frozen=True, kw_only=True)
class OptionalRules:
    """None is a subject that this rule set does not have."""

    hit_points: HitPoints | None = None
    shield_points: ShieldPoints | None = None
    wrecks: Wrecks | None = None
    wound_levels: WoundLevels | None = None
    dodges: Dodges | None = None
