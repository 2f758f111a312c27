"""The number that a shot needs under the hit-point rules."""

from typing import Any

from catalog.stats.ranges import Band
from combat.charts import bars
from combat.forms.tools.to_hit import ToHitForm
from combat.rules.distributions import percent
from combat.rules.hit_points.to_hit import to_hit
from combat.views.tools.tool import Answer, Tool, itemised


def answer(form: ToHitForm) -> Answer:
    given, defence = form.given(), form.defence()
    by_band = {band: to_hit(given["skill"], defence, band, form.circumstances(), form.rules) for band in Band}
    chosen = given.get("range", Band.POINT_BLANK)
    shot = by_band[chosen]
    data: dict[str, Any] = {name: getattr(shot, name) for name in ("table", "modifier", "needs", "chance")}
    figures = [(f"{shot.needs}+", "on the d20"), (percent(shot.chance), "to hit")]
    if "roll" in given:
        data["hit"] = shot.hits(given["roll"])
        figures.append(("Hit" if data["hit"] else "Miss", f"on {given['roll']}"))
    ranges = [(f"{band.label}, {each.needs}+", each.chance) for band, each in by_band.items()]
    return Answer(
        data,
        figures,
        itemised(f"{given['skill']} against {defence} at {chosen}: {shot.table}", dict(shot.modifiers)),
        charts=[bars("The same shot at each range", ranges)],
        notes=["Modifiers change the roll, not the table's number. A natural 20 always hits."],
    )


TOOL = Tool("to-hit", "To hit", "The d20 roll that a shot needs, with every modifier.", ToHitForm, answer)
