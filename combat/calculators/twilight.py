"""A Twilight: 2000 shot."""

from catalog.stats.value import Value
from combat.calculators.calculator import Answer, Calculator
from combat.calculators.fields import TickField, choice, number, small_roll, whole
from combat.calculators.other_games import percentile, twilight
from combat.calculators.other_games.twilight import TwilightLocation, TwilightShot
from combat.calculators.shots import ShotForm, past_rate, percent_if_known, roll_table
from combat.charts import distribution
from combat.rules.distributions import percent

NO_LOCATIONS = "The hit location chart is not known here, so every hit lands where the form says."
NO_DAMAGE = "Damage past close range is not known here. Give it from your book to see the chance to drop."


class TwilightForm(ShotForm):
    example = {"skill": "74", "distance": "50", "aimed": "1"}
    legends = {"skill": "Shooter", "location": "Target", "rng": "Weapon: an M16A1, until changed"}
    wide = ("far_damage",)

    skill = whole("Combat Rifleman", 0, 200, required=74)
    distance = number("Metres", 0, 10_000)
    shots = whole("Shots", 1, 10)
    aimed = TickField("Aimed for a turn")
    called = TickField("Called location")

    location = choice("Hits land on", TwilightLocation)
    strength = whole("STR", 1, 30)
    constitution = whole("CON", 1, 30)
    stature = whole("STA", 1, 30)

    rng = whole("Rng", 1, 2500)
    rof = whole("ROF", 1, 10)
    dam = whole("Dam", 0, 50)
    sniper = TickField("Sniper weapon")
    far_damage = small_roll("Damage past close range, from your book")

    def blanks(self) -> tuple[Value, ...]:
        return (TwilightShot(skill=0),)

    def check_together(self) -> None:
        shot = self.shot()
        if shot.distance > shot.reach:
            self.add_error(
                "distance", f"The rules past long range are not known. Write {shot.reach} or less."
            )
        if shot.called and not shot.aimed:
            self.add_error("called", "Only an aimed shot can call its location. Tick “Aimed” too.")

    def shot(self) -> TwilightShot:
        return TwilightShot(**self.given())


def answer(form: TwilightForm) -> Answer:
    shot, dice = form.shot(), form.dice()
    needs, band, capacity = twilight.needs(shot), twilight.range_of(shot), twilight.capacity(shot)
    hit, drop, total = (
        twilight.chance_to_hit(shot),
        twilight.chance_to_drop(shot),
        twilight.total_damage(shot),
    )
    working = [
        f"{band.percent}% of skill at {band.name} range: base hit {twilight.base_hit(shot)}",
        "doubled for aiming" if shot.aimed else "",
        "halved for the called location" if shot.called and not shot.sniper else "",
        f"damage {twilight.damage(shot) or 'not known'} against hit capacity {capacity}",
    ]
    mark = f"capacity {capacity}"
    return Answer(
        {"needs": needs[0], "each_needs": needs, "chance": hit, "capacity": capacity, "chance_to_drop": drop},
        [(needs[0], "or less on d100"), (percent(hit), "to hit"), (percent_if_known(drop), "to drop")],
        " · ".join(filter(None, working)),
        story=twilight.shoot(shot, dice) if dice else None,
        charts=[] if total is None else [distribution(total, mark=capacity, mark_label=mark)],
        tables=[roll_table(needs, [percentile.chance(number) for number in needs])],
        notes=[past_rate(shot.shots, shot.rof), NO_DAMAGE if total is None else "", NO_LOCATIONS],
    )


CALCULATOR = Calculator(
    "twilight-2000", "Twilight: 2000", "Aimed and called shots against hit capacity.", TwilightForm, answer
)
