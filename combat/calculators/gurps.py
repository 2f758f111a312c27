"""A GURPS shot, in any of four editions."""

from collections.abc import Iterator

from msgspec.structs import replace

from catalog.stats.value import Value
from combat.calculators.calculator import Answer, Calculator, itemised
from combat.calculators.fields import Mode, choice, number, small_roll, whole
from combat.calculators.other_games import gurps
from combat.calculators.other_games.gurps import (
    FARTHEST,
    MOST_SHOTS,
    RIFLES,
    SUCCESS_ROLL,
    Edition,
    GurpsLocation,
    GurpsShot,
    Rifle,
)
from combat.calculators.shots import ShotForm, past_rate, percent_if_known, roll_table
from combat.charts import bars
from combat.rules.distributions import percent

RIFLE_FIELDS = Rifle.__struct_fields__


class GurpsForm(ShotForm):
    example = {"edition": "3e", "skill": "12", "distance": "50", "aim": "1", "shots": "3"}
    legends = {"edition": "Shooter", "ht": "Target", "damage": "Weapon: the edition's rifle, until changed"}

    edition = choice("Edition", Edition, required=True)
    skill = whole("Guns skill", 0, 40, required=12)
    distance = number("Yards", 0, FARTHEST)
    aim = whole("Seconds aiming", 0, 60)
    shots = whole("Shots", 1, MOST_SHOTS)
    mode = choice("Fire", Mode)
    location = choice("Aimed at", GurpsLocation)
    roll = whole("Own 3d6", SUCCESS_ROLL.lowest, SUCCESS_ROLL.highest)

    ht = whole("HT", 3, 30)
    hp = whole("HP, if not HT", 1, 50)
    dr = whole("DR", 0, 100)
    multiplier = whole("Own wounding ×", 1, 10)
    snap_location = choice("Snap shots land on", GurpsLocation)

    damage = small_roll("Damage")
    semi_rate = whole("RoF, single", 1, MOST_SHOTS)
    auto_rate = whole("RoF, automatic", 1, MOST_SHOTS)
    increment = whole("Increment", 1, 1000)
    accuracy = whole("Acc", 0, 30)
    snap_shot = whole("SS", 0, 30)
    recoil = whole("Rcl, without sign", 1, 10)
    half_damage = whole("½D, yards", 1, 10_000)

    def fit_fields(self) -> None:
        """Keeps only the fields that the edition uses."""
        edition = next((known for known in Edition if known == self.data.get("edition")), Edition.FOURTH)
        self.rifle = RIFLES[edition]
        for name in RIFLE_FIELDS:
            if getattr(self.rifle, name) is None:
                del self.fields[name]
        if edition is not Edition.SECOND:
            del self.fields["snap_location"]

    def blanks(self) -> tuple[Value, ...]:
        return self.rifle, GurpsShot(edition=Edition.FOURTH, rifle=self.rifle, skill=0)

    def shot(self) -> GurpsShot:
        rifle = replace(
            self.rifle, **{name: value for name, value in self.given().items() if name in RIFLE_FIELDS}
        )
        automatic = self.cleaned_data["mode"] is Mode.AUTO
        return GurpsShot(**self.given("mode", *RIFLE_FIELDS), rifle=rifle, automatic=automatic)


def _notes(shot: GurpsShot) -> Iterator[str]:
    yield past_rate(shot.shots, shot.rate)
    if not gurps.is_known(shot):
        yield "This edition's wounding there is not known. Give the multiplier from your book."
    if shot.edition is Edition.SECOND:
        yield "Only an aimed shot picks its location. The 2d6 table for snap shots is not known here."
        yield "The target is out at 0 HP. This edition's rules for dying are not known here."
    if shot.edition.is_third and shot.automatic:
        yield (
            "Each roll is a group of four rounds. The source confirms the hits only for margins of "
            "−2, 1, 2 and 3; the rest of that table is our reading."
        )
    yield "The target makes no defence roll."


def answer(form: GurpsForm) -> Answer:
    shot, dice = form.shot(), form.dice()
    attempts, hit, odds = gurps.attempts(shot), gurps.chance_to_hit(shot), gurps.chances(shot)
    needs = [attempt.needs for attempt in attempts]
    chances = [gurps.success_chance(number) for number in needs]
    down, dead = (odds.down, odds.dead) if odds else (None, None)
    data = {"needs": needs, "chances": chances, "chance": hit, "chance_to_drop": down, "chance_to_kill": dead}
    figures = [(needs[0], "or less on 3d6"), (percent(hit), "to hit"), (percent_if_known(down), "to drop")]
    if shot.roll:
        data["hits"] = hits = sum(attempt.hits(shot.roll) for attempt in attempts)
        figures.append((hits, f"hit on {shot.roll}"))
    fates = {"Hit": hit, "Down or dead": down, "Dead": dead}
    return Answer(
        data,
        figures,
        itemised(f"Skill {shot.skill}", gurps.modifiers(shot)),
        story=gurps.shoot(shot, dice) if dice else None,
        charts=[bars("The target", [(fate, "Not known" if p is None else p) for fate, p in fates.items()])],
        tables=[roll_table(needs, chances)],
        notes=list(_notes(shot)),
    )


CALCULATOR = Calculator(
    "gurps",
    "GURPS",
    "Four editions: snap shots, bursts, locations, blow-through and death rolls.",
    GurpsForm,
    answer,
)
