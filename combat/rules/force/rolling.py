"""Rolls for a power, and says what came of it."""

from msgspec.structs import replace

from catalog.stats.powers import PowerEffect
from combat.rules.character_points import open_to_points
from combat.rules.combatant import BegunPower, Side
from combat.rules.dice import Purpose
from combat.rules.effects import after_an_action
from combat.rules.force import dark_side, results
from combat.rules.force.attempt import Attempt, Hurdle, PlannedRoll, is_reaction
from combat.rules.force.results import Margin
from combat.rules.log_lines import Line, Part, Who, sentence, verdict
from combat.rules.pools import PoolRoll
from combat.rules.protocol import AttackScene
from combat.rules.scene import Scene
from combat.rules.shown_rolls import ShownRoll, shown_roll


def make(scene: AttackScene, attempt: Attempt) -> bool:
    """Whether the power has taken effect. The first roll that fails ends it, and it can be tried again."""
    who, power, place = attempt.user.id, attempt.use.power, len(scene.lines)
    scene.put(attempt.user if is_reaction(power) else replace(attempt.user, begun=None))
    margins = {target.id: Margin(0) for target in attempt.targets} or {"": Margin(0)}
    dice: list[str] = []
    shown: list[ShownRoll] = []
    for roll in attempt.rolls:
        margins = _roll(
            scene, attempt, roll, [it for it in roll.hurdles if it.target in margins], dice, shown
        )
        if not margins:
            break
    details = tuple(" · ".join(roll.working) for roll in attempt.rolls)
    scene.lines.insert(place, Line(_said(attempt, margins), " · ".join(dice), details, rolls=tuple(shown)))
    if attempt.rolls:
        scene.put(after_an_action(scene.get(who)))
    if margins and attempt.is_whole:
        results.apply(scene, attempt, margins)
    elif margins:
        scene.put(replace(scene.get(who), begun=BegunPower(power.name, attempt.rolled + len(attempt.rolls))))
    if not attempt.rolled:
        dark_side.gain(scene, who, power.dark_side_points)
    return bool(margins) and attempt.is_whole


def _roll(
    scene: Scene,
    attempt: Attempt,
    roll: PlannedRoll,
    hurdles: list[Hurdle],
    dice: list[str],
    shown: list[ShownRoll],
) -> dict[str, Margin]:
    """Those against whom it succeeds. What was rolled is added to `dice` and `shown`."""
    user, title = attempt.user, roll.skill.label
    resisted = {hurdle.target: _resist(scene, hurdle) for hurdle in hurdles}
    needs = {
        it.target: it.number + (rolled.total if (rolled := resisted[it.target]) else 0) for it in hurdles
    }
    hardest = max(needs.values())
    made = scene.throw(roll.pool, f"{user.name}: {title}, needs {min(needs.values())}", Purpose.CHECK)
    scene.put(scene.get(user.id).spending_points(roll.pool.points))
    made = open_to_points(scene, user.id, made, Purpose.CHECK, title, needs=hardest)
    dice.append(f"{title} {made}, needed {', '.join(map(str, needs.values()))}")
    # A case may follow from a foe's wound, and a push's number from where they are.
    is_fixed = all(target.side is Side.PARTY for target in attempt.targets) and not roll.case.resisted_by
    shown.append(shown_roll(title, made, user.id).against(min(needs.values()), is_fixed))
    for hurdle in hurdles:
        if theirs := resisted[hurdle.target]:
            dice.append(f"{scene.get(hurdle.target).name}: {hurdle.resisted_by} {theirs}")
            shown.append(shown_roll(sentence(hurdle.resisted_by), theirs, hurdle.target))
    return {
        who: Margin(made.total - need, resisted[who]) for who, need in needs.items() if made.total >= need
    }


def _resist(scene: Scene, hurdle: Hurdle) -> PoolRoll | None:
    """It is a defence, so that a player who rolls real dice is not asked for a foe's."""
    if hurdle.resistance is None:
        return None
    label = f"{scene.get(hurdle.target).name} resists: {hurdle.resisted_by}"
    rolled = scene.throw(hurdle.resistance, label, Purpose.DEFENCE)
    return open_to_points(scene, hurdle.target, rolled, Purpose.DEFENCE, hurdle.resisted_by)


def _said(attempt: Attempt, margins: dict[str, Margin]) -> tuple[Part, ...]:
    user, power = Who(attempt.user.id), attempt.use.power
    if is_reaction(power):
        return user, f" is ready with {power.name}"
    parts: list[Part] = [user, f" {'uses' if attempt.is_whole else 'begins'} {power.name}"]
    for place, target in enumerate(attempt.targets if power.effect is not PowerEffect.HURL else ()):
        parts += ", " if place else " on ", Who(target.id)
    return *parts, verdict(bool(margins))
