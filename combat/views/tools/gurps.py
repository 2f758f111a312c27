"""A GURPS shot, in any of four editions."""

from collections.abc import Iterator

from combat.charts import bars
from combat.forms.tools.gurps import GurpsForm
from combat.rules.distributions import percent
from combat.rules.other_games.gurps import injury, to_hit
from combat.rules.other_games.gurps.shot import Edition, Shot
from combat.views.tools.shots import past_rate, percent_if_known, roll_table
from combat.views.tools.tool import Answer, Tool, itemised


def _notes(shot: Shot) -> Iterator[str]:
    yield past_rate(shot.shots, shot.rate)
    if not injury.is_known(shot):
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
    attempts, hit, odds = to_hit.attempts(shot), to_hit.chance_to_hit(shot), injury.chances(shot)
    needs = [attempt.needs for attempt in attempts]
    chances = [to_hit.success_chance(number) for number in needs]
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
        itemised(f"Skill {shot.skill}", to_hit.modifiers(shot)),
        story=injury.shoot(shot, dice) if dice else None,
        charts=[bars("The target", [(fate, "Not known" if p is None else p) for fate, p in fates.items()])],
        tables=[roll_table(needs, chances)],
        notes=list(_notes(shot)),
    )


TOOL = Tool(
    "gurps",
    "GURPS",
    "Four editions: snap shots, bursts, locations, blow-through and death rolls.",
    GurpsForm,
    answer,
)
