"""A weapon as the GM's panel and a player's phone list it."""

from combat.encounter.table import Table
from combat.rules.log_lines import plural
from combat.rules.weapons import Arm, ammo_left


def arm_label(table: Table, arm: Arm, *figures: str) -> str:
    parts = [f"{arm.gun.count} × {arm.name}" if arm.gun and arm.gun.count > 1 else arm.name, *figures]
    if (left := ammo_left(table.get(arm.carrier), arm.spec)) is not None:
        parts.append(f"{left if arm.is_explosive or arm.gun else plural(left, 'shot')} left")
    return " · ".join(parts)
