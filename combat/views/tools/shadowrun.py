"""A Shadowrun shot, under the separate dodge and the basic rule."""

from typing import Any

from combat.charts import grouped_bars
from combat.forms.tools.shadowrun import ShadowrunForm
from combat.rules.distributions import percent
from combat.rules.other_games import shadowrun
from combat.rules.other_games.shadowrun import Level, Shot, Terms
from combat.views.tools.tool import Answer, Table, Tool

RULES = ("Separate dodge", "Basic rule")
ROWS = {
    "Attack TN": "attack_tn",
    "Combat pool TN": "dodge_tn",
    "Body TN": "resist_tn",
    "Damage": "damage",
}


def _worked_out(shot: Shot, terms: Terms) -> dict[str, Any]:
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
        tables=[Table("The two rules", ("Figure", *RULES), rows)],
        notes=[
            "" if shot.attack_dice else "Give the attack dice to see the odds.",
            "Successes left empty count as 0 in the figures, and are rolled when you roll the shot."
            if "wound" in ours
            else "",
        ],
    )


TOOL = Tool(
    "shadowrun",
    "Shadowrun",
    "A separate dodge roll, with cover, spread fire and staging, beside the basic rule.",
    ShadowrunForm,
    answer,
)
