"""What every action shares."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Any, ClassVar

from django.http import QueryDict

from combat.encounter.command import Command
from combat.encounter.numbering import names
from combat.encounter.table import Table
from combat.forms.dice import TypedDice, own_dice_field, typed_dice
from combat.forms.fields import OfferingForm
from combat.models import Encounter
from combat.rules.combatant import Combatant
from combat.rules.dice import EVERY_ROLL, Purpose
from combat.rules.refusal import Refusal
from combat.services import fights, panel_memory
from combat.services.outcomes import Outcome

REGISTERED: dict[str, type["Action"]] = {}


class Menu(Enum):
    """Where an action is offered."""

    COMBATANT = auto()  # in a row's dialog
    ROW = auto()  # on the row itself, for what the table is waiting on
    SELECTION = auto()  # for several at once
    TOOLS = auto()  # for the fight as a whole
    ADD = auto()  # a tab of the Add dialog
    MAP = auto()  # in the menu of a map
    TRACK = auto()  # above a chase


class Action(OfferingForm):
    """`who` are those it is done to: of those chosen, the ones that it applies to."""

    name: ClassVar[str]  # in its route
    title: ClassVar[str]
    button: ClassVar[str] = "Save"
    menus: ClassVar[tuple[Menu, ...]] = ()
    place: ClassVar[int] = 50  # in its menus
    needs_who: ClassVar[bool] = True
    fewest: ClassVar[int] = 1  # selected, before it is offered
    at_once: ClassVar[bool] = False  # its button does it, with no dialog
    affects_newer: ClassVar[bool] = False  # it may change what the catalog has newer figures for
    rolls: ClassVar[Purpose | None] = None  # adds a field for real dice
    rolls_help: ClassVar[str] = "Leave it empty and the app rolls."
    template: ClassVar[str] = "combat/dialogs/form.html"
    results_template: ClassVar[str] = "combat/dialogs/found.html"  # the part that follows what is typed
    do_not_call_in_templates = True  # menus are given the classes

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "name" in vars(cls):
            REGISTERED[cls.name] = cls

    def __init__(
        self, encounter: Encounter, table: Table, params: QueryDict, data: QueryDict | None = None
    ) -> None:
        super().__init__(data, use_required_attribute=False)
        self.encounter, self.table, self.params = encounter, table, params
        chosen = table.each(params.getlist("who")) if self.needs_who else []
        self.who = [who for who in chosen if self.applies(table, who)]
        if chosen and not self.who:
            raise Refusal(f"“{self.title}” does not apply to {names(chosen)} now.")
        self.prepare()
        if self.rolls:
            self.fields[self.rolls.value] = own_dice_field("Own dice", self.rolls_help)

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return True

    @classmethod
    def is_offered(cls, table: Table, who: Combatant) -> bool:
        """In their menus. What merely applies can still be found by name."""
        return cls.applies(table, who)

    def prepare(self) -> None:
        """Fits the fields and their first values to the fight."""

    def command(self) -> Command:
        raise NotImplementedError

    def perform(self, key: str | None) -> Outcome:
        """An action that writes more than the fight calls a service of its own here, and has no command."""
        command = self.command()
        panel_memory.forget_undone_attacks(self.encounter)
        return fights.perform(self.encounter, command, key, fights.TableDice(*self.dice(), rescue=True))

    def dice(self) -> TypedDice:
        asked = EVERY_ROLL if panel_memory.asks_for_every_roll(self.encounter) else ()
        return typed_dice({self.rolls: self.cleaned_data[self.rolls]} if self.rolls else {}, asked)

    @property
    def one(self) -> Combatant:
        return self.who[0]

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(who.id for who in self.who)

    @property
    def heading(self) -> str:
        return f"{self.title}: {names(self.who)}" if self.who else self.title

    @property
    def intro(self) -> str:
        return ""

    def offer_combatants(self, name: str, combatants: Sequence[Combatant], initial: Any = None) -> None:
        self.offer(name, ((who.id, who.name) for who in combatants), initial)

    def characters(self) -> list[Combatant]:
        return [who for who in self.table.combatants.values() if who.is_character]
