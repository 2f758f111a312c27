"""What a combatant does with its turn. docs/forecast.md tells the GM the same in words."""

from dataclasses import dataclass
from math import ceil
from random import Random
from typing import Protocol

from catalog.stats.enums import Arc
from combat.encounter.commands.attacks import Reload
from combat.encounter.table import Table
from combat.rules import tractors_and_cables
from combat.rules.combatant import Combatant, Role, Side
from combat.rules.weapons import Refill, ammo_left, barrels_left, ready, refill
from combat.rules.wings import command_roll
from combat.rules.wings.wing import Wing
from combat.tactics.settings import Tactics, Targeting
from combat.tactics.targets import OPPOSITE, TEAMS, is_out, targets
from combat.tactics.weapon_choice import Option, WeaponRanker

# Reloading costs a turn, so a loaded weapon that is this good beside the empty one is drawn instead.
WORTH_DRAWING = 0.5
MOST_SALVOS = 6


@dataclass(kw_only=True)
class WatchedTable(Table):
    upsets: int = 0  # how often anyone has fallen or come round, so that targets are listed only then


class Attacker(Protocol):
    def make(self, option: Option, shots: int) -> bool:
        """False, with nothing changed, if the rules refuse it."""


class TurnPolicy:
    def __init__(
        self,
        field: WatchedTable,
        arsenal: WeaponRanker,
        attacks: Attacker,
        tactics: Tactics,
        choices: Random,
        contenders: dict[Side, list[Combatant]],
    ) -> None:
        self._field, self._arsenal, self._attacks, self._random = field, arsenal, attacks, choices.random
        self._contenders = contenders
        self._spreads = {team for team in TEAMS if tactics.targeting(team) is Targeting.SPREAD}
        self._upsets, self._over = -1, False
        self.targets: dict[Side, list[str]] = {}  # by the team that shoots at them
        self.rounds_fought = 0
        self.is_closing = False  # someone is still on the way to a melee
        self.deeds = 0
        self.is_over()

    def is_over(self) -> bool:
        if self._upsets != self._field.upsets:
            self._upsets = self._field.upsets
            tractors_and_cables.let_go(self._field)
            self.targets = {OPPOSITE[team]: targets(self._field, self._contenders[team]) for team in TEAMS}
            self._over = not all(map(self.is_left, TEAMS))
        return self._over

    def is_left(self, team: Side) -> bool:
        """It has someone standing, or still to arrive."""
        here = self._field.combatants
        return bool(self.targets[OPPOSITE[team]]) or any(who.id not in here for who in self._contenders[team])

    def take_turn(self, acting: str) -> None:
        field = self._field
        who = field.combatants[acting]
        if who.side is Side.NEUTRAL or who.parked or (who.berth and is_out(field, who)):
            return
        if who.is_wing:
            self._lead(who)
        elif who.is_craft or (who.berth and who.berth.role is Role.PILOT):
            self._fly(who)
        elif not who.has_fired:
            self._attack(who, guns=who.berth is not None, own=True)

    def _lead(self, who: Combatant) -> None:
        """A wing fires once a round."""
        field = self._field
        if (wing := Wing(who, field.rules)).harm.disorganised:
            command_roll.rally(field, wing)
        if not who.activity.fired:
            self._attack(field.get(who.id), guns=True, own=False)

    def _fly(self, who: Combatant) -> None:
        """Fires every gun, but takes no second action where that would cost dice."""
        deeds = self.deeds
        while self._attack(who, guns=True, own=False):
            if self.is_over() or self._field.get(who.id).activity.actions > who.activity.actions:
                return
        if self.deeds == deeds and who.is_character and not who.activity.fired:
            self._attack(who, guns=False, own=True)

    def _attack(self, who: Combatant, guns: bool, own: bool) -> bool:
        """At the first target that it can do something about."""
        if who.conditions and any(effect.no_attack for effect in who.effects):
            return False
        team = who.side.team
        left = self.targets[team]
        spreads = team in self._spreads
        while left:
            at = int(self._random() * len(left)) if spreads else 0
            options = self._arsenal.options(who, left[at])
            if (guns and self._fire_gun(who, options)) or (own and self._use_weapon(who, options)):
                self.deeds += 1
                return True
            left = left[:at] + left[at + 1 :]
        return False

    def _use_weapon(self, who: Combatant, options: list[Option]) -> bool:
        empty: Option | None = None
        for option in options:
            arm = option.arm
            if arm.gun:
                continue
            if arm.is_melee and self.rounds_fought < option.rounds_to_close:
                self.is_closing = True
                continue
            if empty and (arm.is_fists or option.worth < empty.worth * WORTH_DRAWING):
                break
            if shots := _loaded(who, option):
                return self._attacks.make(option, shots)
            if not empty and not arm.is_explosive:
                empty = option
        if empty:
            Reload(who.id, empty.arm.key, cock_only=refill(who, empty.arm) is Refill.COCK).run(self._field)
        return empty is not None

    def _fire_gun(self, who: Combatant, options: list[Option]) -> bool:
        """The best guns are left to gunners whose turn is still to come, one each."""
        owed = self._gunners_waiting(who)
        for option in options:
            craft = self._field.combatants[option.arm.carrier]
            mounts = self._mounts(craft, option)
            spare, owed = mounts - owed, max(0, owed - mounts)
            if spare > 0:
                shots = min(_loaded(craft, option), self._salvo(who, option, spare))
                if self._attacks.make(option, shots):
                    return True
        return False

    def _mounts(self, craft: Combatant, option: Option) -> int:
        """How many of these guns can still fire this round. A linked group counts as one."""
        gun = option.arm.gun
        if not gun or not _loaded(craft, option) or any(effect.no_attack for effect in craft.effects):
            return 0
        left = ready(craft, option.arm, option.attack.arc or Arc.FRONT, self._field.rules)
        return int(left >= option.ready) if gun.linked else left

    def _salvo(self, who: Combatant, option: Option, spare: int) -> int:
        """A battery is split, so that it is not all wasted on one small target."""
        if option.arm.gun and option.arm.gun.linked:
            return option.ready
        return min(spare, ceil(option.ready / min(MOST_SALVOS, len(self.targets[who.side.team]))))

    def _gunners_waiting(self, who: Combatant) -> int:
        field = self._field
        craft = field.craft_of(who)
        if craft is None or (who.berth and who.berth.role is Role.GUNNER):
            return 0
        gunners = (mate for mate in field.aboard(craft) if mate.berth and mate.berth.role is Role.GUNNER)
        return sum(field.is_able(mate) and mate.id not in field.fight.acted for mate in gunners)


def _loaded(carrier: Combatant, option: Option) -> int:
    """As many of the usual shots as there is ammunition for."""
    shots = option.shots
    for left in (ammo_left(carrier, option.arm.spec), barrels_left(carrier, option.arm.spec)):
        if left is not None and left < shots:
            shots = left
    return shots
