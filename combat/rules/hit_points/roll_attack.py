"""Rolls an attack under the hit-point rules, and words what came of it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from catalog.stats.value import Value
from combat.rules.attack import MOST_POINTS_ON_A_D20, Engagement
from combat.rules.character_points import POINT, Spender, may_spend, shot_title
from combat.rules.combatant import Combatant
from combat.rules.crews import is_all_out
from combat.rules.dice import Dice, Purpose, Rolled
from combat.rules.effects import fixed_defence
from combat.rules.force import bolts
from combat.rules.health import Tone
from combat.rules.hit_points.aim import Aim
from combat.rules.hit_points.apply_damage import changes, land
from combat.rules.hit_points.character_points import on_d20
from combat.rules.hit_points.damage import D100, DamageRoll
from combat.rules.hit_points.damage_dice import critical_multiplier
from combat.rules.hit_points.to_hit import D20, NATURAL
from combat.rules.hit_points.wards import Wards
from combat.rules.log_lines import Line, Outcome, Part, Private, Who, how_often, which_shot
from combat.rules.scene import Scene
from combat.rules.shown_rolls import DAMAGE, HIT, MISS, TO_HIT, ShownRoll, shown_roll
from combat.rules.tractors_and_cables import take_hold

# More shots than this are folded away in the log.
SHOTS_IN_VIEW = 3


class D20Roll(Value, frozen=True):
    face: int
    bought: int = 0

    def __str__(self) -> str:
        return f"{self.face} + {self.bought} (Character Point)" if self.bought else str(self.face)

    def shown(self, attacker: str, aimed: Aim) -> ShownRoll:
        bought = (self.bought,) if self.bought else ()
        roll = ShownRoll(TO_HIT, self.face + self.bought, attacker, (self.face,), (), bought, sides=D20.sides)
        return roll.against(
            aimed.to_hit.needs, False, HIT if aimed.to_hit.hits(self.face, self.bought) else MISS
        )


class TargetPlan(Value, frozen=True):
    """Someone in the line of fire: what it takes to hit them, and what a hit does."""

    who: str
    aim: Aim
    blow: DamageRoll


@dataclass
class VictimResult:
    """What one victim takes from one attack."""

    before: Combatant
    aim: Aim
    blow: DamageRoll
    damage: int = 0
    shots: list[tuple[D20Roll, str | None]] = field(default_factory=list)  # with the damage dice of a hit
    rolls: list[ShownRoll] = field(default_factory=list)
    parried: int = 0

    @property
    def hits(self) -> int:
        return sum(dice is not None for _, dice in self.shots)


def roll_to_hit(scene: Scene, engagement: Engagement, aimed: Aim) -> Iterator[D20Roll]:
    """Rolls each shot as it is wanted, so that real dice go in the table's order: a d20, then its damage."""
    faces: list[int] = []

    def roll_up_to(last: int) -> None:
        for number in range(len(faces) + 1, last + 1):
            which = f"Shot {number} of {engagement.shots}" if engagement.shots > 1 else "To hit"
            faces.append(scene.dice.roll(D20, f"{which}: needs {aimed.to_hit.needs}", Purpose.HIT).total)

    def roll_point(dice: Dice) -> Rolled:
        if dice is scene.dice:
            roll_up_to(engagement.shots)  # a d20 that was typed ahead must not be taken for the point's die
        return dice.roll(scene.rules.to_hit.character_point, POINT, Purpose.HIT)

    attacker = engagement.attacker.id
    for number in range(1, engagement.shots + 1):
        roll_up_to(number)
        face, bought = faces[number - 1], []
        if number == 1 and engagement.attack.attack_points > 0:
            bought.append(roll_point(scene.dice).total)
            scene.put(scene.get(attacker).spending_points(MOST_POINTS_ON_A_D20))
        if may_spend(scene, attacker):
            title = shot_title(number, engagement.shots)
            bought = on_d20(
                Spender(scene, attacker, Purpose.HIT), aimed.to_hit, face, bought, roll_point, title
            )
        yield D20Roll(face, sum(bought))


def roll_damage(
    scene: Scene, blow: DamageRoll, label: str, critical: bool = False, shown: list[ShownRoll] | None = None
) -> tuple[int, str]:
    """The damage before armour, and its dice for the log. The rolls are added to `shown`."""
    shown = None if scene.quiet else shown
    times = critical_multiplier(scene) if critical else 1
    if blow.chip_chance is not None:
        chip = scene.dice.roll(D100, f"{label}: {blow.chip_chance} or less", Purpose.DAMAGE)
        rolled, extra, dice = blow.roll.plus, 0, f"d100: {chip.total}"
        if shown is not None:
            shown.append(shown_roll("To chip", chip))
        if blow.fails_to_chip(chip.total):
            return 0, f"{dice}, no harm"
    else:
        main = scene.dice.roll(blow.roll, label, Purpose.DAMAGE)
        rolled, extra, dice = main.total, 0, scene.shown(main)
        more = None
        if blow.extra:
            more = scene.dice.roll(blow.extra_roll, f"{label}, further dice", Purpose.DAMAGE)
            extra, dice = more.total, f"{dice}, {'plus' if blow.extra.in_pips > 0 else 'less'} {more}"
        if shown is not None:
            shown.append(shown_damage(blow, main, more, times))
    dice += f", bonus {blow.bonus:+}" if blow.bonus else ""
    dice += f", \N{MULTIPLICATION SIGN}{blow.multiplier}" if blow.multiplier != 1 else ""
    dice += f", critical \N{MULTIPLICATION SIGN}{times}" if times != 1 else ""
    return blow.damage(rolled, extra) * times, dice


def shown_damage(blow: DamageRoll, main: Rolled, more: Rolled | None = None, times: int = 1) -> ShownRoll:
    """Further dice are drawn with the rest where they add faces, and otherwise count as a number."""
    further = 0 if more is None else more.total
    faces = more.faces if more and main.faces and blow.extra.in_pips > 0 else ()
    bonus = blow.bonus + (further if blow.extra.in_pips > 0 else -further) - sum(faces)
    roll, factor = shown_roll(DAMAGE, main, bonus=bonus), blow.multiplier * times
    extra = f"{roll.extra} \N{MULTIPLICATION SIGN}{factor}".strip() if factor != 1 else roll.extra
    return replace(
        roll, total=blow.damage(main.total, further) * times, plain=roll.plain + faces, extra=extra
    )


def dealt_by(attacker: Combatant, shown: list[ShownRoll]) -> tuple[ShownRoll, ...]:
    return tuple([replace(roll, who=attacker.id) for roll in shown])


def shoot(scene: Scene, engagement: Engagement, marks: list[TargetPlan]) -> None:
    tallies = [VictimResult(scene.get(mark.who), mark.aim, mark.blow) for mark in marks]
    headline = len(scene.lines)
    for shot in roll_to_hit(scene, engagement, tallies[0].aim):
        _fire(scene, engagement, shot, tallies)
    if not scene.quiet:
        scene.lines[headline:headline] = [_report(scene, engagement, tally) for tally in tallies]
    if engagement.arm.is_hold and tallies[0].hits:
        take_hold(scene, engagement)


def _fire(scene: Scene, engagement: Engagement, shot: D20Roll, tallies: list[VictimResult]) -> None:
    """A spread has one d20 and one damage roll for all whom it catches."""
    rolls: dict[DamageRoll, tuple[int, str]] = {}
    shown: dict[DamageRoll, list[ShownRoll]] = {}
    which = which_shot(len(tallies[0].shots) + 1, engagement.shots)
    for tally in tallies:
        if not scene.quiet:
            tally.rolls.append(shot.shown(engagement.attacker.id, tally.aim))
        if not tally.aim.to_hit.hits(shot.face, shot.bought):
            tally.shots.append((shot, None))
            if _is_parried(scene, engagement, scene.get(tally.before.id)):
                tally.parried += 1
                bolts.catch(scene, engagement, tally.before.id, most=scene.rules.force.bolts_a_round)
        elif engagement.arm.is_hold or not tally.blow:
            tally.shots.append((shot, ""))
        else:
            if tally.blow not in rolls:
                made = shown[tally.blow] = []
                rolls[tally.blow] = roll_damage(
                    scene, tally.blow, f"{shot} hits. Damage{which}", shot.face == NATURAL, made
                )
            if not scene.quiet:
                tally.rolls += dealt_by(engagement.attacker, shown[tally.blow])
            damage, dice = rolls[tally.blow]
            points = scene.get(tally.before.id).character_points_spent
            counted = land(scene, tally.before.id, tally.blow, damage, engagement.situation.facing)
            is_armour = not Wards.of(tally.before, tally.blow, scene.rules)
            by = (
                " by armour"
                if is_armour and scene.get(tally.before.id).character_points_spent == points
                else ""
            )
            tally.damage += counted
            tally.shots.append((shot, dice if counted == damage else f"{dice}, cut to {counted}{by}"))


def _is_parried(scene: Scene, engagement: Engagement, victim: Combatant) -> bool:
    if not bolts.can_parry(victim, engagement.arm):
        return False
    return not (fixed_defence(victim.effects) or is_all_out(scene, victim) or scene.rule_set.is_down(victim))


def _amount(victim: Combatant, damage: int, stun: bool, lead: str) -> Part:
    amount = f"{damage}{' stun' if stun else ''}"
    return Outcome(lead, amount, Tone.WARN, victim.id) if damage else Private(lead + amount, victim.id)


def harm_done(scene: Scene, before: Combatant, damage: int, stun: bool, lead: str) -> tuple[Part, ...]:
    return _amount(before, damage, stun, lead), Private(changes(before, scene.get(before.id), scene.rules))


def _unseen(before: Combatant, damage: int, stun: bool) -> tuple[Part, ...]:
    """All that players learn of a hidden attacker."""
    return (Who(before.id), " is hit", _amount(before, damage, stun, " for ")) if damage else ()


def _report(scene: Scene, engagement: Engagement, tally: VictimResult) -> Line:
    attacker, victim, hits = engagement.attacker.id, tally.before.id, tally.hits
    parts = bolts.miss_parts(attacker, victim, tally.parried)
    if hits:
        parts = (Who(attacker), " hits ", Who(victim), how_often(hits) + bolts.also_parried(tally.parried))
    if hits and not engagement.arm.is_hold:
        parts += harm_done(scene, tally.before, tally.damage, tally.blow.stun, " for ")
    needed = f"needed {tally.aim.to_hit.needs}"
    details = [f"{engagement.arm.name}: {' · '.join(tally.aim.working)}"]
    if len(tally.shots) > SHOTS_IN_VIEW:
        summary = f"{engagement.arm.name}: {hits} of {len(tally.shots)} hit, {needed}"
        for number, (shot, dice) in enumerate(tally.shots, 1):
            details.append(
                f"{number}. d20 {shot}, {'miss' if dice is None else 'hit'}" + (f" · {dice}" if dice else "")
            )
    else:
        faces = ", ".join(str(shot) for shot, _ in tally.shots)
        summary = " · ".join([f"d20 {faces}, {needed}", *(dice for _, dice in tally.shots if dice)])
    unseen = _unseen(tally.before, tally.damage, tally.blow.stun)
    return Line(parts, summary, tuple(details), unseen, rolls=tuple(tally.rolls))
