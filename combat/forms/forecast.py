"""What the GM asks of a forecast."""

from django import forms
from django.http import QueryDict

from catalog import lookup
from catalog.fields import WholeNumberField, WordField
from catalog.stats.ranges import Band
from combat.encounter.state import Fight
from combat.forecast import what_if
from combat.forecast.progress import ForecastRequest, WhatIf
from combat.forms.fields import OfferingForm
from combat.tactics.settings import Tactics, Targeting

MOST_FIGHTS = 10_000
MOST_ROUNDS = 200
MOST_SEED = 999_999_999


class ForecastForm(OfferingForm):
    """Whatever the address leaves out takes its usual value, so a bare address is a whole question."""

    band = WordField(Band, blank="As in the fight", label="Range", required=False)
    party = WordField(Targeting, label="Party's fire")
    foes = WordField(Targeting, label="Foes' fire")
    foe = forms.ChoiceField(label="Foe", required=False)
    rules = forms.TypedChoiceField(label="House rules", coerce=int, empty_value=None, required=False)
    fights = WholeNumberField(10, MOST_FIGHTS, label="Fights")
    most_rounds = WholeNumberField(1, MOST_ROUNDS, label="Round limit")
    seed = WholeNumberField(0, MOST_SEED, label="Seed")
    even = forms.BooleanField(required=False)
    points = forms.BooleanField(label="Heroes spend Character Points to stay up", required=False)
    powers = forms.BooleanField(label="Jedi raise lightsabre combat", required=False)

    def __init__(self, asked: QueryDict, fight: Fight) -> None:
        self.fight = fight
        self.counts = what_if.foe_counts(fight)
        usual = ForecastRequest(fight=fight)
        data = {
            **{name: str(getattr(usual.tactics, name)) for name in Tactics.__struct_fields__},
            "band": "",
            "fights": str(usual.fights),
            "seed": str(usual.seed),
            "foe": next(iter(self.counts), ""),
            **{name: text for name in asked if (text := str(asked.get(name) or "").strip())},
        }
        super().__init__(data)
        self.rule_sets = dict(lookup.house_rule_sets())
        foes = [(name, f"{count} × {name}") for name, count in self.counts.items()]
        self.offer("foe", foes, gone="No such foe is standing now. Choose another.")
        sets = [("", "As in this fight"), *self.rule_sets.items()]
        self.offer("rules", sets, gone="Those house rules are gone. Choose another set.")
        most = what_if.most_of(fight, data["foe"]) if data["foe"] in self.counts else None
        self.fields["count"] = WholeNumberField(0, most, label="Becomes", required=False)

    def question(self) -> ForecastRequest:
        given = self.cleaned_data
        return ForecastRequest(
            fight=self.fight,
            tactics=Tactics(**{name: given[name] for name in Tactics.__struct_fields__}),
            what_if=self._what_if(),
            fights=given["fights"],
            seed=given["seed"],
        )

    def _what_if(self) -> WhatIf | None:
        given = self.cleaned_data
        foe = given["foe"] if given["even"] or given["count"] is not None else ""
        if not foe and given["rules"] is None:
            return None
        return WhatIf(
            foe=foe,
            count=given["count"] if foe and not given["even"] else None,
            rules=None if given["rules"] is None else lookup.house_rules(given["rules"]),
            rules_name=self.rule_sets.get(given["rules"], ""),
        )
