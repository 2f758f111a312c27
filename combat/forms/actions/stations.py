"""Crewing a ship, its stations' jobs, and the jump."""

from django import forms

from combat.encounter.command import Command
from combat.encounter.commands import crews, stations
from combat.forms import jobs
from combat.forms.actions.base import Action, Menu
from combat.rules import skills
from combat.rules.combatant import Combatant, Role
from combat.rules.dice import Purpose
from combat.rules.stations import posts


class CrewShip(Action):
    """It proposes the best crew, unless there is one aboard already."""

    name = "crew"
    title = "Crew the ship"
    button = "Take stations"
    menus = (Menu.COMBATANT,)
    place = 34
    template = "combat/dialogs/crew.html"

    applies = crews.CrewShip.applies

    def prepare(self) -> None:
        craft = self.one
        self.hands = crews.CrewShip.hands(self.table, craft)
        self.is_proposal = "propose" in self.params or len(self.table.aboard(craft)) < 2
        best = posts.best_crew(self.table, craft, self.hands) if self.is_proposal else {}
        for who in self.hands:
            choices = [
                *((role.value, self._label(who, role)) for role in posts.roles(craft)),
                ("", "Not aboard"),
            ]
            initial = best.get(who.id) or (who.berth.role if who.berth else "")
            self.fields[f"role-{who.id}"] = forms.ChoiceField(
                label=who.name, choices=choices, initial=initial, required=False
            )

    def _label(self, who: Combatant, role: Role) -> str:
        if role is Role.PASSENGER:
            return role.label
        _, code = posts.skill_for(self.table, who, self.one, role)
        return f"{role.label} · {skills.after_wounds(self.table, who, code)}"

    @property
    def intro(self) -> str:
        return "These places give the crew the most dice. Change any of them." if self.is_proposal else ""

    def command(self) -> Command:
        """Someone who has joined since the form was drawn is left where they are."""
        sent = (who for who in self.hands if f"role-{who.id}" in self.data)
        given = {who.id: self.cleaned_data[f"role-{who.id}"] for who in sent}
        return crews.CrewShip(self.one.id, {who: Role(role) if role else None for who, role in given.items()})


class DoJob(Action):
    name = "job"
    title = "A station's job"
    button = "Do it"
    menus = (Menu.COMBATANT,)
    place = 33
    rolls = Purpose.CHECK
    template = "combat/dialogs/job.html"
    results_template = "combat/dialogs/found_jobs.html"

    applies = stations.DoJob.applies

    def prepare(self) -> None:
        self.fields |= jobs.fields(self.table, self.one, self.params)
        if "job" in self.params:
            self.initial["job"] = self.params["job"]

    @property
    def other_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name != "job"]

    def command(self) -> Command:
        return jobs.command(self.one, self.cleaned_data)


class MakeJump(Action):
    name = "jump"
    title = "Jump out of the fight"
    at_once = True
    menus = (Menu.COMBATANT,)
    place = 38

    applies = stations.MakeJump.applies

    def command(self) -> Command:
        return stations.MakeJump(self.one.id)
