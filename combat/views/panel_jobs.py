"""What the turn panel offers to someone at a station, or to a pilot whose jump is plotted."""

from typing import Any, NamedTuple

from combat.encounter.commands.shields import MoveShields, UseBackup, shielded
from combat.encounter.commands.stations import MakeJump, jobs_of
from combat.encounter.table import Table
from combat.forms import jobs as job_fields
from combat.rules.combatant import Combatant, Role
from combat.rules.stations import jump

MOST_BUTTONS = 4


class Button(NamedTuple):
    label: str
    route: str
    who: str
    odds: str = ""
    job: str = ""
    opens: bool = False


def _shield_points(table: Table, craft: Combatant) -> list[Button]:
    hull = shielded(table, craft)
    offered = {
        Button("Angle the shields…", "do/move-shields/", craft.id, opens=True): hull
        and MoveShields.suits(hull),
        Button("Bring up backup shields", "do/backup-shields/", craft.id): hull and UseBackup.suits(hull),
    }
    return [button for button, suits in offered.items() if suits]


def context(table: Table, who: Combatant | None) -> dict[str, Any] | None:
    craft = table.craft_of(who) if who else None
    if not (who and craft and table.fight.round and table.is_able(who)):
        return None
    if MakeJump.is_due(table, who):
        obstacle = jump.obstacle(table, craft)
        buttons = [] if obstacle else [Button("Jump to hyperspace", "do/jump/", who.id)]
        return {"buttons": buttons, "status": obstacle or "The course is plotted.", "is_first": True}
    if not (who.berth and who.berth.role.has_job):
        return None
    station, found = who.berth.role, jobs_of(table, who)
    buttons = [
        Button(job.label, "do/job/", who.id, job_fields.odds_of(table, who, job), job_fields.value_of(job))
        for job in found
        if job.station is station
    ][:MOST_BUTTONS]
    buttons += _shield_points(table, craft) if station is Role.SHIELDS else []
    plotting = jump.status(table, craft) if station is Role.NAVIGATOR else ""
    idle = "Nothing needs repair." if station is Role.ENGINEER else "This station has nothing to do now."
    return {
        "title": f"{station.label}, {craft.name}",
        "buttons": buttons,
        "status": f"{plotting}." if plotting else "" if buttons else idle,
        # Enter must not repeat a job, nor throw a careful plot away for a hasty one.
        "is_first": not (who.activity.worked or (plotting and jump.navigator(table, craft))),
        "more": who.id if found else "",
    }
