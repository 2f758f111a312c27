"""The buttons above the log that add a Character Point to the last roll."""

from typing import NamedTuple

from combat.encounter import added_points
from combat.encounter.table import Table
from combat.models import Encounter
from combat.rules.point_dice import SeenRoll
from combat.services import last_roll


class Offer(NamedTuple):
    roll: SeenRoll
    name: str
    points_left: int
    warning: str


def offers(encounter: Encounter, table: Table) -> list[Offer]:
    return [
        Offer(roll, who.name, who.character_points, added_points.warning(roll, roll.points + 1))
        for roll in last_roll.open_rolls(encounter)
        if (who := table.combatants.get(roll.who))
    ]
