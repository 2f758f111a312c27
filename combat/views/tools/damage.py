"""What one hit does under the hit-point rules."""

from combat.charts import distribution
from combat.forms.tools.damage import DamageForm, dice_for
from combat.rules.distributions import percent
from combat.rules.hit_points.characters import Body
from combat.rules.hit_points.craft import Hull
from combat.rules.hit_points.damage import DamageRoll
from combat.rules.hit_points.preview import damage_dealt, endurance
from combat.views.tools.tool import Answer, Tool

CAPTIONS = {
    "damage": "damage",
    "ahp": "AHP left",
    "hp": "HP left",
    "shields": "shields left",
    "struct": "struct left",
}


def _after(blow: DamageRoll, rolled: int, target: Body | Hull) -> dict[str, int]:
    if not blow or (blow.chip_chance is not None and rolled > blow.chip_chance):
        damage = 0
    else:
        damage = blow.damage(blow.roll.plus + (rolled if blow.roll.count else 0))
    if isinstance(target, Hull):
        hull = target.struck(damage, None)
        return {"damage": damage, "shields": hull.shields, "struct": hull.struct}
    body, damage = target.struck(blow, damage)
    return {"damage": damage, "ahp": body.total_ahp, "hp": body.hp}


def answer(form: DamageForm) -> Answer:
    blow, target, rolled = form.blow(), form.target(), form.cleaned_data["rolled"]
    lasts = endurance(target, blow)
    dealt = damage_dealt([(1.0, blow if blow else DamageRoll(roll=blow.roll))], [], 1, lasts)
    drop = None if dealt is None else dealt.at_least(lasts.points)
    after = {} if rolled is None else _after(blow, rolled, target)
    figures = [(f"{points:,}", CAPTIONS[name]) for name, points in after.items()] or [
        (str(blow) if blow.chip_chance is None else str(blow.roll), "damage"),
        ("–" if drop is None else percent(drop), "to drop by one hit"),
    ]
    working = [
        f"Damage {blow}" if blow else "It cannot hurt this target",
        f"divided by {lasts.divisor} while the armour lasts" if lasts.armour and lasts.divisor > 1 else "",
        f"your own dice are {dice_for(blow)}" if dice_for(blow) else "",
    ]
    mark = f"{lasts.points:,} drops it"
    return Answer(
        after | {"chance_to_drop": drop},
        figures,
        " · ".join(filter(None, working)),
        charts=[distribution(dealt, mark=lasts.points, mark_label=mark, ceiling=lasts.overkill)]
        if dealt and blow
        else [],
    )


TOOL = Tool(
    "damage",
    "Damage",
    "One hit through armour or shields, and its chance to drop the target.",
    DamageForm,
    answer,
)
