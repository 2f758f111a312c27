"""A roll across scales under the classic rules."""

import re
from typing import Any

from catalog.stats.die_codes import NO_DICE
from catalog.stats.enums import Scale
from catalog.stats.house_rules import HouseRules
from catalog.stats.value import NotationError, quoted
from combat.calculators.calculator import Answer, AnswerTable, Calculator, CalculatorForm
from combat.calculators.fields import MOST_TOTAL, Notation, choice, die_code, whole
from combat.charts import distribution
from combat.rules import pools
from combat.rules.classic.scaling import Chart, die_cap, impossible, scale_dice, scaled
from combat.rules.distributions import of_pool, percent
from combat.rules.log_lines import plural
from combat.rules.pools import SIDES, Pool


def _faces(text: str) -> tuple[int, ...]:
    if not re.fullmatch(r"[1-6](?:[\s,+]+[1-6])*[\s,]*", text):
        raise NotationError(f"{quoted(text)} is not a list of faces from 1 to 6. Write them like 1, 3, 5.")
    return tuple(map(int, re.findall(r"\d", text)))


def _wild_faces(text: str) -> tuple[int, ...]:
    *earlier, last = faces = _faces(text)
    if last == SIDES or any(face != SIDES for face in earlier):
        raise NotationError(
            "The wild die is rolled again after a 6, and only then. Write it like 4, or 6, 6, 1."
        )
    return faces


class DieCapsForm(CalculatorForm):
    example = {
        "chart": "hit",
        "attacker": "walker",
        "target": "character",
        "code": "4D+1",
        "difficulty": "10",
    }
    legends = {"chart": "The roll", "faces": "Your own dice, as they fell"}
    wide = ("faces", "wild")

    chart = choice("Rolling to", Chart, required=True)
    attacker = choice("Weapon's scale", Scale)
    target = choice("Target's scale", Scale)
    code = die_code("Die code")
    difficulty = whole("Difficulty", 0, MOST_TOTAL)

    faces = Notation("The ordinary dice", _faces)
    wild = Notation("The wild die, with its re-rolls", _wild_faces)

    def scales(self) -> tuple[Scale, Scale]:
        given = self.given()
        return given.get("attacker", Scale.CHARACTER), given.get("target", Scale.CHARACTER)

    def pool(self) -> Pool | None:
        return scaled(
            self.cleaned_data["code"] or NO_DICE, self.cleaned_data["chart"], *self.scales(), self.rules
        )

    def check_together(self) -> None:
        given, pool = self.given(), self.pool()
        if pool is None:
            return
        if "code" not in given:
            if given.keys() & {"faces", "wild", "difficulty"}:
                self.add_error("code", "Give the code that is rolled, like 4D+1.")
        elif given.keys() & {"faces", "wild"}:
            shown = len(given.get("faces", ())) + ("wild" in given)
            if shown != pool.code.dice:
                wanted = f"{plural(pool.plain_dice, 'face')} here, and the wild die apart"
                self.add_error("faces", f"{pool.code} shows {wanted if pool.code.dice else 'no faces'}.")


def _every_target(attacker: Scale, rules: HouseRules) -> AnswerTable:
    def cell(chart: Chart, target: Scale) -> object:
        if rules.scales.use_dice:
            return scale_dice(chart, attacker, target, rules).signed()
        return die_cap(chart, attacker, target, rules) or "Cannot"

    rows = [[target.label, *(cell(chart, target) for chart in Chart)] for target in Scale]
    return AnswerTable(
        f"A {attacker.label}-scale weapon", ("Against", *(chart.label for chart in Chart)), rows
    )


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


CALCULATOR = Calculator(
    "die-caps", "Die caps", "The cap on a roll across scales, its total and its odds.", DieCapsForm, answer
)
