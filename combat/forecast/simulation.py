"""Plays a fight to its end, with the tracker's own turns and attacks."""

from random import Random

from msgspec.structs import replace

from catalog.stats.house_rules.general import AskHeroes
from combat.encounter import reinforcements, turns
from combat.encounter.state import Fight
from combat.encounter.table import Table
from combat.forecast.attack_cache import AttackCache
from combat.forecast.cached_table import CachedTable
from combat.forecast.results import Cost, Outcome
from combat.forecast.without_map import without_map
from combat.rules.combatant import Combatant, Side
from combat.rules.harm import Points, StructPoints
from combat.tactics import targets
from combat.tactics.ground import Ground
from combat.tactics.settings import Tactics
from combat.tactics.targets import TEAMS
from combat.tactics.turn_policy import TurnPolicy
from combat.tactics.weapon_choice import WeaponRanker


def as_fought(fight: Fight, tactics: Tactics) -> Fight:
    """The hidden fight in the open. One range for everyone, or a chase, leaves no use for a map."""
    fight = reinforcements.only_timed(fight)
    if tactics.band or (fight.map and fight.map.track):
        fight = without_map(fight)
    table = Table.of(fight)
    with reinforcements.included(table):
        for who in [who for who in table.combatants.values() if who.hidden]:
            table.put(replace(who, hidden=False))
    table.rules = replace(fight.rules, general=replace(fight.rules.general, ask_heroes=AskHeroes.TAKEN_OUT))
    return table.freeze()


class Simulation:
    def __init__(self, fight: Fight, tactics: Tactics) -> None:
        self.tactics = tactics
        fight = as_fought(fight, tactics)
        everyone = Table.of(reinforcements.all_in(fight))
        self.field = field = CachedTable.of(fight)
        self.arsenal = WeaponRanker(everyone.fight, tactics.band)
        self.attacks = AttackCache(field)
        self._ground = Ground(field)
        self._contenders = {team: targets.contenders(everyone, team) for team in TEAMS}
        self._party = targets.party(everyone)
        self._has_waves = bool(fight.waves)

    def play(self, seed: int, number: int) -> Outcome:
        field = self.field
        field.begin_again(Random(f"{seed}:{number}"), self.tactics.points)
        self.attacks.dealt.clear()
        if not field.acting():
            turns.advance(field)
        policy = TurnPolicy(
            field, self.arsenal, self.attacks, self.tactics, None, self._in_order(), self._ground
        )
        rounds = self._fight(field, policy)
        left = [team for team in TEAMS if policy.is_left(team)]
        present = [who for who in self._party if who.id in field.combatants]
        return Outcome(
            left[0] if len(left) == 1 else None,
            rounds,
            tuple(who.id for who in present if targets.is_out(field, who)),
            timed_out=len(left) > 1,
            costs={who.id: self._cost(who) for who in present},
            dealt=dict(self.attacks.dealt),
        )

    def _in_order(self) -> dict[Side, list[Combatant]]:
        """Of initiative, as the tracker has them. Those still to arrive come last."""
        places = {key: place for place, key in enumerate(self.field.combatants)}
        return {
            team: sorted(some, key=lambda who: places.get(who.id, len(places)))
            for team, some in self._contenders.items()
        }

    def _cost(self, before: Combatant) -> Cost:
        after = self.field.combatants[before.id]
        lost = (
            after.harm.lost - before.harm.lost
            if isinstance(before.harm, Points | StructPoints)
            and isinstance(after.harm, Points | StructPoints)
            else 0
        )
        spent = after.character_points_spent - before.character_points_spent
        return Cost(self.field.rule_set.health(after).word, lost, spent)

    def _fight(self, field: CachedTable, policy: TurnPolicy) -> int:
        """Returns how many rounds it lasted, counting the one under way."""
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
