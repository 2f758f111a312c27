"""Repairing a craft's systems and, between fights, its hull."""

from msgspec.structs import replace

from catalog.stats.die_codes import DieCode
from catalog.stats.enums import Difficulty
from catalog.stats.house_rules.classic import Damage, Fault
from catalog.stats.house_rules.shapes import row_for
from catalog.stats.house_rules.stations import StationRules
from combat.rules.classic import system_damage
from combat.rules.classic.craft import LEVELS, Hull
from combat.rules.combatant import Combatant
from combat.rules.harm import Breakdown, CraftDamage
from combat.rules.mending import Repair
from combat.rules.scene import Scene

HULL = "hull"
# The most pressing first. A destroyed weapon, and a craft that is about to explode, are past an engineer.
_SYSTEMS = {
    Fault.POWER_PLANT: "the power plant",
    Fault.CONTROLS_DEAD: "the controls",
    Fault.DEAD_IN_SPACE: "the drive",
    Fault.HYPERDRIVE_OFF: "the hyperdrive",
    Fault.WEAPONS_OFF: "the weapons",
    Fault.SHIELDS: "the shields",
    Fault.MANOEUVRABILITY: "the manoeuvring jets",
    Fault.MOVES: "the engines",
    Fault.WEAPON_SYSTEM: "",
    Fault.WEAPON_DISABLED: "",
}


def _key(broken: Breakdown) -> str:
    return f"{broken.fault}:{broken.gun}" if broken.gun else broken.fault.value


def _difficulty(broken: Breakdown, rules: StationRules) -> Difficulty:
    if broken.fault in (Fault.MANOEUVRABILITY, Fault.MOVES, Fault.SHIELDS):
        rows = rules.manoeuvrability if broken.fault is Fault.MANOEUVRABILITY else rules.moves_or_shields
        return (row_for(rows, broken.amount) or rows[0]).difficulty
    if broken.fault in (*system_damage.OF_A_GUN, Fault.WEAPONS_OFF):
        return rules.weapon
    return rules.hyperdrive if broken.fault is Fault.HYPERDRIVE_OFF else rules.drive


def needed(scene: Scene, craft: Combatant, in_a_fight: bool) -> list[Repair]:
    harm, rules = Hull(craft, scene.rules).harm, scene.rules
    found = [
        Repair(_key(broken), label or f"the {broken.gun}", _difficulty(broken, rules.stations), True)
        for fault, label in _SYSTEMS.items()
        for broken in harm.breakdowns
        if broken.fault is fault
    ]
    if not in_a_fight and (difficulty := rules.aftermath.hull_repair.get(harm.level)):
        found.append(Repair(HULL, "the hull", difficulty))
    return found


def mend(scene: Scene, craft: Combatant, key: str) -> list[str]:
    harm = Hull(craft, scene.rules).harm
    if key == HULL:  # which also calls off an explosion
        kept = tuple(broken for broken in harm.breakdowns if broken.fault not in system_damage.DOOMS)
        harm = CraftDamage(LEVELS[LEVELS.index(harm.level) - 1], kept, harm.ions)
    else:
        harm = replace(harm, breakdowns=tuple(broken for broken in harm.breakdowns if _key(broken) != key))
    scene.put(replace(craft, harm=harm))
    return []


def overnight(scene: Scene, craft: Combatant) -> None:
    scene.put(Hull(craft, scene.rules).rested().who)


def added_to_astrogation(scene: Scene, craft: Combatant) -> int:
    level, rules = Hull(craft, scene.rules).harm.level, scene.rules.stations
    return {Damage.UNDAMAGED: 0, Damage.LIGHT: rules.lightly_damaged}.get(level, rules.heavily_damaged)


def can_jump(craft: Combatant) -> bool:
    return not (isinstance(craft.harm, CraftDamage) and craft.harm.has(Fault.HYPERDRIVE_OFF))


def shields_left(scene: Scene, craft: Combatant) -> bool:
    return bool(Hull(craft, scene.rules).unblown_shields)


def dice_to_split(scene: Scene, craft: Combatant) -> DieCode | None:
    hull = Hull(craft, scene.rules)
    return hull.unblown_shields if hull.is_split else None
