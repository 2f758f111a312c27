"""A Top Secret shot."""

from catalog.stats.ranges import Band
from catalog.stats.value import Value
from combat.calculators.calculator import Answer, Calculator, itemised
from combat.calculators.fields import choice, whole
from combat.calculators.other_games import percentile, top_secret
from combat.calculators.other_games.top_secret import TopSecretShot
from combat.calculators.shots import ShotForm, past_rate, percent_if_known, roll_table
from combat.charts import columns
from combat.rules.distributions import percent

NO_CHART = (
    "The injury chart is not known here: read a hit's points from yours. Two known results are 5 and 12."
)


class TopSecretForm(ShotForm):
    example = {"offense": "65", "range": "medium", "shots": "3", "modifier": "-25"}
    legends = {"offense": "Shooter", "life_level": "Target", "pwv": "Weapon: an M16, until changed"}
    wide = ("injury",)

    offense = whole("Offense", 0, 300, required=65)
    range = choice("Range", Band, blank="No modifier")
    shots = whole("Shots", 1, 20)
    fired = whole("Shots since a rest", 0, 100)
    modifier = whole("Other modifier", -300, 300)

    life_level = whole("Life Level", 1, 300)
    injury = whole("Points a hit, from your injury chart", 1, 300)

    pwv = whole("PWV", -300, 300)
    rate = whole("Rate", 1, 20)
    recoil = whole("Each further shot", -100, 0)
    point_blank = whole("Point-blank", -500, 500)
    short = whole("Short", -500, 500)
    medium = whole("Medium", -500, 500)
    long = whole("Long", -500, 500)

    def blanks(self) -> tuple[Value, ...]:
        return (TopSecretShot(offense=0),)

    def shot(self) -> TopSecretShot:
        return TopSecretShot(**self.given())


def answer(form: TopSecretForm) -> Answer:
    shot, dice = form.shot(), form.dice()
    needs, hits = top_secret.needs(shot), top_secret.hits(shot)
    chances = [percentile.chance(number) for number in needs]
    hit, drop = top_secret.chance_to_hit(shot), top_secret.chance_to_drop(shot)
    counts = [(str(count), hits.between(count, count)) for count in range(shot.shots + 1)]
    return Answer(
        {"needs": needs, "chances": chances, "chance": hit, "chance_to_drop": drop},
        [(needs[0], "or less on d100"), (percent(hit), "to hit"), (percent_if_known(drop), "to drop")],
        itemised(f"Offense {shot.offense}", top_secret.modifiers(shot)),
        story=top_secret.shoot(shot, dice) if dice else None,
        charts=[columns("Shots that hit", counts, axis="Hits")],
        tables=[roll_table(needs, chances)],
        notes=[past_rate(shot.shots, shot.rate), NO_CHART],
    )


CALCULATOR = Calculator(
    "top-secret", "Top Secret", "Percentile shots, each harder for the recoil.", TopSecretForm, answer
)
