"""The systems that damage breaks aboard a craft."""

from catalog.stats.craft import CraftSpec
from catalog.stats.house_rules import HouseRules
from catalog.stats.house_rules.classic import Damage, Fault, SystemRow, SystemTable
from catalog.stats.house_rules.shapes import row_for
from catalog.stats.rolls import Roll
from combat.rules.combatant import Combatant
from combat.rules.dice import Dice
from combat.rules.harm import Breakdown
from combat.rules.log_lines import plural
from combat.rules.pools import SIDES
from combat.rules.weapons import working

ONE_D = Roll(1, SIDES)
OF_A_GUN = (Fault.WEAPON_DESTROYED, Fault.WEAPON_DISABLED, Fault.WEAPON_SYSTEM)
DOOMS = (Fault.EXPLODES, Fault.BREAKS_UP)


def system_table(craft: Combatant, level: Damage, rules: HouseRules) -> SystemTable:
    """Empty where there is nothing to roll."""
    if not isinstance(craft.sheet, CraftSpec):
        return ()
    own = rules.classic
    if craft.sheet.scale.is_starship:
        tables = own.starship_light, own.starship_heavy, own.starship_severe
    else:
        tables = own.vehicle_light, own.vehicle_heavy, own.vehicle_severe
    return dict(zip((Damage.LIGHT, Damage.HEAVY, Damage.SEVERE), tables, strict=True)).get(level, ())


def system_hit(table: SystemTable, face: int) -> SystemRow:
    return row_for(table, face) or table[0]


def broken_by(craft: Combatant, row: SystemRow, dice: Dice) -> Breakdown | None:
    """None where the craft has no such thing left to break. Linked guns are one weapon."""
    if row.fault not in OF_A_GUN:
        return Breakdown(row.fault, row.amount)
    assert isinstance(craft.sheet, CraftSpec)
    guns = [gun for gun in craft.sheet.guns if working(craft, gun)]
    if not guns:
        return None
    listed = ", ".join(f"{number} {gun.name}" for number, gun in enumerate(guns, 1))
    which = dice.roll(Roll(1, len(guns)), f"Which weapon ({listed})").total if guns[1:] else dice.face(1)
    gun = guns[which - 1]
    whole = gun.linked or row.fault is Fault.WEAPON_SYSTEM
    return Breakdown(row.fault, working(craft, gun) if whole else 1, gun.name)


def describe(broken: Breakdown, rounds_left: int | None = None) -> str:
    match broken.fault:
        case Fault.MANOEUVRABILITY:
            return f"Manoeuvrability -{broken.amount}D"
        case Fault.SHIELDS:
            return f"Shields -{broken.amount}D"
        case Fault.MOVES:
            return f"{plural(broken.amount, 'move')} lost"
        case fault if fault in OF_A_GUN:
            state = "destroyed" if fault is Fault.WEAPON_DESTROYED else "disabled"
            return f"{broken.gun}: {broken.amount} {state}"
        case fault if fault in DOOMS and rounds_left is not None:
            return f"{fault.label} in {plural(rounds_left, 'round')}"
    return broken.fault.label
