"""A craft's or structure's points: struct, and the shields in front of it."""

from msgspec.structs import replace

from catalog.stats.craft import CraftSpec, StructureSpec
from catalog.stats.enums import Arc
from catalog.stats.hit_point_conversion import max_backup, max_shields, max_struct
from catalog.stats.house_rules import HouseRules
from catalog.stats.value import Value
from combat.rules.combatant import Combatant
from combat.rules.harm import StructPoints
from combat.rules.health import Gauge, Health, Tone
from combat.rules.log_lines import plural


def evenly(points: int) -> dict[Arc, int]:
    share, spare = divmod(points, len(Arc))
    return {arc: share + (place < spare) for place, arc in enumerate(Arc)}


def in_proportion(facings: dict[Arc, int], points: int) -> dict[Arc, int]:
    """Fewer points, angled as before."""
    total = sum(facings.values())
    shares = {arc: held * points // total for arc, held in facings.items()}
    strongest = sorted(facings, key=facings.__getitem__, reverse=True)[: points - sum(shares.values())]
    return {arc: share + (arc in strongest) for arc, share in shares.items()}


class Hull(Value, frozen=True):
    harm: StructPoints
    rules: HouseRules
    most: int
    most_shields: int = 0
    most_backup: int = 0

    @classmethod
    def of(cls, who: Combatant, rules: HouseRules) -> "Hull":
        sheet = who.sheet
        assert isinstance(sheet, CraftSpec | StructureSpec)
        assert isinstance(who.harm, StructPoints)
        if isinstance(sheet, StructureSpec):
            return cls(who.harm, rules, sheet.struct)
        return cls(
            who.harm, rules, max_struct(sheet, rules), max_shields(sheet, rules), max_backup(sheet, rules)
        )

    @property
    def struct(self) -> int:
        return max(0, self.most - self.harm.lost)

    @property
    def shields(self) -> int:
        return max(0, self.most_shields - self.harm.drained)

    @property
    def backup(self) -> int:
        return max(0, self.most_backup - self.harm.backup_used)

    @property
    def is_down(self) -> bool:
        return not self.struct

    @property
    def has_facings(self) -> bool:
        return self.rules.craft.shield_facings and self.most_shields > 0

    @property
    def facings(self) -> dict[Arc, int]:
        """Evenly spread until moved, and again if an edit has changed the total."""
        placed = self.harm.facings
        return placed if placed and sum(placed.values()) == self.shields else evenly(self.shields)

    def shields_on(self, facing: Arc | None) -> int:
        return self.facings[facing] if facing and self.has_facings else self.shields

    def struck(self, damage: int, facing: Arc | None) -> "Hull":
        absorbed = min(damage, self.shields_on(facing))
        if facing and self.has_facings:
            shielded = self.with_facings({**self.facings, facing: self.facings[facing] - absorbed})
        else:
            shielded = self.with_shields(self.shields - absorbed)
        return shielded.with_struct(self.struct - (damage - absorbed))

    def with_harm(self, harm: StructPoints) -> "Hull":
        return replace(self, harm=harm)

    def with_struct(self, struct: int) -> "Hull":
        """Any struct at all calls off the wreck's fate."""
        harm = replace(self.harm, lost=self.most - max(0, min(self.most, struct)))
        return self.with_harm(
            replace(harm, fate=None, rounds_left=None, crew_gone=False) if struct > 0 else harm
        )

    def with_shields(self, shields: int) -> "Hull":
        """Points gained are spread evenly over the facings; points lost come off each in proportion."""
        shields = max(0, min(self.most_shields, shields))
        if not self.has_facings:
            return self.with_harm(replace(self.harm, drained=self.most_shields - shields, facings={}))
        if shields < self.shields:
            return self.with_facings(in_proportion(self.facings, shields))
        gained = evenly(shields - self.shields)
        return self.with_facings({arc: points + gained[arc] for arc, points in self.facings.items()})

    def with_facings(self, facings: dict[Arc, int]) -> "Hull":
        drained = self.most_shields - sum(facings.values())
        return self.with_harm(replace(self.harm, drained=drained, facings=facings))

    def changes_since(self, before: "Hull") -> str:
        pairs = (("shields", before.shields, self.shields), ("struct", before.struct, self.struct))
        return ", ".join(f"{name} {old} → {new}" for name, old, new in pairs if old != new)

    def health(self) -> Health:
        word, tone = self._word()
        gauges = [Gauge("Struct", self.struct, self.most, tone=tone)]
        if self.most_shields:
            gauges.insert(0, Gauge("Shields", self.shields, self.most_shields, guard=True))
        shields = () if self.is_down else self._shield_tags()
        return Health(word, tone, tuple(gauges), (*self._tags(), *shields), harmless=shields)

    def _word(self) -> tuple[str, Tone]:
        if self.is_down:
            return (self.harm.fate.fate.label, Tone.BAD) if self.harm.fate else ("Destroyed", Tone.DOWN)
        if self.struct * 2 <= self.most:
            return "Badly damaged", Tone.BAD
        return ("Damaged", Tone.WARN) if self.struct < self.most else ("Undamaged", Tone.GOOD)

    def _tags(self) -> list[str]:
        if self.is_down:
            left = self.harm.rounds_left
            return [] if left is None else [f"Explodes in {plural(left, 'round')}"]
        return ["Generator blown"] if self.harm.generator_blown else []

    def _shield_tags(self) -> tuple[str, ...]:
        tags = []
        if self.has_facings and self.shields:
            tags.append(" · ".join(f"{arc.label} {points}" for arc, points in self.facings.items()))
        return (*tags, f"Backup {self.backup}") if self.backup else tuple(tags)
