"""The same shot in both of our rule sets and in every other game."""

from catalog.stats.enums import RuleSetName
from catalog.stats.numbers import show_number
from combat.charts import grouped_bars
from combat.forms.tools.side_by_side import SideBySideForm
from combat.rules import standalone_odds
from combat.rules.distributions import percent
from combat.rules.log_lines import plural
from combat.rules.other_games.side_by_side import NOT_KNOWN, Row, rows
from combat.rules.refusal import Refusal
from combat.rules.rule_sets import RULE_SETS
from combat.views.tools.tool import Answer, Table, Tool

MEASURES = ("To hit", "To put down")


def _ours(form: SideBySideForm, name: RuleSetName) -> Row:
    game, shot = f"Star Wars: {name.label.lower().replace('d6', 'D6')}", form.duel()
    try:
        preview = standalone_odds.preview(shot, name, form.rules)
    except Refusal as refusal:
        if refusal.field == "distance" and shot.weapon.ranges:
            reach = f"{shot.weapon.name} reaches {show_number(shot.weapon.ranges.long)} m."
            return Row(game, "Out of range", "Out of range", (reach,))
        return Row(game, "No shot", "No shot", (refusal.reason,))
    remarks = [f"{shot.weapon.name}, {plural(shot.shots or 1, 'shot')}."]
    remarks += [] if shot.weapon.ranges else [f"It lists no ranges, so {shot.band} is assumed."]
    return Row(
        game, preview.to_hit, NOT_KNOWN if preview.to_drop is None else preview.to_drop, tuple(remarks)
    )


def _text(chance: float | str) -> str:
    return chance if isinstance(chance, str) else percent(chance)


def _number(chance: float | str) -> float | None:
    return None if isinstance(chance, str) else chance


def answer(form: SideBySideForm) -> Answer:
    games = [*(_ours(form, name) for name in RULE_SETS), *rows(form.setting())]
    data = [
        {"game": row.game, "hit": _number(row.hit), "down": _number(row.down), "remarks": row.remarks}
        for row in games
    ]
    table = [(row.game, _text(row.hit), _text(row.down), " ".join(row.remarks)) for row in games]
    return Answer(
        {"games": data},
        charts=[
            grouped_bars("One turn of fire", MEASURES, [(row.game, (row.hit, row.down)) for row in games])
        ],
        tables=[Table("The figures, and what they rest on", ("Game", "Hit", "Down", "Remarks"), table)],
        notes=[
            "The target is an average, unarmoured person in the open, who defends only where the game "
            "does so unasked. Down is unconscious or worse. A yard counts as a metre."
        ],
    )


TOOL = Tool(
    "side-by-side",
    "Side by side",
    "The same shot in all these games and both of our rule sets.",
    SideBySideForm,
    answer,
)
