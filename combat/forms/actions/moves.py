"""Moving by the rules, falling, and getting over a mishap."""

from contextlib import suppress
from itertools import islice
from typing import Any

from django import forms

from catalog.fields import WordField
from catalog.stats.house_rules.movement import Pace
from catalog.stats.value import quoted
from combat.encounter.command import Command
from combat.encounter.commands import moves
from combat.forms import goals
from combat.forms.actions.base import Action, Menu
from combat.forms.bounded import bounded
from combat.rules import options, situation
from combat.rules.dice import Purpose
from combat.rules.movement import planning
from combat.rules.positions import readings
from combat.rules.refusal import Refusal


class MakeMove(Action):
    """A drag sends its point as `goal`, and so does each button of the list."""

    name = "make-move"
    title = "Move"
    button = "Move"
    menus = (Menu.COMBATANT, Menu.SELECTION)
    place = 3
    rolls = Purpose.CHECK
    template = "combat/dialogs/move.html"
    results_template = "combat/dialogs/found_goals.html"

    text = forms.CharField(
        label="Where to?",
        required=False,
        max_length=200,
        widget=forms.TextInput({"placeholder": "A place, a combatant, or 10 north", "data-heads-list": True}),
    )
    fastest = WordField(Pace, blank="Any speed", label="No faster than", required=False)
    ends = forms.ChoiceField(label="Ends facing", required=False)
    actions = bounded(moves.MakeMove, "actions", label="Actions this round", required=False)
    squad = forms.BooleanField(label="With the whole squad", required=False, initial=True)

    applies = moves.MakeMove.applies

    def prepare(self) -> None:
        mover = situation.mover(self.table, self.one)
        foes = (who for who in options.foes_of(self.table, self.one) if readings.position_of(self.table, who))
        self.offer("ends", [*goals.TURNS.items(), *((f"who:{who.id}", who.name) for who in foes)])
        applies = {
            "ends": mover.is_craft,
            "actions": self.table.rule_set.counts_actions,
            "squad": len(self.who) == 1 and len(moves.with_squad(self.table, self.one)) > 1,
        }
        self.fields = {name: field for name, field in self.fields.items() if applies.get(name, True)}

    @property
    def intro(self) -> str:
        assert self.table.map is not None
        left = planning.left_to_go(self.table, situation.mover(self.table, self.one))
        reach = " · ".join(f"{pace.label} {far:,.0f}" for pace, far in left.items())
        return (
            f"{reach} {self.table.map.unit}" if left else "They have moved as far as they can in this round."
        )

    @property
    def other_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name != "text"]

    def _move(self, given: dict[str, Any], goal: moves.Goal) -> moves.MakeMove:
        who = moves.with_squad(self.table, self.one) if given.get("squad") else self.who
        ends = given.get("ends") or "0"
        turn, faces = (int(ends), "") if ends in goals.TURNS else (0, ends.removeprefix("who:"))
        ids = tuple(each.id for each in who)
        return moves.MakeMove(ids, goal, given.get("fastest"), turn, faces, given.get("actions"))

    @property
    def found(self) -> list[goals.Listed]:
        """For whatever of the form is filled in rightly so far."""
        given = {}
        for name, field in self.fields.items():
            with suppress(forms.ValidationError):
                given[name] = field.clean(self.params.get(name))
        listed = goals.matching(self.table, self.one, given.get("text", ""))
        return list(
            islice(goals.described(self.table, self._move(given, moves.Goal()), listed), goals.MOST_LISTED)
        )

    def command(self) -> Command:
        typed, chosen = self.cleaned_data["text"], self.params.get("goal")
        if not chosen and typed:
            chosen = next((each.value for each in goals.matching(self.table, self.one, typed)), None)
        if not chosen:
            missing = f"Nothing on the map is called {quoted(typed)}." if typed else "Say where to."
            raise Refusal(f"{missing} Type a place, a combatant, or a distance like 10 north.", "text")
        return self._move(self.cleaned_data, goals.read(chosen))


class Fall(Action):
    name = "fall"
    title = "Fall"
    button = "Roll"
    menus = (Menu.COMBATANT,)
    place = 27
    rolls = Purpose.DAMAGE

    metres = bounded(moves.Fall, "metres", label="How many metres?")

    applies = moves.Fall.applies

    def command(self) -> Command:
        return moves.Fall(self.ids, self.cleaned_data["metres"])


class EndMishap(Action):
    name = "end-mishap"
    title = "End the mishap"
    at_once = True
    menus = (Menu.COMBATANT,)
    place = 28

    applies = moves.EndMishap.applies

    def command(self) -> Command:
        return moves.EndMishap(self.ids)
