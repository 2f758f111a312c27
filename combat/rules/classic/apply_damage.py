"""Damage against resistance: the two rolls, and the words for what came of them."""

from collections.abc import Sequence

from catalog.stats.die_codes import NO_DICE
from catalog.stats.value import Value
from combat.rules.character_points import may_spend
from combat.rules.classic.character_points import resist_with_points
from combat.rules.classic.damage_tracks import NO_EFFECT, DamageRoll, Kind, Result, Track
from combat.rules.classic.scaling import Chart, scaled
from combat.rules.combatant import scale_of
from combat.rules.dice import Purpose
from combat.rules.force import absorbing
from combat.rules.health import Tone
from combat.rules.log_lines import Line, Outcome, Part, Private, Who, fall
from combat.rules.pools import Pool, PoolRoll
from combat.rules.scene import Scene
from combat.rules.shown_rolls import DAMAGE, ShownRoll, shown_roll

ABSORBED = Result(NO_EFFECT.rank, "absorbed")


class HitResult(Value, frozen=True):
    result: Result
    dice: str
    rolls: tuple[ShownRoll, ...] = ()


def damage_pool(track: Track, hit: DamageRoll, points: int = 0) -> Pool | None:
    """None where the hit can do it no harm."""
    if track.immunity(hit):
        return None
    return scaled(hit.code, Chart.DAMAGE, hit.scale, scale_of(track.who), track.rules, points)


def resist_pool(track: Track, hit: DamageRoll, points: int = 0) -> Pool | None:
    """None where it cannot resist. Only a character has Character Points to spend on it."""
    points = points if track.who.is_character else 0
    return scaled(track.resistance(hit), Chart.RESIST, hit.scale, scale_of(track.who), track.rules, points)


def roll_damage(
    scene: Scene,
    pool: Pool,
    hit: DamageRoll,
    label: str,
    tables: bool = True,
    shown: list[ShownRoll] | None = None,
) -> tuple[int, str]:
    """The total, and its dice for the log. Dice typed for an attack's damage are not used unless `tables`.
    The roll is added to `shown`."""
    rolled = scene.throw(pool, label, Purpose.DAMAGE if tables else Purpose.TABLE)
    if shown is not None and not scene.quiet:
        shown.append(shown_roll(DAMAGE, rolled, bonus=hit.bonus))
    bonus = f", {hit.bonus:+}" if hit.bonus else ""
    return max(0, rolled.total + hit.bonus), f"Damage {scene.shown(rolled)}{bonus}"


def resist(scene: Scene, track: Track, hit: DamageRoll, damage: int, points: int = 0) -> HitResult:
    if hit.absorbable and absorbing.absorbs(scene, track.who, damage):
        return HitResult(ABSORBED, "Absorbed")
    who, pool = scene.get(track.who.id), resist_pool(track, hit, points)
    resisted, dice, rolled = 0, "It cannot resist", None
    if pool:
        rolled = scene.throw(pool, f"{who.name} resists {damage}", Purpose.RESIST)
        if pool.points:
            scene.put(who.spending_points(pool.points))
        if may_spend(scene, who.id):
            rolled = resist_with_points(scene, who.id, rolled, damage, lambda by: track.struck(by, hit)[1])
        resisted, dice = rolled.total, f"Resists {scene.shown(rolled)}"
    result = type(track)(scene.get(who.id), track.rules).suffer(scene, damage - resisted, hit)
    if scene.quiet:
        return HitResult(result, "")
    dice = " · ".join(filter(None, (dice, _margin(track, damage - resisted), result.dice)))
    return HitResult(result, dice, (shown_roll("Resists", rolled, who.id),) if rolled else ())


def _margin(before: Track, margin: int) -> str:
    """Earlier harm is named, since it is why a result may be worse than the chart's."""
    if margin < 0:
        return ""
    health = before.health()
    return f"Margin {margin}" + ("" if health.tone is Tone.GOOD else f", already {health.word.lower()}")


def outcome(scene: Scene, victim: str, results: Sequence[Result]) -> Part:
    """Anyone can see that someone has fallen. Lesser harm is as private as the victim's health."""
    worst = max(results, default=NO_EFFECT)
    who = scene.get(victim)
    if scene.rule_set.is_down(who) and worst.word == scene.rule_set.health(who).word.lower():
        return fall(worst.word, ": ")
    harm = "; ".join(dict.fromkeys(str(each) for each in results if each.rank))
    if not harm:
        return Private(f": {worst}", victim)
    return Outcome(": ", harm, Tone.BAD if scene.rule_set.is_down(who) else Tone.WARN, victim)


def unseen(victim: str, results: Sequence[Result], said: Part) -> tuple[Part, ...]:
    """All that players learn of a hidden attacker."""
    return (Who(victim), " is hit", said) if any(result.rank for result in results) else ()


def land(
    scene: Scene,
    track: Track,
    hit: DamageRoll,
    damage: int,
    how: str,
    dice: str,
    points: int = 0,
    shown: Sequence[ShownRoll] = (),
) -> None:
    """A hit with a line of its own, before those of whatever it sets off. `shown` is its damage roll."""
    victim, place = track.who.id, len(scene.lines)
    landed = resist(scene, track, hit, damage, points)
    said = outcome(scene, victim, [landed.result])
    scene.lines.insert(
        place, Line((Who(victim), how, said), f"{dice} · {landed.dice}", rolls=(*shown, *landed.rolls))
    )


def land_margin(
    scene: Scene, track: Track, margin: int, resisted: PoolRoll | None, stun: bool, how: str
) -> bool:
    """A hero's Character Points go on the roll that was beaten."""
    victim, place = track.who.id, len(scene.lines)
    hit = DamageRoll(code=NO_DICE, kind=Kind.STUN if stun else Kind.PHYSICAL, direct=True)
    if resisted and may_spend(scene, victim):
        beaten = resisted.total + margin
        margin = (
            beaten
            - resist_with_points(scene, victim, resisted, beaten, lambda by: track.struck(by, hit)[1]).total
        )
    result = type(track)(scene.get(victim), track.rules).suffer(scene, margin, hit)
    dice = " · ".join(filter(None, (_margin(track, margin), result.dice)))
    scene.lines.insert(place, Line((Who(victim), how, outcome(scene, victim, [result])), dice))
    return result.rank > NO_EFFECT.rank
