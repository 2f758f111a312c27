"""Makes attacks as the tracker does, working out each one's figures only once."""

from collections.abc import Hashable

from msgspec.structs import replace

from combat.encounter import reinforcements
from combat.forecast.cached_table import CachedTable
from combat.rules.attack import Engagement
from combat.rules.effects import roll_inputs
from combat.rules.engagement import engage, spend
from combat.rules.protocol import Prepared
from combat.rules.refusal import Refusal
from combat.tactics.weapon_choice import Option

MOST_KEPT = 5_000


class AttackCache:
    def __init__(self, field: CachedTable) -> None:
        self._field = field
        self._kept: dict[Hashable, tuple[Engagement, Prepared] | None] = {}
        # An attack by or on someone in a craft also depends on the craft and its pilot.
        with reinforcements.included(field):
            self._company = {
                who.id: [each.id for each in (craft, field.pilot(craft)) if each and each.id != who.id]
                for who in field.combatants.values()
                if (craft := field.craft_of(who))
            }

    def make(self, option: Option, shots: int) -> bool:
        """False, with nothing changed, if the rules refuse it."""
        key = self._key(option, shots)
        try:
            kept = self._kept[key]
        except KeyError:
            if len(self._kept) >= MOST_KEPT:
                self._kept.clear()
            kept = self._kept[key] = self._prepare(option, shots)
        if kept is None:
            return False
        engagement, roll = kept
        now = self._field.combatants
        attacker, carrier = now[option.attack.attacker], now[option.arm.carrier]
        spend(self._field, replace(engagement, attacker=attacker, carrier=carrier))
        roll()
        return True

    def _key(self, option: Option, shots: int) -> Hashable:
        now, harm = self._field.combatants, self._field.footings
        attacker, target = option.attack.attacker, option.attack.target
        key = (
            option.arm.key,
            shots,
            roll_inputs(now[attacker], harm[attacker]),
            roll_inputs(now[target], harm[target]),
        )
        if not self._company:
            return key
        company = (*self._company.get(attacker, ()), *self._company.get(target, ()))
        return key, *[roll_inputs(now[who], harm[who]) for who in company]

    def _prepare(self, option: Option, shots: int) -> tuple[Engagement, Prepared] | None:
        try:
            engagement = engage(self._field, replace(option.attack, shots=shots))
            return engagement, self._field.rule_set.prepare(self._field, engagement)
        except Refusal:
            return None
