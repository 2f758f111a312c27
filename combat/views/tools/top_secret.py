"""A Top Secret shot."""

from combat.charts import columns
from combat.forms.tools.top_secret import TopSecretForm
from combat.rules.distributions import percent
from combat.rules.other_games import percentile, top_secret
from combat.views.tools.shots import past_rate, percent_if_known, roll_table
from combat.views.tools.tool import Answer, Tool, itemised

NO_CHART = (
    "The injury chart is not known here: read a hit's points from yours. Two known results are 5 and 12."
)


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


TOOL = Tool(
    "top-secret", "Top Secret", "Percentile shots, each harder for the recoil.", TopSecretForm, answer
)
