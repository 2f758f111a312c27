"""Plays a fight to its end, with the tracker's own turns and attacks."""

from random import Random

from combat.encounter import reinforcements, turns
from combat.encounter.state import Fight
from combat.encounter.table import Table
from combat.forecast.attack_cache import AttackCache
from combat.forecast.cached_table import CachedTable
from combat.forecast.results import Outcome
from combat.forecast.without_map import without_map
from combat.rules.combatant import Combatant, Side
from combat.rules.health import Tone
from combat.tactics import targets
from combat.tactics.choose import TurnPolicy
from combat.tactics.settings import Tactics, Targeting
from combat.tactics.targets import OPPOSITE, TEAMS
from combat.tactics.weapon_choice import WeaponRanker

_MOST_HURT_FIRST = (Tone.DOWN, Tone.BAD, Tone.WARN, Tone.GOOD)


class Simulation:
    def __init__(self, fight: Fight, tactics: Tactics) -> None:
        self.tactics = tactics
        fight = without_map(reinforcements.only_timed(fight))
        everyone = Table.of(reinforcements.all_in(fight))
        self.field = field = CachedTable.of(fight)
        self.arsenal = WeaponRanker(everyone.fight, tactics.band)
        self.attacks = AttackCache(field)
        self._contenders = {team: targets.contenders(everyone, team) for team in TEAMS}
        self._party = targets.party(everyone)
        self._has_waves = bool(fight.waves)
        self._hurt = {
            who.id: _MOST_HURT_FIRST.index(field.rule_set.health(who).tone)
            for who in everyone.fight.combatants
        }

    def play(self, seed: int, number: int) -> Outcome:
        # Choices have their own stream, so that the dice fall just as they would in the tracker.
        choices, field = Random(f"{seed}:{number}"), self.field
        field.begin_again(Random(choices.getrandbits(64)))
        contenders = {team: self._lined_up(team, choices) for team in TEAMS}
        policy = TurnPolicy(field, self.arsenal, self.attacks, self.tactics, choices, contenders)
        rounds = self._fight(field, policy)
        left = [team for team in TEAMS if policy.is_left(team)]
        down = tuple(
            who.id for who in self._party if who.id in field.combatants and targets.is_out(field, who)
        )
        return Outcome(left[0] if len(left) == 1 else None, rounds, down, timed_out=len(left) > 1)

    def _lined_up(self, team: Side, choices: Random) -> list[Combatant]:
        """In the order that focused fire takes them."""
        if self.tactics.targeting(OPPOSITE[team]) is Targeting.SPREAD:
            return self._contenders[team]
        return sorted(self._contenders[team], key=lambda who: (self._hurt[who.id], choices.random()))

    def _fight(self, field: CachedTable, policy: TurnPolicy) -> int:
        """Returns how many rounds it lasted, counting the one under way."""
        if not field.acting():
            turns.advance(field)
            self._count_arrivals(policy)
        for rounds in range(1, self.tactics.most_rounds + 1):
            before, deeds, this_round = dict(field.combatants), policy.deeds, field.fight.round
            policy.rounds_fought, policy.is_closing = rounds - 1, False
            while field.fight.round == this_round:
                for who in field.fight.acting:
                    if field.turn_takers.get(who):  # one of a squad may have been removed
                        policy.take_turn(who)
                    if policy.is_over():
                        return rounds
                turns.advance(field)
            self._count_arrivals(policy)
            if policy.is_over():
                return rounds
            is_brewing = policy.is_closing or field.fight.waves
            if rounds > 1 and not is_brewing and policy.deeds == deeds and field.combatants == before:
                break  # a whole round has changed nothing, and so would every later one
        return self.tactics.most_rounds

    def _count_arrivals(self, policy: TurnPolicy) -> None:
        """A new round may have brought new targets."""
        if self._has_waves:
            self.field.upsets += 1
            policy.is_over()
