"""What a combatant can attack with, and how much of it is left."""

from collections.abc import Sequence
from functools import cached_property
from typing import TypeVar

from msgspec.structs import replace

from catalog.stats.characters import CharacterSpec
from catalog.stats.craft import CraftSpec, GunKind, GunSpec
from catalog.stats.enums import Arc, Scale
from catalog.stats.gear import WeaponKind, WeaponSpec
from catalog.stats.hit_point_conversion import battery_split
from catalog.stats.house_rules import HouseRules
from catalog.stats.house_rules.classic import Fault
from catalog.stats.ranges import Band, Ranges
from catalog.stats.value import Choice, Value
from combat.rules.combatant import Bolt, Combatant
from combat.rules.crews import manned_craft
from combat.rules.harm import CraftDamage
from combat.rules.scene import Scene

T = TypeVar("T")

FISTS = WeaponSpec(name="Fists", kind=WeaponKind.MELEE, skill="brawling", adds_strength=True, physical=True)
TURRETS = "turrets"
BOLT, HURLED = "bolt", "hurled"  # the keys of the arms that the Force gives
PARRIED_BOLT = "Parried bolt"


class Arm(Value, frozen=True, dict=True):
    """One way to use a weapon or a group of guns. `carrier` holds its ammunition."""

    key: str
    name: str
    spec: WeaponSpec | GunSpec
    carrier: str
    scale: Scale = Scale.CHARACTER
    thrown: bool = False
    cable: bool = False
    bolt: Bolt | None = None

    @property
    def is_by_the_force(self) -> bool:
        """It is there for one attack."""
        return self.key in (BOLT, HURLED)

    @cached_property
    def weapon(self) -> WeaponSpec | None:
        return self.spec if isinstance(self.spec, WeaponSpec) else None

    @cached_property
    def gun(self) -> GunSpec | None:
        return self.spec if isinstance(self.spec, GunSpec) else None

    @property
    def skill(self) -> str:
        return "thrown weapons" if self.thrown else self.spec.skill

    @property
    def is_fists(self) -> bool:
        return self.spec is FISTS

    @cached_property
    def is_melee(self) -> bool:
        return self.spec.kind is WeaponKind.MELEE and not self.thrown

    @property
    def is_mine(self) -> bool:
        return self.spec.kind is WeaponKind.MINE

    @cached_property
    def is_ranged(self) -> bool:
        return not (self.is_melee or self.is_mine)

    @cached_property
    def is_explosive(self) -> bool:
        return isinstance(self.spec, WeaponSpec) and self.spec.is_explosive

    @property
    def is_energy(self) -> bool:
        spec = self.spec
        return (
            spec.kind is GunKind.ENERGY
            if isinstance(spec, GunSpec)
            else not (spec.physical or spec.non_energy)
        )

    @cached_property
    def is_hold(self) -> bool:
        """A hit sets a condition and does no damage."""
        return self.cable or self.spec.kind in (GunKind.TRACTOR, GunKind.JAMMER)

    def ranges(self, in_space: bool) -> Ranges | None:
        return self.spec.space_ranges if in_space and isinstance(self.spec, GunSpec) else self.spec.ranges

    def names(self, carrier: Combatant) -> str:
        """What a specialisation may match, one name a line."""
        return self.weapon.names if self.weapon else f"{self.spec.name} {carrier.sheet.name}"


def own_arms(who: Combatant) -> list[Arm]:
    arms: list[Arm] = []
    if isinstance(who.sheet, CharacterSpec):
        for weapon in who.sheet.weapons:
            arms.append(Arm(f"weapon:{weapon.name}", weapon.name, weapon, who.id))
            if weapon.kind is WeaponKind.MELEE and weapon.ranges:
                arms.append(
                    Arm(f"thrown:{weapon.name}", f"{weapon.name}, thrown", weapon, who.id, thrown=True)
                )
        arms.append(Arm("fists", FISTS.name, FISTS, who.id))
    elif isinstance(who.sheet, CraftSpec):
        for gun in who.sheet.guns:
            scale = gun.scale or who.sheet.scale
            arms.append(Arm(f"gun:{gun.name}", gun.name, gun, who.id, scale))
            if gun.kind is GunKind.TOW_CABLE:
                arms.append(
                    Arm(f"cable:{gun.name}", f"{gun.name}, tow cable", gun, who.id, scale, cable=True)
                )
    return arms


def arms_of(scene: Scene, who: Combatant) -> list[Arm]:
    """A pilot or gunner has the craft's guns first."""
    craft = manned_craft(scene, who)
    own = own_arms(who) + _force_arms(who)
    return own_arms(craft) + own if craft else own


def _force_arms(who: Combatant) -> list[Arm]:
    arms = [Arm(BOLT, PARRIED_BOLT, bolt.weapon, who.id, bolt=bolt) for bolt in who.activity.bolts[-1:]]
    lifted = [held.lifted for held in who.conditions if held.lifted]
    return arms + [Arm(HURLED, weapon.name, weapon, who.id) for weapon in lifted[-1:]]


def _without_force_arm(carrier: Combatant, arm: Arm) -> Combatant:
    if arm.bolt:
        return carrier.doing(bolts=carrier.activity.bolts[:-1])
    return replace(carrier, conditions=tuple(held for held in carrier.conditions if held.lifted != arm.spec))


def entry_for(entries: Sequence[T], weapon: WeaponSpec, band: Band, zone: int) -> T | None:
    """An explosive's entry for a zone, or another weapon's for a range, where point-blank is as short."""
    if weapon.is_explosive:
        return entries[zone - 1] if zone <= len(entries) else None
    return entries[min(len(entries), max(1, tuple(Band).index(band))) - 1] if entries else None


def capacity(spec: WeaponSpec | GunSpec) -> int | None:
    return spec.quantity if isinstance(spec, WeaponSpec) and spec.is_explosive else spec.ammo


def ammo_left(carrier: Combatant, spec: WeaponSpec | GunSpec) -> int | None:
    full = capacity(spec)
    return None if full is None else max(0, full - carrier.spent.get(spec.name, 0))


def barrels_left(carrier: Combatant, spec: WeaponSpec | GunSpec) -> int | None:
    if isinstance(spec, WeaponSpec) and spec.barrels:
        return max(0, spec.barrels - carrier.emptied.get(spec.name, 0))
    return None


class Refill(Choice):
    RELOAD = "reload"
    COCK = "cock"
    TOP_UP = "top-up"  # it can fire as it is


def refill(carrier: Combatant, arm: Arm) -> Refill | None:
    """What the weapon wants, if anything. Explosives are spent for good."""
    left = ammo_left(carrier, arm.spec)
    if arm.is_explosive:
        return None
    if left == 0:
        return Refill.RELOAD
    if barrels_left(carrier, arm.spec) == 0:
        return Refill.COCK
    return None if left == capacity(arm.spec) else Refill.TOP_UP


def fixed_guns(craft: Combatant, gun: GunSpec, arc: Arc, rules: HouseRules) -> int:
    is_capital = isinstance(craft.sheet, CraftSpec) and craft.sheet.scale.for_points is Scale.CAPITAL
    if is_capital and not rules.craft.printed_arcs:
        return battery_split(gun.count - gun.turrets, rules)[arc]
    return gun.arcs.get(arc, 0)


def bearing(craft: Combatant, gun: GunSpec, arc: Arc, rules: HouseRules) -> int:
    return fixed_guns(craft, gun, arc, rules) + gun.turrets


def working(craft: Combatant, gun: GunSpec) -> int:
    """How many of a group's guns can still fire."""
    harm = craft.harm
    if not isinstance(harm, CraftDamage):
        return gun.count
    if harm.has(Fault.WEAPONS_OFF):
        return 0
    return max(0, gun.count - sum(broken.amount for broken in harm.breakdowns if broken.gun == gun.name))


def _mountings(craft: Combatant, gun: GunSpec, arc: Arc, rules: HouseRules) -> dict[str, int]:
    """The guns that bear and have not fired this round, by their key in `Activity.fired`."""
    mounted = {f"{arc}:{gun.name}": fixed_guns(craft, gun, arc, rules), f"{TURRETS}:{gun.name}": gun.turrets}
    return {key: max(0, count - craft.activity.fired.get(key, 0)) for key, count in mounted.items()}


def _guns_fired(craft: Combatant, gun: GunSpec) -> int:
    return sum(craft.activity.fired.get(f"{mounting}:{gun.name}", 0) for mounting in (*Arc, TURRETS))


def ready(carrier: Combatant, arm: Arm, arc: Arc, rules: HouseRules) -> int:
    """Shots left this round within the rate of fire. Each working gun fires once."""
    if isinstance(arm.spec, GunSpec):
        unfired = sum(_mountings(carrier, arm.spec, arc, rules).values())
        left = working(carrier, arm.spec)
        return (
            unfired if left == arm.spec.count else min(unfired, max(0, left - _guns_fired(carrier, arm.spec)))
        )
    return max(0, arm.spec.rate_of_fire - carrier.activity.fired.get(arm.spec.name, 0))


def _plus(counts: dict[str, int], key: str, more: int) -> dict[str, int]:
    return {**counts, key: counts.get(key, 0) + more} if more else counts


def after_firing(carrier: Combatant, arm: Arm, arc: Arc, shots: int, rules: HouseRules) -> Combatant:
    spec, fired = arm.spec, carrier.activity.fired
    if arm.is_by_the_force:
        carrier = _without_force_arm(carrier, arm)
    if isinstance(spec, GunSpec):
        unplaced = shots
        for key, count in _mountings(carrier, spec, arc, rules).items():
            fired = _plus(fired, key, min(count, unplaced))
            unplaced -= min(count, unplaced)
    else:
        fired = _plus(fired, spec.name, shots)
    return replace(
        carrier,
        activity=replace(carrier.activity, fired=fired),
        spent=carrier.spent if capacity(spec) is None else _plus(carrier.spent, spec.name, shots),
        emptied=_plus(carrier.emptied, spec.name, shots)
        if arm.weapon and arm.weapon.barrels
        else carrier.emptied,
    )
