"""The form for the attack table of the hit-point rules."""

from catalog.stats.die_codes import DieCode
from catalog.stats.enums import Cover, Light, Scale, Smoke
from catalog.stats.ranges import Band
from combat.forms.tools.base import ToolForm
from combat.forms.tools.fields import Flag, choice, die_code, number, whole
from combat.forms.tools.points import MOST_METRES
from combat.rules.hit_points.to_hit import D20, Circumstances, defence_by_length


class ToHitForm(ToolForm):
    example = {"skill": "5D+1", "dodge": "3D", "range": "medium", "cover": "half"}
    legends = {"skill": "Attacker", "dodge": "Target", "range": "The shot"}

    skill = die_code("Skill", required="5D+1")
    attacker = choice("Weapon's scale", Scale)
    fire_control = die_code("Fire control")

    dodge = die_code("Dodge or piloting")
    length = number("or length, metres", 0, MOST_METRES)
    target = choice("Scale", Scale)
    manoeuvrability = die_code("Manoeuvrability")
    profile = Flag("From front or rear")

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
