"""A Shadowrun shot, under the separate dodge and the basic rule."""

from typing import Any

from catalog.stats.value import Value
from combat.calculators.calculator import Answer, AnswerTable, Calculator
from combat.calculators.fields import Notation, TickField, whole
from combat.calculators.other_games import shadowrun
from combat.calculators.other_games.shadowrun import DamageCode, Level, ShadowrunShot, Terms
from combat.calculators.shots import ShotForm
from combat.charts import grouped_bars
from combat.rules.distributions import percent

MOST_DICE = 50
RULES = ("Separate dodge", "Basic rule")
ROWS = {
    "Attack TN": "attack_tn",
    "Combat pool TN": "dodge_tn",
    "Body TN": "resist_tn",
    "Damage": "damage",
}


class ShadowrunForm(ShotForm):
    example = {
        "damage": "6L",
        "rounds": "6",
        "attack_dice": "6",
        "dodge_dice": "5",
        "body_dice": "4",
        "spread": "1",
    }
    legends = {
        "damage": "Attacker",
        "dodge_dice": "Defender",
        "attack_successes": "Successes, from your own dice",
    }

    damage = Notation("Damage code", DamageCode.parse, required="9M")
    attack_dice = whole("Attack dice", 0, MOST_DICE)
    tn = whole("Target number", 2, 30)
    rounds = whole("Rounds fired", 1, 30)
    shot_bonus = whole("Shot-round bonus", 0, 20)
    spread = TickField("Spread fire")

    dodge_dice = whole("Combat pool dice", 0, MOST_DICE)
    body_dice = whole("Body dice", 0, MOST_DICE)
    armour = whole("Armour", 0, 50)
    cover = whole("Cover modifier", 0, 20)
    injury = whole("Injury modifier", 0, 20)
    visibility = whole("Visibility modifier", 0, 20)

    attack_successes = whole("Attack", 0, MOST_DICE)
    dodge_successes = whole("Dodge", 0, MOST_DICE)
    body_successes = whole("Body", 0, MOST_DICE)

    def blanks(self) -> tuple[Value, ...]:
        return (ShadowrunShot(damage=DamageCode.parse(self.example["damage"])),)

    def check_together(self) -> None:
        given = self.given()
        for test in ("attack", "dodge", "body"):
            dice = given.get(f"{test}_dice", MOST_DICE)
            if given.get(f"{test}_successes", 0) > dice:
                self.add_error(f"{test}_successes", f"That is more successes than dice. Write 0 to {dice}.")

    def shot(self) -> ShadowrunShot:
        return ShadowrunShot(**self.given())


def _worked_out(shot: ShadowrunShot, terms: Terms) -> dict[str, Any]:
    data = {name: getattr(terms, name) for name in ROWS.values()} | {"damage": str(terms.damage)}
    if shot.attack_dice:
        odds = shadowrun.odds(shot, terms)
        data |= {
            "chance": odds.hit,
            "wounds": {level or "none": chance for level, chance in odds.wounds.items()},
        }
    if shot.attack_successes is not None:
        successes = shot.attack_successes, shot.dodge_successes or 0, shot.body_successes or 0
        data["wound"] = shadowrun.wound(terms, *successes)
    return data


def answer(form: ShadowrunForm) -> Answer:
    shot, dice = form.shot(), form.dice()
    terms = shadowrun.separate_dodge(shot)
    both = ours, basic = _worked_out(shot, terms), _worked_out(shot, shadowrun.basic_rule(shot))
    figures = [(terms.attack_tn, "attack TN"), (terms.dodge_tn, "dodge TN"), (terms.damage, "damage")]
    rows = [[label, ours[name], basic[name]] for label, name in ROWS.items()]
    charts = []
    if "chance" in ours:
        figures.append((percent(ours["chance"]), "to hit"))
        wounds = [(level.label, [rule["wounds"][level] for rule in both]) for level in Level]
        charts.append(
            grouped_bars("Wounds", RULES, [("Any hit", [rule["chance"] for rule in both]), *wounds])
        )
    if "wound" in ours:
        figures.append((ours["wound"] or "None", "wound"))
        rows.append(["Your successes", *(shadowrun.worded(rule["wound"]) for rule in both)])
    return Answer(
        ours | {"basic": basic},
        figures,
        story=shadowrun.shoot(shot, terms, dice) if dice else None,
        charts=charts,
        tables=[AnswerTable("The two rules", ("Figure", *RULES), rows)],
        notes=[
            "" if shot.attack_dice else "Give the attack dice to see the odds.",
            "Successes left empty count as 0 in the figures, and are rolled when you roll the shot."
            if "wound" in ours
            else "",
        ],
    )


CALCULATOR = Calculator(
    "shadowrun",
    "Shadowrun",
    "A separate dodge roll, with cover, spread fire and staging, beside the basic rule.",
    ShadowrunForm,
    answer,
)
