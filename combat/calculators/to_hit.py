"""The number that a shot needs under the hit-point rules."""

from typing import Any

from catalog.stats.die_codes import DieCode
from catalog.stats.enums import Cover, Light, Scale, Smoke
from catalog.stats.ranges import Band
from combat.calculators.calculator import Answer, Calculator, CalculatorForm, itemised
from combat.calculators.fields import MOST_METRES, TickField, choice, die_code, number, whole
from combat.charts import bars
from combat.rules.distributions import percent
from combat.rules.hit_points.to_hit import D20, Circumstances, defence_by_length, to_hit


class ToHitForm(CalculatorForm):
    example = {"skill": "5D+1", "dodge": "3D", "range": "medium", "cover": "half"}
    legends = {"skill": "Attacker", "dodge": "Target", "range": "The shot"}

    skill = die_code("Skill", required="5D+1")
    attacker = choice("Weapon's scale", Scale)
    fire_control = die_code("Fire control")

    dodge = die_code("Dodge or piloting")
    length = number("or length, metres", 0, MOST_METRES)
    target = choice("Scale", Scale)
    manoeuvrability = die_code("Manoeuvrability")
    profile = TickField("From front or rear")

    range = choice("Range", Band)
    speed = whole("Speed gap, km/h", 0, 1_000_000)
    cover = choice("Cover", Cover)
    smoke = choice("Smoke", Smoke)
    light = choice("Light", Light)
    roll = whole("Own d20", D20.lowest, D20.highest)

    def check_together(self) -> None:
        given = self.given()
        if "dodge" in given and "length" in given:
            self.add_error("length", "A target defends by its dodge or by its length. Clear one of them.")
        elif (
            not given.keys() & {"dodge", "length"}
            and self.circumstances().target.for_points is not Scale.CAPITAL
        ):
            self.add_error("dodge", "Give a dodge, like 3D, or the length of a capital ship or structure.")

    def defence(self) -> DieCode:
        dodge: DieCode | None = self.cleaned_data["dodge"]
        return defence_by_length(self.cleaned_data["length"], self.rules) if dodge is None else dodge

    def circumstances(self) -> Circumstances:
        return Circumstances(**self.given("skill", "dodge", "length", "range", "roll"))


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


CALCULATOR = Calculator(
    "to-hit", "To hit", "The d20 roll that a shot needs, with every modifier.", ToHitForm, answer
)
