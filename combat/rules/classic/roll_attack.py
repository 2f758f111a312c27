"""Rolls an attack whose damage is resisted, and words what came of it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from combat.rules.attack import Engagement
from combat.rules.classic.aim_protocol import Aim, Shot
from combat.rules.classic.apply_damage import HitResult, damage_pool, outcome, resist, roll_damage, unseen
from combat.rules.classic.damage_dice import TrackOf, fire_together
from combat.rules.classic.damage_tracks import DamageRoll, Result
from combat.rules.force import bolts
from combat.rules.log_lines import Line, Part, Private, Who, how_often, sentence, which_shot
from combat.rules.pools import Pool
from combat.rules.scene import Scene
from combat.rules.shown_rolls import ShownRoll
from combat.rules.tractors_and_cables import take_hold


@dataclass
class VictimResult:
    """What one victim takes from one attack."""

    victim: str
    hits: int = 0
    shots: list[HitResult | None] = field(default_factory=list)  # None did no harm

    @property
    def results(self) -> list[Result]:
        return [landed.result for landed in self.shots if landed]


class DamageApplier:
    """Lands an attack's hits. Character Points go on the first rolls for damage and to resist."""

    def __init__(self, scene: Scene, engagement: Engagement, track_of: TrackOf) -> None:
        self.scene, self.engagement, self.track_of = scene, engagement, track_of
        self.damage_points = engagement.attack.damage_points if engagement.attacker.is_character else 0
        self.resist_points = engagement.attack.resist_points
        self.rolls: dict[tuple[int, Pool], tuple[int, str]] = {}
        self.which = ""  # such as " (shot 2 of 3)"
        self.shown: dict[tuple[int, Pool], list[ShownRoll]] = {}

    def next_shot(self) -> None:
        if self.rolls:
            self.rolls, self.damage_points = {}, 0

    def land(self, victim: str, hit: DamageRoll | None, zone: int = 1) -> HitResult | None:
        """All whom one shot catches in a zone share a damage roll. None where it can do no harm."""
        scene = self.scene
        pool = hit and damage_pool(self.track_of(scene.get(victim), scene.rules), hit, self.damage_points)
        if not hit or not pool:
            return None
        if pool.points and not self.rolls:
            scene.put(scene.get(self.engagement.attacker.id).spending_points(pool.points))
        if (rolled := self.rolls.get((zone, pool))) is None:
            label = (
                f"Zone {zone} damage" if self.engagement.arm.is_explosive else f"A hit. Damage{self.which}"
            )
            shown = self.shown[zone, pool] = []
            rolled = self.rolls[zone, pool] = roll_damage(scene, pool, hit, label, shown=shown)
        damage, dice = rolled
        points = 0
        if victim == self.engagement.target.id:
            points, self.resist_points = self.resist_points, 0
        landed = resist(scene, self.track_of(scene.get(victim), scene.rules), hit, damage, points)
        if scene.quiet:
            return landed
        dealt = (replace(roll, who=self.engagement.attacker.id) for roll in self.shown[zone, pool])
        return HitResult(landed.result, f"{dice} · {landed.dice}", (*dealt, *landed.rolls))


def complication(shots: list[Shot]) -> Part:
    count = sum(shot.complication for shot in shots)
    return Private({0: "", 1: ", with a complication"}.get(count, f", with {count} complications"))


def shoot(
    scene: Scene, engagement: Engagement, sights: Aim, hit: DamageRoll | None, track_of: TrackOf
) -> None:
    holds = engagement.arm.is_hold
    victims, applier = (
        [VictimResult(victim) for victim in engagement.zones],
        DamageApplier(scene, engagement, track_of),
    )
    headline, shots = len(scene.lines), []
    working = "" if scene.quiet else f"{engagement.arm.name}: {' · '.join(sights.working)}"
    for shot in sights.fire():
        shots.append(shot)
        applier.next_shot()
        applier.which = which_shot(len(shots), engagement.shots)
        for taken in victims:
            taken.hits += (struck := taken.victim in shot.hits)
            landed = applier.land(taken.victim, hit) if struck and not holds else None
            taken.shots.append(landed)
    fire_together(scene, engagement)
    if not scene.quiet:
        scene.lines[headline:headline] = [
            _report(scene, engagement, taken, shots, working) for taken in victims
        ]
    if holds and victims[0].hits:
        take_hold(scene, engagement)


def _report(
    scene: Scene, engagement: Engagement, taken: VictimResult, shots: list[Shot], working: str
) -> Line:
    attacker, parried = engagement.attacker.id, sum(taken.victim in shot.parried for shot in shots)
    parts = bolts.miss_parts(attacker, taken.victim, parried)
    if taken.hits:
        parts = (
            Who(attacker),
            " hits ",
            Who(taken.victim),
            how_often(taken.hits) + bolts.also_parried(parried),
        )
    said = outcome(scene, taken.victim, taken.results) if taken.results else ""
    parts += (said, complication(shots))
    rolls = [
        f"{shot.dice} · {landed.dice}" if landed else shot.dice
        for shot, landed in zip(shots, taken.shots, strict=True)
    ]
    dice, details = rolls[0], [working]
    if len(shots) > 1:
        dice = f"{engagement.arm.name}: {taken.hits} of {len(shots)} hit"
        for number, (rolled, landed) in enumerate(zip(rolls, taken.shots, strict=True), 1):
            details.append(f"{number}. {rolled}" + (f" · {sentence(str(landed.result))}" if landed else ""))
    shown = tuple(_shown_rolls(taken, shots))
    return Line(parts, dice, tuple(details), unseen(taken.victim, taken.results, said), rolls=shown)


def _shown_rolls(taken: VictimResult, shots: list[Shot]) -> Iterator[ShownRoll]:
    for shot, landed in zip(shots, taken.shots, strict=True):
        yield from shot.rolls.get(taken.victim, ())
        yield from landed.rolls if landed else ()
