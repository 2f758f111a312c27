"""A roll across scales under the classic rules."""

from typing import Any

from catalog.stats.enums import Scale
from catalog.stats.house_rules import HouseRules
from combat.charts import distribution
from combat.forms.tools.die_caps import DieCapsForm
from combat.rules import pools
from combat.rules.classic.scaling import Chart, die_cap, impossible, scale_dice
from combat.rules.distributions import of_pool, percent
from combat.views.tools.tool import Answer, Table, Tool


def _every_target(attacker: Scale, rules: HouseRules) -> Table:
    def cell(chart: Chart, target: Scale) -> object:
        if rules.scales.use_dice:
            return scale_dice(chart, attacker, target, rules).signed()
        return die_cap(chart, attacker, target, rules) or "Cannot"

    rows = [[target.label, *(cell(chart, target) for chart in Chart)] for target in Scale]
    return Table(f"A {attacker.label}-scale weapon", ("Against", *(chart.label for chart in Chart)), rows)


def answer(form: DieCapsForm) -> Answer:
    given, pool, (attacker, target) = form.given(), form.pool(), form.scales()
    tables, wild_one = [_every_target(attacker, form.rules)], form.rules.general.wild_one
    if pool is None:
        why = impossible(given["chart"], attacker, target)
        return Answer({"cap": None}, [("Impossible", why)], tables=tables)
    data: dict[str, Any] = {"cap": pool.cap}
    figures: list[tuple[object, str]] = [(pool.cap, "die cap")]
    if "code" not in given:
        return Answer(data, figures, tables=tables)
    totals, working, difficulty = of_pool(pool, wild_one), str(pool), given.get("difficulty")
    if difficulty is not None:
        data["chance"] = totals.at_least(difficulty)
        figures.append((percent(data["chance"]), f"to reach {difficulty}"))
    if given.keys() & {"faces", "wild"}:
        rolled = pools.count(pool, given.get("faces", ()), given.get("wild", ()), (), wild_one)
        data["total"], working = rolled.total, str(rolled)
        figures.append((rolled.total, "rolled"))
    charts = [distribution(totals, mark=difficulty, title="Total")] if pool.code else []
    return Answer(data, figures, working, charts=charts, tables=tables)


TOOL = Tool(
    "die-caps", "Die caps", "The cap on a roll across scales, its total and its odds.", DieCapsForm, answer
)
