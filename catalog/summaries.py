"""An entry's figures in words, and the whole of it in one line for search results."""

from collections.abc import Iterable

from catalog.kinds import Spec
from catalog.stats import hit_point_conversion
from catalog.stats.characters import CharacterSpec
from catalog.stats.conditions import ConditionSpec
from catalog.stats.craft import CraftSpec, StructureSpec
from catalog.stats.gear import ArmourSpec, WeaponSpec
from catalog.stats.house_rules import HouseRules
from catalog.stats.numbers import show_number
from catalog.stats.powers import PowerEffect, PowerRoll, PowerSpec


def series(figures: Iterable[object]) -> str:
    return "/".join(map(str, figures))


def hit_point_damage(weapon: WeaponSpec) -> str:
    bonus = f" + {weapon.per_strength_die} per STR die" if weapon.per_strength_die else ""
    return series(weapon.damage) + bonus


def structural_damage(weapon: WeaponSpec) -> str:
    return "by chance" if weapon.slug else series(weapon.structural)


def classic_damage(weapon: WeaponSpec) -> str:
    return "+".join(filter(None, ("STR" if weapon.adds_strength else "", series(weapon.code))))


def weapon_notes(weapon: WeaponSpec) -> list[str]:
    notes = {
        "stun": weapon.can_stun,
        "halved by armour": weapon.non_energy,
        f"blast {series(map(show_number, weapon.blast))} m": bool(weapon.blast),
        f"cocked after {weapon.barrels}": bool(weapon.barrels),
        f"spreads {show_number(weapon.spread)} m": bool(weapon.spread),
    }
    return [note for note, applies in notes.items() if applies]


def carried(weapon: WeaponSpec) -> str:
    return weapon.name if weapon.quantity == 1 else f"{weapon.name} ×{weapon.quantity}"


def total_ahp(sheet: CharacterSpec, rules: HouseRules) -> int:
    return sum(hit_point_conversion.max_ahp(piece, rules) for piece in sheet.armour)


def power_rolls(power: PowerSpec) -> list[str]:
    return [f"{roll.skill.label} {_needs(roll)}" for roll in power.rolls]


def _needs(roll: PowerRoll) -> str:
    return roll.cases[0].needs if len(roll.cases) == 1 else f"({len(roll.cases)} cases)"


def power_effects(power: PowerSpec) -> list[str]:
    own = [] if power.effect is PowerEffect.NONE else [power.effect.label.lower()]
    return own + (power.gives.effects() if power.gives else [])


def summary(spec: Spec, rules: HouseRules) -> str:
    return " · ".join(filter(None, _parts(spec, rules)))


def _parts(spec: Spec, rules: HouseRules) -> list[str]:
    match spec:
        case WeaponSpec():
            return [hit_point_damage(spec), classic_damage(spec), str(spec.ranges or "")]
        case ArmourSpec():
            return [
                f"{hit_point_conversion.max_ahp(spec, rules)} AHP",
                f"{spec.physical} physical",
                f"{spec.energy} energy",
            ]
        case CharacterSpec():
            armour = f"{total_ahp(spec, rules)} AHP" if spec.armour else ""
            weapon = [f"{first.name} {spec.skill(first.skill, first.name)}" for first in spec.weapons[:1]]
            return [
                f"{hit_point_conversion.max_hp(spec, rules)} HP",
                armour,
                *weapon,
                f"Dodge {spec.skill('dodge')}",
            ]
        case CraftSpec():
            shields = hit_point_conversion.max_shields(spec, rules)
            struct = f"{hit_point_conversion.max_struct(spec, rules):,} struct"
            return [spec.scale.label, struct, f"{shields:,} shields" if shields else ""]
        case StructureSpec():
            return ["Structure", f"{spec.struct:,} struct"]
        case ConditionSpec():
            return spec.effects()
        case PowerSpec():
            costs = ["kept up" if spec.kept_up else "", "dark side" if spec.dark_side_points else ""]
            return [*power_rolls(spec), *costs]
