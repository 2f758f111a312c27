"""Harm and healing outside an attack, under either rule set."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from catalog.stats.die_codes import DieCode
from catalog.stats.rolls import Roll
from combat.encounter.command import Command
from combat.encounter.numbering import names
from combat.encounter.table import Table
from combat.rules import first_aid, skills
from combat.rules.bounds import Rollable
from combat.rules.combatant import Combatant
from combat.rules.dice import Purpose
from combat.rules.health import Change, Tone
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
    new_day: bool = False  # the earlier ones were not today

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return who.is_character

    @staticmethod
    def best_medic(table: Table, patient: Combatant) -> Combatant:
        """Whoever's turn it is if they would help, or else the friend with the most dice after wounds."""

        def would_help(who: Combatant) -> bool:
            return who.is_character and table.is_able(who) and not who.opposes(patient)

        def is_stocked(who: Combatant) -> bool:
            return would_help(who) and not first_aid.has_run_out(patient, who)

        everyone = table.combatants.values()
        helpers = (
            [*filter(is_stocked, table.acting())]
            or [*filter(is_stocked, everyone)]
            or filter(would_help, everyone)
        )
        return max(helpers, key=lambda who: Medpac.dice(table, patient, who), default=patient)

    @staticmethod
    def dice(table: Table, patient: Combatant, medic: Combatant) -> DieCode:
        return skills.after_wounds(table, medic, first_aid.dice(table, patient, medic))

    @staticmethod
    def is_needless(table: Table, patient: Combatant) -> bool:
        return table.rule_set.health(patient).tone is Tone.GOOD

    @classmethod
    def friends(cls, table: Table, medic: Combatant) -> list[Combatant]:
        """Those whom the medic would treat, themselves first."""
        everyone = sorted(table.combatants.values(), key=lambda who: who.id != medic.id)
        return [who for who in everyone if cls.applies(table, who) and who.side.team is medic.side.team]

    def warnings(self, table: Table) -> Iterator[str]:
        if first_aid.has_run_out(table.get(self.patient), medic := table.get(self.medic)):
            yield f"{medic.name} has no medpac left."

    def run(self, table: Table) -> str:
        patient = table.get(self.patient)
        if not patient.is_character:
            raise Refusal(f"A medpac does nothing for {patient.name}.")
        if self.new_day:
            table.put(patient := replace(patient, downtime=replace(patient.downtime, medpacs=0)))
        table.rule_set.medpac(table, patient, table.get(self.medic))
        first_aid.use_up(table, self.patient, self.medic)
        return f"{patient.name}'s {'repair' if patient.is_droid else 'medpac'}"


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
