"""A character's points: HP, stun, and the layers of armour in front of them."""

from msgspec.structs import replace

from catalog.stats.characters import CharacterSpec
from catalog.stats.gear import ArmourSpec, Layer
from catalog.stats.hit_point_conversion import max_ahp, max_hp
from catalog.stats.house_rules import HouseRules
from catalog.stats.value import Value
from combat.rules.combatant import Combatant
from combat.rules.harm import Points
from combat.rules.health import Gauge, Health, Tone
from combat.rules.hit_points.damage import DamageRoll

_OUTSIDE_IN = {layer: depth for depth, layer in enumerate(Layer)}


class Body(Value, frozen=True):
    sheet: CharacterSpec
    harm: Points
    rules: HouseRules
    most: int

    @classmethod
    def of(cls, who: Combatant, rules: HouseRules) -> "Body":
        assert isinstance(who.sheet, CharacterSpec)
        assert isinstance(who.harm, Points)
        return cls(who.sheet, who.harm, rules, max_hp(who.sheet, rules))

    @property
    def hp(self) -> int:
        return max(0, self.most - self.harm.lost)

    @property
    def is_down(self) -> bool:
        return self.harm.stun + self.harm.lost >= self.most

    def ahp(self, piece: ArmourSpec) -> int:
        return max(0, max_ahp(piece, self.rules) - self.harm.armour.get(piece.name, 0))

    @property
    def total_ahp(self) -> int:
        return sum(map(self.ahp, self.sheet.armour))

    def layers(self, blow: DamageRoll) -> dict[str, int]:
        """What each piece can absorb of this hit, outermost first."""
        layers: dict[str, int] = {}
        for piece in (
            () if blow.direct else sorted(self.sheet.armour, key=lambda piece: _OUTSIDE_IN[piece.layer])
        ):
            points = self.ahp(piece)
            if piece.layer is Layer.HELMET and not blow.whole_helmet:
                points = min(points, self.rules.damage.helmet_points - self.harm.armour.get(piece.name, 0))
            if points > 0:
                layers[piece.name] = points
        return layers

    def divisor(self, blow: DamageRoll) -> int:
        """What the damage is divided by while armour that applies has points left."""
        if blow.stun:
            return self.rules.damage.stun_divisor
        return self.rules.damage.non_energy_divisor if blow.non_energy else 1

    def struck(self, blow: DamageRoll, damage: int) -> tuple["Body", int]:
        """The body afterwards, and the damage that counted."""
        layers = self.layers(blow)
        if layers and damage:
            damage = max(1, damage // self.divisor(blow))
        if blow.stun:
            return self.with_harm(replace(self.harm, stun=self.harm.stun + damage)), damage
        armour, left = dict(self.harm.armour), damage
        for name, points in layers.items():
            if absorbed := min(points, left):
                armour[name] = armour.get(name, 0) + absorbed
                left -= absorbed
        lost = min(self.most, self.harm.lost + left)
        return self.with_harm(replace(self.harm, armour=armour, lost=lost)), damage

    def with_harm(self, harm: Points) -> "Body":
        return replace(self, harm=harm)

    def with_hp(self, hp: int) -> "Body":
        return self.with_harm(replace(self.harm, lost=self.most - max(0, min(self.most, hp))))

    def losing(self, hp: int) -> "Body":
        return self.with_hp(self.hp - hp)

    def with_ahp(self, piece: ArmourSpec, ahp: int) -> "Body":
        lost = max(0, max_ahp(piece, self.rules) - max(0, ahp))
        return self.with_harm(replace(self.harm, armour={**self.harm.armour, piece.name: lost}))

    def changes_since(self, before: "Body") -> str:
        changes = []
        if self.total_ahp != before.total_ahp:
            changes.append(
                f"armour {before.total_ahp} → {self.total_ahp}" if self.total_ahp else "armour destroyed"
            )
        if self.hp != before.hp:
            changes.append(f"HP {before.hp} → {self.hp}")
        if self.harm.stun != before.harm.stun:
            changes.append(f"stun {before.harm.stun} → {self.harm.stun}")
        return ", ".join(changes)

    def health(self) -> Health:
        word, tone = self._word()
        gauges = [Gauge("HP", self.hp, self.most, tone=tone)]
        if most := sum(max_ahp(piece, self.rules) for piece in self.sheet.armour):
            gauges.insert(0, Gauge("Armour", self.total_ahp, most, guard=True))
        tags = (f"Stun {self.harm.stun}",) if self.harm.stun else ()
        return Health(word, tone, tuple(gauges), tags)

    def _word(self) -> tuple[str, Tone]:
        if self.is_down:
            return "Unconscious" if self.hp else "Down", Tone.DOWN
        if self.hp * 2 <= self.most:
            return "Badly hurt", Tone.BAD
        if self.hp < self.most:
            return "Hurt", Tone.WARN
        return ("Dazed", Tone.WARN) if self.harm.stun else ("Unhurt", Tone.GOOD)
