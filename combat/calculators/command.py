"""How many of a wing's ships its leader commands."""

from collections import defaultdict
from typing import Any

from catalog.stats.die_codes import NO_DICE
from catalog.stats.wings import MOST_SHIPS
from combat.calculators.calculator import Answer, Calculator, CalculatorForm
from combat.calculators.fields import MOST_TOTAL, TickField, die_code, whole
from combat.charts import bars
from combat.rules.distributions import NEVER, of_pool, percent
from combat.rules.pools import Pool
from combat.rules.wings import tables
from combat.rules.wings.tables import flying_penalty


class CommandForm(CalculatorForm):
    example = {"ships": "40", "skill": "5D", "leader": "6D"}
    legends = {"ships": "The wing", "leader": "Its leader"}

    ships = whole("Ships", 1, MOST_SHIPS, required=40)
    skill = die_code("Average piloting", required="5D")
    difficulty = whole("Own difficulty", 1, MOST_TOTAL)

    leader = die_code("Command skill")
    flying = TickField("Also flies")
    roll = whole("Total rolled", 0, MOST_TOTAL)


def _commanded(form: CommandForm, roll: int) -> int:
    given = form.cleaned_data
    return tables.commanded(given["ships"], given["skill"], roll, form.rules, given["difficulty"])


def _chances(form: CommandForm, pool: Pool) -> dict[int, float]:
    """Of commanding each number of ships, the most first."""
    totals, chances = of_pool(pool, form.rules.general.wild_one), defaultdict[int, float](float)
    for total, chance in enumerate(totals.chances.tolist(), totals.low):
        chances[_commanded(form, total)] += chance
    return {ships: chances[ships] for ships in sorted(chances, reverse=True) if chances[ships] > NEVER}


def answer(form: CommandForm) -> Answer:
    given, rules = form.given(), form.rules
    band = tables.command_band(given["ships"], given["skill"], rules)
    if band is None:
        return Answer({"band": None, "commanded": given["ships"]}, [("No roll", "for so few ships")])
    difficulty = given.get("difficulty", rules.general.difficulties[band])
    data: dict[str, Any] = {"band": band, "difficulty": difficulty}
    figures: list[tuple[object, str]] = [(f"{difficulty}+", band.label)]
    charts, working = [], ""
    if "leader" in given:
        pool = Pool(max(NO_DICE, given["leader"] - flying_penalty(given["flying"], rules)))
        chances, working = _chances(form, pool), f"The leader rolls {pool}."
        data["chance"] = chances.get(given["ships"], 0.0)
        figures.append((percent(data["chance"]), "to command all"))
        charts.append(bars("Ships commanded", [(f"{ships:,}", chance) for ships, chance in chances.items()]))
    if "roll" in given:
        data["commanded"] = _commanded(form, given["roll"])
        figures.append((f"{data['commanded']:,}", f"commanded on {given['roll']}"))
    return Answer(data, figures, working, charts=charts)


CALCULATOR = Calculator(
    "command", "Command", "A wing leader's roll, and how many ships answer to it.", CommandForm, answer
)
