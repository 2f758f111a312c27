"""Setting hazards up, and setting them off."""

from msgspec.structs import replace

from combat.encounter.command import Command
from combat.encounter.state import MOST_HAZARDS
from combat.encounter.table import Table
from combat.rules.combatant import Combatant
from combat.rules.hazard import Hazard
from combat.rules.refusal import Refusal


def find(table: Table, hazard: str) -> Hazard:
    if found := next((each for each in table.fight.hazards if each.id == hazard), None):
        return found
    raise Refusal("That hazard is no longer in the fight.")


class SetUpHazard(Command, frozen=True):
    """One with no id is new. Any other takes the place of the hazard with its id."""

    hazard: Hazard

    def run(self, table: Table) -> str:
        hazard, hazards = self.hazard, table.fight.hazards
        if not hazard.damage:
            raise Refusal("A hazard needs some damage, like 6D.", "damage")
        if hazard.id:
            old = find(table, hazard.id)
            table.set(hazards=tuple(hazard if each is old else each for each in hazards))
            return f"changing {hazard.name}"
        if len(hazards) >= MOST_HAZARDS:
            raise Refusal(f"A fight holds up to {MOST_HAZARDS} hazards. Remove one to make room.")
        table.set(hazards=(*hazards, replace(hazard, id=table.dice.token())))
        return f"setting up {hazard.name}"


class RemoveHazard(Command, frozen=True):
    hazard: str

    def run(self, table: Table) -> str:
        removed = find(table, self.hazard)
        table.set(hazards=tuple(each for each in table.fight.hazards if each is not removed))
        return f"removing {removed.name}"


class SetOffHazard(Command, frozen=True):
    """It stays in the fight, since a fire burns more than once."""

    hazard: str
    who: tuple[str, ...]

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return bool(table.fight.hazards)

    def run(self, table: Table) -> str:
        hazard = find(table, self.hazard)
        table.rule_set.set_off(table, hazard, table.each(self.who))
        return f"setting off {hazard.name}"
