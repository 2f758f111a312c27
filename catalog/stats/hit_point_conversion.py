"""Die codes converted to the points of the hit-point rules."""

from catalog.stats.characters import CharacterSpec
from catalog.stats.craft import CraftSpec
from catalog.stats.die_codes import DieCode
from catalog.stats.enums import Arc, Scale
from catalog.stats.gear import ArmourSpec
from catalog.stats.house_rules import HouseRules
from catalog.stats.identity_cache import remembered


def hit_points(strength: DieCode, dexterity: DieCode, stamina: DieCode | None, rules: HouseRules) -> int:
    per = rules.points
    total = strength.dice * per.strength_die + strength.pips * per.strength_pip
    total += dexterity.dice * per.dexterity_die + dexterity.pips * per.dexterity_pip
    return total + (stamina.dice * per.stamina_die + stamina.pips * per.stamina_pip if stamina else 0)


def armour_points(energy: DieCode, physical: DieCode, rules: HouseRules) -> int:
    per = rules.points
    against_energy = energy.dice * per.energy_die + energy.pips * per.energy_pip
    return against_energy + physical.dice * per.physical_die + physical.pips * per.physical_pip


def shield_points(scale: Scale, code: DieCode, rules: HouseRules) -> int:
    scale = scale.for_points
    return code.dice * rules.points.hull_die[scale] + code.pips * rules.points.hull_pip[scale]


def struct_points(scale: Scale, hull: DieCode, length: float | None, rules: HouseRules) -> int:
    for_length = int((length or 0) * rules.points.per_metre) if scale.for_points is Scale.CAPITAL else 0
    return shield_points(scale, hull, rules) + for_length


def battery_split(guns: int, rules: HouseRules) -> dict[Arc, int]:
    """Shares are rounded half up, and the front takes what is left."""
    side = min((guns * rules.craft.side_share + 50) // 100, guns // 2)
    rear = min((guns * rules.craft.rear_share + 50) // 100, guns - 2 * side)
    return {Arc.FRONT: guns - 2 * side - rear, Arc.LEFT: side, Arc.RIGHT: side, Arc.REAR: rear}


@remembered
def max_hp(sheet: CharacterSpec, rules: HouseRules) -> int:
    if sheet.hp is not None:
        return sheet.hp
    # At least 1, or a 0D droid would join the fight already down.
    return max(1, hit_points(sheet.strength, sheet.skill("dexterity"), sheet.skills.get("stamina"), rules))


@remembered
def max_ahp(armour: ArmourSpec, rules: HouseRules) -> int:
    return armour_points(armour.energy, armour.physical, rules) if armour.ahp is None else armour.ahp


@remembered
def max_struct(craft: CraftSpec, rules: HouseRules) -> int:
    if craft.struct is not None:
        return craft.struct
    return max(1, struct_points(craft.scale, craft.hull, craft.length, rules))


@remembered
def max_shields(craft: CraftSpec, rules: HouseRules) -> int:
    return (
        shield_points(craft.scale, craft.shields, rules)
        if craft.shield_points is None
        else craft.shield_points
    )


@remembered
def max_backup(craft: CraftSpec, rules: HouseRules) -> int:
    if craft.backup_points is not None:
        return craft.backup_points
    return shield_points(craft.scale, craft.backup_shields, rules)
