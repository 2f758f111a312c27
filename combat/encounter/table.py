"""A fight laid out for one command: the rules' scene, with the turn order around it."""

from dataclasses import dataclass, field
from random import Random
from typing import Any, Self

from msgspec.structs import replace

from combat.encounter.state import Fight
from combat.rules.combatant import Combatant, Condition
from combat.rules.dice import Dice
from combat.rules.protocol import AttackScene
from combat.rules.rule_sets import rule_set

_UNROLLED = Dice(Random(0))


@dataclass(kw_only=True)
class Table(AttackScene):
    """What the scene holds is the scene's until `freeze` puts it back in the fight."""

    fight: Fight
    ended: list[tuple[str, Condition]] = field(default_factory=list)  # those that ran out, with their bearers

    @classmethod
    def of(cls, fight: Fight, dice: Dice = _UNROLLED) -> Self:
        """Without dice, it is for reading."""
        return cls(
            fight=fight,
            combatants={who.id: who for who in fight.combatants},
            rules=fight.rules,
            rule_set=rule_set(fight.rule_set, fight.rules),
            dice=dice,
            light=fight.light,
            smoke=fight.smoke,
            presets=fight.presets,
            gaps=fight.gaps,
            bearings=fight.bearings,
            map=fight.map,
        )

    def set(self, **changes: Any) -> None:
        self.fight = replace(self.fight, **changes)

    def freeze(self) -> Fight:
        combatants = tuple(self.combatants.values())
        return replace(
            self.fight,
            combatants=combatants,
            rules=self.rules,
            light=self.light,
            smoke=self.smoke,
            gaps=self.gaps,
            bearings=self.bearings,
            map=self.map,
        )

    def acting(self) -> list[Combatant]:
        """Whoever has the turn keeps it until Next, even if they fall. Of a squad, those who can act."""
        present = [who for key in self.fight.acting if (who := self.combatants.get(key))]
        return [who for who in present if self.takes_turn(who)] or present

    def is_on_own_turn(self, who: str) -> bool:
        """Acting, whether on time or after a delay, and not in a further turn."""
        return who in self.fight.acting and who + self.fight.turn_mark == self.get(who).own_turn

    def is_mid_turn(self, who: str) -> bool:
        """Their own count has come, and they are taking that turn or have put it off."""
        is_delaying = who in self.fight.acted and self.get(who).own_turn not in self.fight.acted
        return is_delaying or self.is_on_own_turn(who)
