"""Which weapon each combatant would choose against each target, judged by the panel's own odds."""

from collections.abc import Hashable, Iterator

from msgspec.msgpack import encode
from msgspec.structs import replace

from catalog.stats.enums import Scale
from catalog.stats.ranges import Band
from catalog.stats.value import Value
from combat.encounter.state import Fight
from combat.encounter.table import Table
from combat.rules.attack import Attack, Preview
from combat.rules.combatant import Activity, Combatant, scale_of
from combat.rules.distributions import NEVER
from combat.rules.engagement import engage, reaches
from combat.rules.options import likeness, usual_band
from combat.rules.refusal import Refusal
from combat.rules.situation import situation_of
from combat.rules.weapons import Arm, arms_of


class Option(Value, frozen=True):
    arm: Arm
    attack: Attack
    shots: int  # as the panel would fire them at the start of a round
    ready: int  # how many could be fired then
    worth: float
    rounds_to_close: int = 0  # before a melee weapon can be used


def rounds_to_cross(band: Band) -> int:
    """It takes a round to cross each range band."""
    return tuple(Band).index(band)


def worth(preview: Preview) -> float:
    """Roughly the share of the target that one attack takes."""
    if preview.damage is not None and preview.threshold:
        return preview.damage.capped(2 * preview.threshold).mean / preview.threshold
    return preview.to_hit if preview.to_drop is None else preview.to_drop


def _ready_to_act(who: Combatant) -> Combatant:
    """Loaded, rested, and past any mishap or condition that costs it turns for a while."""
    lasting = tuple(held for held in who.conditions if not (held.spec.loses_turns and held.expiry))
    return replace(who, spent={}, emptied={}, activity=Activity(), conditions=lasting, mishap=None)


class WeaponRanker:
    """Judges from how things stood at the start, so that no simulated fight depends on an earlier one."""

    def __init__(self, fight: Fight, band: Band | None) -> None:
        self._table = Table.of(replace(fight, combatants=tuple(map(_ready_to_act, fight.combatants))))
        self._band = band
        self._likeness = {
            who.id: (likeness(self._table, who), encode(who.harm)) for who in self._table.combatants.values()
        }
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

    def _find(self, attacker: Combatant, target: Combatant, losses: Hashable) -> Iterator[Option]:
        table = self._table
        for arm in arms_of(table, attacker):
            if self._would_use(attacker, arm, target):
                attack = Attack.worked_out(
                    attacker=attacker.id, target=target.id, weapon=arm.key, band=self._band, reacts=True
                )
                now = situation_of(table, attack, arm)
                key = self._likeness[attacker.id], losses, self._likeness[target.id], arm.key, now
                if key not in self._judged:
                    self._judged[key] = self._judge(attack)
                closing = rounds_to_cross(self._band or usual_band(table, attacker, target))
                if (
                    option := Option(arm, replace(attack, arc=now.arc), *self._judged[key], closing)
                ).worth > NEVER:
                    yield option

    def _would_use(self, attacker: Combatant, arm: Arm, target: Combatant) -> bool:
        if arm.is_hold or arm.is_mine or arm.thrown or arm.is_by_the_force:
            return False
        if not reaches(self._table, attacker, arm, target):
            return False
        if not arm.is_melee:
            return True
        craft = self._table.craft_of(target)
        return not attacker.berth and (craft is None or craft.parked or scale_of(craft) is Scale.WALKER)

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
