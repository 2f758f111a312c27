"""The working copy that one command changes. It is made from a frozen fight and frozen again afterwards."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from msgspec.structs import replace

from catalog.stats.conditions import ConditionSpec
from catalog.stats.enums import Arc, Light, Smoke
from catalog.stats.house_rules import HouseRules
from catalog.stats.ranges import Band
from catalog.stats.value import Value
from combat.rules.combatant import Combatant, Role
from combat.rules.dice import Dice, Purpose, Rolled
from combat.rules.health import HarmRules
from combat.rules.log_lines import Line, Part
from combat.rules.map.values import Map
from combat.rules.pools import Pool, PoolRoll
from combat.rules.refusal import Refusal
from combat.rules.shown_rolls import ShownRoll

# The presets that the rules themselves impose. A fight keeps its own copy of each, in this order and under
# whatever name the GM has given it.
IMPOSED = ("Helpless", "Jammed", "Prone", "Tractored")
FLED = "Fled"  # the stock preset

# The rolls that someone makes. Nothing can go wrong for damage, resistance or the dice of cover.
_DEEDS = (Purpose.HIT, Purpose.DEFENCE, Purpose.CHECK)


class Gap(Value, frozen=True):
    """How far apart two are. A distance outranks the band for any weapon that lists its ranges."""

    band: Band
    serial: int = 0  # how many chase rolls they have made
    distance: float | None = None
    in_space: bool = False  # the distance is in space units
    beyond: bool = False  # a chase has taken them past long range


class Bearing(Value, frozen=True):
    """How one craft stands to another. None is what the table has not said."""

    arc: Arc | None = None  # where the target lies, seen from the attacker
    facing: Arc | None = None  # the side of the target that the attacker sees


@dataclass(kw_only=True)
class Scene:
    combatants: dict[str, Combatant]  # in the order of initiative
    rules: HouseRules
    rule_set: HarmRules
    dice: Dice
    light: Light = Light.GOOD
    smoke: Smoke = Smoke.NONE
    presets: tuple[ConditionSpec, ...] = ()
    gaps: dict[str, Gap] = field(default_factory=dict)  # by `situation.pair`
    bearings: dict[str, Bearing] = field(default_factory=dict)  # by `situation.direction`
    lines: list[Line] = field(default_factory=list)
    quiet: bool = False  # nobody will read the lines, so wording may be skipped
    map: Map | None = None

    def get(self, who: str) -> Combatant:
        if who not in self.combatants:
            raise Refusal("That combatant is no longer in the fight.")
        return self.combatants[who]

    def each(self, ids: Iterable[str]) -> list[Combatant]:
        if chosen := [self.get(who) for who in dict.fromkeys(ids)]:
            return chosen
        raise Refusal("Choose at least one combatant.")

    def put(self, who: Combatant) -> None:
        self.combatants[who.id] = who

    def say(
        self, *parts: Part, dice: str = "", secret: bool = False, rolls: tuple[ShownRoll, ...] = ()
    ) -> None:
        self.lines.append(Line(parts, dice, secret=secret, rolls=rolls))

    def add_roll(self, place: int, roll: ShownRoll) -> None:
        """To a line that has been said since this roll, ahead of the rolls that followed from it."""
        line = self.lines[place]
        self.lines[place] = replace(line, rolls=(roll, *line.rolls))

    def shown(self, rolled: PoolRoll | Rolled) -> str:
        """A roll's dice, for the log. Wording them takes longer than rolling them."""
        return "" if self.quiet else str(rolled)

    def throw(self, pool: Pool, label: str, purpose: Purpose = Purpose.CHECK) -> PoolRoll:
        rolled = self.dice.pool(pool, self.rules.general.wild_one, label, purpose)
        return rolled.uncomplicated() if rolled.complication and purpose not in _DEEDS else rolled

    def preset(self, name: str) -> ConditionSpec:
        """By its stock name. The party between fights has none, and needs only the label."""
        return dict(zip(IMPOSED, self.presets, strict=False)).get(name) or ConditionSpec(name=name)

    def aboard(self, craft: Combatant) -> list[Combatant]:
        if not craft.is_craft:
            return []
        return [who for who in self.combatants.values() if who.berth and who.berth.craft == craft.id]

    def squad_of(self, who: Combatant) -> list[Combatant]:
        return [mate for mate in self.combatants.values() if mate.squad == who.squad] if who.squad else [who]

    def pilot(self, craft: Combatant) -> Combatant | None:
        for who in self.aboard(craft):
            if who.berth and who.berth.role is Role.PILOT:
                return who
        return None

    def craft_of(self, who: Combatant) -> Combatant | None:
        """The craft that it is, or is aboard."""
        if who.berth:
            return self.combatants[who.berth.craft]
        return who if who.is_craft else None

    def has_left(self, who: Combatant) -> bool:
        """Fled, surrendered or captured. A craft takes everyone aboard with it."""
        if who.conditions and any(held.spec.out_of_fight for held in who.conditions):
            return True
        return who.berth is not None and self.has_left(self.combatants[who.berth.craft])

    def is_standing(self, who: Combatant) -> bool:
        return not self.has_left(who) and not self.rule_set.is_down(who)

    def is_able(self, who: Combatant) -> bool:
        lost = who.conditions and any(held.spec.loses_turns for held in who.conditions)
        if who.mishap and who.mishap.lost_rounds and who.is_character:
            return False
        return not (lost or who.is_structure or self.has_left(who)) and self.rule_set.can_act(who)

    def takes_turn(self, who: Combatant) -> bool:
        """A craft with a pilot acts on the pilot's turn, not its own."""
        return self.is_able(who) and self.pilot(who) is None
