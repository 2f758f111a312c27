"""Aiming at a wing under the hit-point rules, where the d20 decides the hit and the wing's table the rest."""

from collections.abc import Iterator

import numpy as np

from combat.rules.attack import Engagement
from combat.rules.classic.aim_protocol import Shot
from combat.rules.distributions import Distribution
from combat.rules.hit_points.aim import aim
from combat.rules.hit_points.preview import chance_to_hit
from combat.rules.hit_points.roll_attack import roll_to_hit
from combat.rules.scene import Scene


class D20Aim:
    def __init__(self, scene: Scene, engagement: Engagement) -> None:
        self.scene, self.engagement = scene, engagement
        self.aimed = aim(scene, engagement, engagement.target)
        self.figure = f"{self.aimed.to_hit.needs}+", "on the d20"
        self.working = list(self.aimed.working)
        self.warnings: list[str] = []

    def hits(self) -> Distribution:
        bought = self.scene.rules.to_hit.character_point if self.engagement.attack.attack_points else None
        chances = chance_to_hit(self.aimed.to_hit, bought), self.aimed.to_hit.chance
        first, later = (Distribution(0, np.array([1 - chance, chance])) for chance in chances)
        return first + later.times(self.engagement.shots - 1)

    def fire(self) -> Iterator[Shot]:
        to_hit, target = self.aimed.to_hit, self.engagement.target.id
        for shot in roll_to_hit(self.scene, self.engagement, self.aimed):
            hits = (target,) if to_hit.hits(shot.face, shot.bought) else ()
            shown = shot.shown(self.engagement.attacker.id, self.aimed)
            yield Shot(hits, f"d20 {shot}, needed {to_hit.needs}", rolls={target: (shown,)})
