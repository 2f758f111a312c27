"""A Twilight: 2000 shot."""

from combat.charts import distribution
from combat.forms.tools.twilight import TwilightForm
from combat.rules.distributions import percent
from combat.rules.other_games import percentile, twilight
from combat.views.tools.shots import past_rate, percent_if_known, roll_table
from combat.views.tools.tool import Answer, Tool

NO_LOCATIONS = "The hit location chart is not known here, so every hit lands where the form says."
NO_DAMAGE = "Damage past close range is not known here. Give it from your book to see the chance to drop."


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


TOOL = Tool(
    "twilight-2000", "Twilight: 2000", "Aimed and called shots against hit capacity.", TwilightForm, answer
)
