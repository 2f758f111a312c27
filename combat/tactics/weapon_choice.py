"""Which weapon each combatant would choose against each target, judged by the panel's own odds."""

from collections.abc import Hashable, Iterator

import msgspec
from msgspec.structs import replace

from catalog.stats.craft import CraftSpec
from catalog.stats.enums import Arc, Scale
from catalog.stats.ranges import Band
from catalog.stats.value import Value
from combat.encounter.state import Fight
from combat.encounter.table import Table
from combat.rules.attack import Attack, Preview
from combat.rules.combatant import Activity, Combatant
from combat.rules.distributions import NEVER
from combat.rules.engagement import engage, scale_of
from combat.rules.refusal import Refusal
from combat.rules.weapons import Arm, arms_of, bearing


class Option(Value, frozen=True):
    arm: Arm
    attack: Attack
    shots: int  # as the panel would fire them at the start of a round
    ready: int  # how many could be fired then
    worth: float


def worth(preview: Preview) -> float:
    """Roughly the share of the target that one attack takes."""
    if preview.damage is not None and preview.threshold:
        return preview.damage.capped(2 * preview.threshold).mean / preview.threshold
    return preview.to_hit if preview.to_drop is None else preview.to_drop


class WeaponRanker:
    """Judges from how things stood at the start, so that no simulated fight depends on an earlier one."""

    def __init__(self, fight: Fight, band: Band) -> None:
        loaded = (replace(who, spent={}, emptied={}, activity=Activity()) for who in fight.combatants)
        self._table = Table.of(replace(fight, combatants=tuple(loaded)))
        self._band = band
        self._likeness = self._find_twins()
        self._judged: dict[Hashable, tuple[int, int, float]] = {}
        self._options: dict[Hashable, list[Option]] = {}

    def options(self, attacker: Combatant, target: str) -> list[Option]:
        """The best first, and fists last. Empty when nothing can hurt the target."""
        # A wing's guns change with its losses.
        losses = attacker.harm if attacker.is_wing else None
        key = attacker.id, losses, target
        if key not in self._options:
            rested = self._table.get(attacker.id)
            if losses:
                self._table.put(replace(rested, sheet=attacker.sheet, harm=losses))
            found = self._find(self._table.get(attacker.id), self._table.get(target), losses)
            self._options[key] = sorted(found, key=lambda option: (option.arm.is_fists, -option.worth))
            self._table.put(rested)
        return self._options[key]

    def _find_twins(self) -> dict[str, str]:
        """The first of each one's identical twins, whose odds serve for them all."""
        first: dict[bytes, str] = {}
        return {
            who.id: who.id
            if self._table.aboard(who)
            else first.setdefault(msgspec.msgpack.encode(replace(who, id="", number=0, letter="")), who.id)
            for who in self._table.combatants.values()
        }

    def _find(self, attacker: Combatant, target: Combatant, losses: Hashable) -> Iterator[Option]:
        for arm in arms_of(self._table, attacker):
            if self._would_use(attacker, arm, target):
                arc = self._arc(self._table.get(arm.carrier))
                attack = Attack(
                    attacker=attacker.id,
                    target=target.id,
                    weapon=arm.key,
                    band=self._band,
                    arc=arc,
                    reacts=True,
                )
                key = self._likeness[attacker.id], losses, self._likeness[target.id], arm.key
                if key not in self._judged:
                    self._judged[key] = self._judge(attack)
                if (option := Option(arm, attack, *self._judged[key])).worth > NEVER:
                    yield option

    def _would_use(self, attacker: Combatant, arm: Arm, target: Combatant) -> bool:
        if arm.is_hold or arm.is_mine or arm.thrown:
            return False
        if attacker.berth and not arm.gun:
            ride = self._table.get(attacker.berth.craft).sheet
            return isinstance(ride, CraftSpec) and ride.open_cover is not None and not arm.is_melee
        craft = self._table.craft_of(target)
        return not arm.is_melee or craft is None or craft.parked or scale_of(craft) is Scale.WALKER

    def _arc(self, carrier: Combatant) -> Arc:
        """A craft faces its target, unless its guns all point another way."""
        guns = [arm.gun for arm in arms_of(self._table, carrier) if arm.gun and not arm.is_hold]
        rules = self._table.rules
        return next((arc for arc in Arc if any(bearing(carrier, gun, arc, rules) for gun in guns)), Arc.FRONT)

    def _judge(self, attack: Attack) -> tuple[int, int, float]:
        try:
            engagement = engage(self._table, attack)
            return (
                engagement.shots,
                engagement.ready,
                worth(self._table.rule_set.preview(self._table, engagement)),
            )
        except Refusal:
            return 0, 0, 0.0
