"""A Traveller shot."""

from catalog.stats.value import Value
from combat.calculators.calculator import Answer, Calculator, itemised
from combat.calculators.fields import Mode, choice, whole
from combat.calculators.other_games import traveller
from combat.calculators.other_games.traveller import TravellerArmour, TravellerRange, TravellerShot
from combat.calculators.shots import ShotForm
from combat.charts import bars
from combat.rules.distributions import percent


class TravellerForm(ShotForm):
    example = {"skill": "2", "dexterity": "7", "range": "medium", "armour": "nothing"}
    legends = {
        "skill": "Shooter",
        "armour": "Target",
        "wound_dice": "Weapon: an assault rifle, until changed",
    }

    skill = whole("Gun Combat", -5, 20, required=2)
    dexterity = whole("Dexterity", 0, 30)
    range = choice("Range", TravellerRange, blank="No modifier")
    mode = choice("Fire", Mode)

    armour = choice("Armour", TravellerArmour, blank="No modifier")
    target_strength = whole("Strength", 1, 30)
    target_dexterity = whole("Dexterity", 1, 30)
    target_endurance = whole("Endurance", 1, 30)

    wound_dice = whole("Wound dice", 1, 20)
    range_dm = whole("Own range DM", -20, 20)
    armour_dm = whole("Own armour DM", -20, 20)
    required_dexterity = whole("Dexterity needed", 0, 30)
    dexterity_penalty = whole("DM below that", -20, 0)
    advantageous_dexterity = whole("Dexterity for bonus", 0, 30)
    dexterity_bonus = whole("DM from that up", 0, 20)

    def blanks(self) -> tuple[Value, ...]:
        return (TravellerShot(skill=0),)

    def shot(self) -> TravellerShot:
        return TravellerShot(**self.given("mode"), automatic=self.cleaned_data["mode"] is Mode.AUTO)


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


CALCULATOR = Calculator(
    "traveller",
    "Traveller",
    "A throw of 2d6, then wound dice on three characteristics.",
    TravellerForm,
    answer,
)
