"""Harm and healing outside an attack, under either rule set."""

from typing import Annotated

from catalog.stats.rolls import Roll
from combat.encounter.command import Command
from combat.encounter.numbering import names
from combat.encounter.table import Table
from combat.rules import skills
from combat.rules.bounds import Rollable
from combat.rules.combatant import Combatant
from combat.rules.dice import Purpose
from combat.rules.health import Change
from combat.rules.log_lines import Who
from combat.rules.refusal import Refusal
from combat.rules.shown_rolls import shown_roll


class ChangePoints(Command, frozen=True):
    """One roll counts for all."""

    who: tuple[str, ...]
    change: Change
    amount: Annotated[Roll, Rollable("The amount")]

    def run(self, table: Table) -> str:
        chosen = table.each(self.who)
        rolled = table.dice.roll(self.amount, self.change.label, Purpose.DAMAGE)
        dice = str(rolled) if self.amount.count else ""
        for who in chosen:
            place = len(table.lines)
            table.rule_set.apply_amount(table, table.get(who.id), self.change, max(0, rolled.total), dice)
            if dice:
                table.add_roll(place, shown_roll(self.change.label, rolled))
        return f"{'healing' if self.change is Change.HEAL else 'damage to'} {names(chosen)}"


class Medpac(Command, frozen=True):
    patient: str
    medic: str

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return who.is_character

    @staticmethod
    def best_medic(table: Table, patient: Combatant) -> Combatant:
        """Whoever's turn it is if they would help, or else the friend with the most dice after wounds."""

        def would_help(who: Combatant) -> bool:
            return who.is_character and table.is_able(who) and not who.opposes(patient)

        helpers = list(filter(would_help, table.acting())) or filter(would_help, table.combatants.values())
        return max(helpers, key=lambda who: skills.first_aid(table, who), default=patient)

    @classmethod
    def friends(cls, table: Table, medic: Combatant) -> list[Combatant]:
        """Those whom the medic would treat, themselves first."""
        everyone = sorted(table.combatants.values(), key=lambda who: who.id != medic.id)
        return [who for who in everyone if cls.applies(table, who) and who.side.team is medic.side.team]

    def run(self, table: Table) -> str:
        patient = table.get(self.patient)
        if not patient.is_character:
            raise Refusal(f"A medpac does nothing for {patient.name}.")
        table.rule_set.medpac(table, patient, table.get(self.medic))
        return f"{patient.name}'s medpac"


class Rest(Command, frozen=True):
    who: tuple[str, ...]

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return who.is_character and table.rule_set.rested(who) != who

    def run(self, table: Table) -> str:
        chosen = table.each(self.who)
        for who in chosen:
            table.put(table.rule_set.rested(who))
            table.say(Who(who.id), " rests, and the stun wears off")
        return f"resting {names(chosen)}"


class SpendForcePoint(Command, frozen=True):
    who: str

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return who.is_character and not who.activity.force_point

    def run(self, table: Table) -> str:
        who = table.get(self.who)
        if not self.applies(table, who):
            raise Refusal(f"{who.name} cannot spend a Force Point now: it is one a round, for characters.")
        table.put(who.spending_force_point())
        table.say(
            Who(who.id), " spends a Force Point", dice="" if who.force_points else "The sheet had none left"
        )
        return f"{who.name}'s Force Point"
