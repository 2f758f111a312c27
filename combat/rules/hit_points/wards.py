"""What conditions take off a hit on a character: absorbing it, a shield, and resisting stun."""

import numpy as np
from msgspec.structs import replace

from catalog.stats.house_rules import HouseRules
from catalog.stats.value import Value
from combat.rules.combatant import Combatant
from combat.rules.distributions import Distribution
from combat.rules.effects import resists_stun
from combat.rules.force import absorbing
from combat.rules.hit_points.characters import Body
from combat.rules.hit_points.damage import DamageRoll
from combat.rules.pools import Pool
from combat.rules.scene import Scene


class Wards(Value, frozen=True):
    control: Pool | None = None  # absorbs the hit
    damage_off: int = 0
    resists_stun: bool = False

    @classmethod
    def of(cls, who: Combatant, blow: DamageRoll, rules: HouseRules) -> "Wards":
        if not (who.conditions and who.is_character):
            return cls()
        control = absorbing.control_pool(who, rules) if blow.absorbable else None
        return cls(control, sum(effect.damage_off for effect in who.effects), blow.stun and resists_stun(who))

    def __bool__(self) -> bool:
        return bool(self.control or self.damage_off or self.resists_stun)

    def left_of(self, damage: Distribution, rules: HouseRules) -> Distribution:
        if self.control:
            through = absorbing.getting_through(damage, self.control, rules)
            absorbed = float(damage.chances.sum() - through.chances.sum())
            damage = Distribution.mixed([(1.0, through), (absorbed, Distribution.certain(0))])
        return damage.map(lambda totals: np.maximum(totals - self.damage_off, 0))

    def notes(self) -> list[str]:
        said = {
            f"unless Control {self.control} absorbs it": self.control,
            f"{self.damage_off} off each hit": self.damage_off,
            "stun is resisted": self.resists_stun,
        }
        return [text for text, applies in said.items() if applies]


def past_wards(scene: Scene, who: Combatant, blow: DamageRoll, damage: int) -> int:
    if blow.absorbable and damage and absorbing.absorbs(scene, who, damage):
        return 0
    return max(0, damage - Wards.of(who, blow, scene.rules).damage_off)


def struck(who: Combatant, body: Body, blow: DamageRoll, damage: int) -> tuple[Body, int]:
    """Resisted stun is ignored, unless it would knock out. It then leaves them one point short of that."""
    after, counted = body.struck(blow, damage)
    if not (blow.stun and resists_stun(who)) or body.is_down:
        return after, counted
    if not after.is_down:
        return body, 0
    return body.with_harm(replace(body.harm, stun=body.hp - 1)), max(1, body.hp - 1 - body.harm.stun)
