"""The simulation against exact odds, and against the tracker's own slower way of making an attack."""

from collections import Counter
from functools import cache, reduce
from itertools import product
from math import sqrt

import pytest
from msgspec.structs import replace

from catalog.stats.enums import RuleSetName
from catalog.stats.ranges import Band
from combat.encounter.commands.attacks import strike
from combat.encounter.commands.roster import Remove
from combat.encounter.reinforcements import all_in
from combat.encounter.table import Table
from combat.forecast.results import Results
from combat.forecast.simulation import Simulation
from combat.rules.combatant import Role, Side
from combat.rules.engagement import engage
from combat.rules.refusal import Refusal
from combat.tactics.settings import Tactics, Targeting
from tests.combat.encounter.random_commands import opening, playthrough
from tests.combat.fights import Game, character, hero, house_rules, joining
from tests.combat.forecast.skirmishes import friend, prepared, six_against_six, wing

each_rule_set = pytest.mark.parametrize("rule_set", RuleSetName)


def forecast(fight, fights, **tactics):
    simulation = Simulation(fight, Tactics(**tactics))
    return reduce(Results.plus, (simulation.play(1, number) for number in range(fights)), Results())


def assert_agrees(count, fights, exact):
    assert 0.02 < exact < 0.98
    assert abs(count / fights - exact) < 3.5 * sqrt(exact * (1 - exact) / fights)


def duellists(rule_set=RuleSetName.HIT_POINTS):
    return Game(
        hero("Kessa", blaster="4D", dodge="3D", hp=14, weapons=["Heavy Blaster Pistol"]),
        character("Bravo", blaster="5D", dodge="5D", hp=20, weapons=["Heavy Blaster Pistol"]),
        rule_set=rule_set,
    )


def test_a_duel_agrees_with_its_exact_odds():
    # From the attack table at medium range: Kessa needs 13 and Bravo 8. Each hit does 3d8, once a round.
    kessa_hits, bravo_hits = 8 / 20, 13 / 20
    damage = {total: ways / 512 for total, ways in Counter(map(sum, product(range(1, 9), repeat=3))).items()}

    @cache
    def drops_with_shot(shot, points, hits):
        if shot == 1:
            return hits * sum(chance for total, chance in damage.items() if total >= points)
        hurt = sum(
            chance * drops_with_shot(shot - 1, points - total, hits)
            for total, chance in damage.items()
            if total < points
        )
        return hits * hurt + (1 - hits) * drops_with_shot(shot - 1, points, hits)

    def stands_after(shots, points, hits):
        return 1 - sum(drops_with_shot(shot, points, hits) for shot in range(1, shots + 1))

    rounds = range(1, 40)
    wins = {n: drops_with_shot(n, 20, kessa_hits) * stands_after(n - 1, 14, bravo_hits) for n in rounds}
    losses = {n: drops_with_shot(n, 14, bravo_hits) * stands_after(n, 20, kessa_hits) for n in rounds}

    game = duellists()
    tally = forecast(game.fight, 5000)
    assert_agrees(tally.won, 5000, sum(wins.values()))
    assert_agrees(tally.down[game.id("Kessa")], 5000, sum(losses.values()))
    for length in (1, 2, 3, 4, 5):
        assert_agrees(tally.rounds[length], 5000, wins[length] + losses[length])


def test_a_classic_duel_opens_as_the_panels_exact_odds_say():
    game = duellists(RuleSetName.CLASSIC)
    tally = forecast(game.fight, 4000, most_rounds=1, band=Band.SHORT)
    assert_agrees(tally.won, 4000, game.preview("Kessa", "Bravo").to_drop)


def crews(rule_set, rules=None):
    crew = {"starship_gunnery": "5D", "space_transports": "5D", "weapons": ["Blaster Pistol"]}
    game = Game(
        *(hero(name, **crew) for name in ("Pilot", "Gunner", "Rider")),
        friend("Millennium Falcon"),
        friend("speeder bike"),
        friend("Y-wing"),
        "3 TIE/ln",
        "AT-ST",
        "2 Scout trooper",
        "Bunker",
        rule_set=rule_set,
        rules=rules,
    )
    game.board("Pilot", "Millennium Falcon")
    game.board("Gunner", "Millennium Falcon", Role.GUNNER)
    game.board("Rider", "speeder bike")
    return game.fight


def fleets(rule_set):
    game = Game(
        friend("Corellian Corvette (CR90)"), "Nebulon-B escort frigate", rule_set=rule_set, start=False
    )
    game.do(wing("Gold", Side.PARTY, {"X-wing": 11, "Y-wing": 1}))
    game.do(wing("Black", Side.FOE, {"TIE/ln": 18, "TIE Bomber": 6}))
    return prepared(game)


def half_fought(seed):
    def fight(rule_set):
        *_, (_, _, step) = playthrough(opening(seed, rule_set), seed, 25)
        return step.fight

    return fight


OTHER_RULES = house_rules(
    general={"initiative_every_round": True},
    craft={"shield_facings": True},
    classic={"declared_dodges": True, "wounded_twice": True},
    scales={"use_dice": True},
)
FIGHTS = {
    "six against six": six_against_six,
    "crews": crews,
    "house rules": lambda rule_set: crews(rule_set, OTHER_RULES),
    "fleets": fleets,
    **{f"half fought {seed}": half_fought(seed) for seed in range(8)},
}


def without_short_cuts(simulation):
    """Each attack is worked out and worded afresh, and all that the battlefield remembers is checked."""
    field = simulation.field
    field.quiet = False

    def make(option, shots):
        plain, attack = Table.of(field.freeze()), replace(option.attack, shots=shots)
        whole = Table.of(all_in(plain.fight))
        assert field.standing == {who.id: whole.is_standing(who) for who in whole.combatants.values()}
        assert field.turn_takers == {who.id: whole.takes_turn(who) for who in whole.combatants.values()}
        try:
            plain.rule_set.prepare(plain, engage(plain, attack))
        except Refusal:
            return False
        strike(field, attack)
        return True

    simulation.attacks.make = make
    return simulation


def without_tallies(field):
    """The forecast writes no summary, so it keeps no tallies. Nor does it offer to send a bolt on."""
    fight = field.freeze()
    return replace(
        fight, combatants=tuple(replace(who.doing(bolts=()), tally=None) for who in fight.combatants)
    )


@each_rule_set
@pytest.mark.parametrize("name", FIGHTS)
def test_short_cuts_change_no_roll_and_no_wound(name, rule_set):
    fight, tactics = FIGHTS[name](rule_set), Tactics(band=Band.SHORT, foes=Targeting.FOCUSED, most_rounds=8)
    quick, plain = Simulation(fight, tactics), without_short_cuts(Simulation(fight, tactics))
    for number in range(8):
        assert replace(quick.play(3, number), dealt={}) == plain.play(3, number)
        assert without_tallies(quick.field) == without_tallies(plain.field)


@each_rule_set
@pytest.mark.parametrize("name", ["six against six", "fleets"])
def test_a_fight_does_not_depend_on_those_played_before_it(name, rule_set):
    fight = FIGHTS[name](rule_set)
    forwards, backwards = Simulation(fight, Tactics()), Simulation(fight, Tactics())
    outcomes = [forwards.play(5, number) for number in range(15)]
    assert outcomes == [backwards.play(5, number) for number in reversed(range(15))][::-1]
    assert outcomes != [forwards.play(6, number) for number in range(15)]


@each_rule_set
def test_a_fight_that_nobody_can_win_ends_at_the_limit(rule_set):
    game = Game(friend("landspeeder"), "landspeeder", rule_set=rule_set)
    assert replace(forecast(game.fight, 5, most_rounds=200), costs={}) == Results(fights=5, timed_out=5)


def test_a_long_fight_is_cut_off_at_the_limit():
    game = Game(hero("Kessa", hp=9000, weapons=["Blaster Rifle"]), character("Ox", hp=9000))
    simulation = Simulation(game.fight, Tactics(most_rounds=7))
    assert simulation.play(1, 0).timed_out
    assert simulation.field.get(game.id("Kessa")).spent == {"Blaster Rifle": 7}


def test_a_half_fought_fight_starts_from_its_wounds_and_its_turn():
    game = duellists()
    fresh = forecast(game.fight, 400).won
    game.hurt("Bravo", 19)
    her_turn = forecast(game.fight, 400).won
    game.next()
    assert fresh < forecast(game.fight, 400).won < her_turn


def test_neutrals_structures_and_empty_craft_need_not_be_beaten():
    game = Game(
        hero("Kessa", blaster="12D", hp=900, weapons=["Blaster Rifle"]),
        "Thug",
        "Blast Door",
        "AT-AT",
        joining("Stormtrooper", side=Side.NEUTRAL),
    )
    parked = tuple(replace(who, parked=who.is_craft) for who in game.fight.combatants)
    assert forecast(replace(game.fight, combatants=parked), 20).won == 20


def test_a_structure_alone_is_a_target():
    assert forecast(Game(friend("AT-AT"), "Bunker").fight, 20).won == 20


@each_rule_set
def test_those_aboard_go_down_with_their_craft(rule_set):
    game = Game(hero("Kessa"), friend("landspeeder"), "4 AT-ST", rule_set=rule_set)
    game.board("Kessa", "landspeeder")
    tally = forecast(game.fight, 20)
    assert tally.lost == tally.down[game.id("Kessa")] == 20


def test_one_of_the_squad_whose_turn_it_is_has_been_removed():
    game = Game(joining("3 Stormtrooper", as_squad=True), hero("Kessa", weapons=["Blaster Rifle"]))
    game.do(Remove(game.ids("Stormtrooper 2")))
    assert forecast(game.fight, 5).fights == 5


def test_an_attack_is_worked_out_once_for_all_the_fights_of_a_forecast():
    simulation = Simulation(FIGHTS["six against six"](RuleSetName.HIT_POINTS), Tactics())
    for number in range(40):
        simulation.play(1, number)
    assert len(simulation.attacks._kept) < 100
