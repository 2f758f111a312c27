"""A Traveller shot."""

from combat.charts import bars
from combat.forms.tools.traveller import TravellerForm
from combat.rules.distributions import percent
from combat.rules.other_games import traveller
from combat.views.tools.tool import Answer, Tool, itemised


def answer(form: TravellerForm) -> Answer:
    shot, dice = form.shot(), form.dice()
    needs, hit, drop = traveller.needs(shot), traveller.chance_to_hit(shot), traveller.chance_to_drop(shot)
    results = dict(zip(traveller.STATES, traveller.results(shot), strict=True))
    return Answer(
        {"needs": needs, "chance": hit, "chance_to_drop": drop, "results": results},
        [(f"{needs}+", "on 2d6"), (percent(hit), "to hit"), (percent(drop), "to drop")],
        itemised(f"A throw of {traveller.BASIC_THROW} or more", traveller.modifiers(shot)),
        story=traveller.shoot(shot, dice) if dice else None,
        charts=[bars("The target after the shot", list(results.items()))],
        notes=["Each wound die falls on one of the three characteristics at random, even one already at 0."],
    )


TOOL = Tool(
    "traveller",
    "Traveller",
    "A throw of 2d6, then wound dice on three characteristics.",
    TravellerForm,
    answer,
)
