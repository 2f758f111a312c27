import pytest

from catalog.stats.enums import RuleSetName
from combat.encounter.commands.extra_turns import GiveFurtherTurn
from combat.encounter.commands.reinforcements import AddReinforcements
from combat.encounter.table import Table
from combat.forecast import report, what_if
from combat.forecast.messages import in_order
from combat.forecast.progress import ForecastProgress, ForecastRequest, WhatIf
from combat.forecast.results import Outcome, Results
from combat.forecast.simulation import Simulation
from combat.rules.combatant import Side
from combat.rules.health import Change
from combat.tactics.settings import Tactics
from tests.combat.fights import Game, character, hero, house_rules, joining
from tests.combat.forecast.skirmishes import friend, prepared, wing


def finished(fight, asked=None, fights=60, at_a_time=1000, **tactics):
    question = ForecastRequest(fight=fight, what_if=asked, fights=fights, tactics=Tactics(**tactics))
    study = ForecastProgress(question)
    while not study.is_finished:
        job = study.job()
        simulation = Simulation(question.fight_for(job), question.tactics)
        numbers = range(job.first, job.end)[:at_a_time]
        study = study.after(job, [simulation.play(question.seed, number) for number in numbers])
    return study


def mirror(friends, foes):
    return prepared(Game(friend("Thug", friends), f"{foes} Thug", start=False))


@pytest.mark.parametrize(
    ("won", "fights", "margin"), [(620, 1000, 0.0305), (0, 1000, 0.0038), (10, 10, 0.2775)]
)
def test_the_margin_is_wilsons(won, fights, margin):
    assert Results(fights=fights).margin(won) == pytest.approx(margin, abs=1e-4)


def test_undecided_fights_are_no_wins_and_have_no_length():
    tally = Results().plus(Outcome(Side.FOE, 3, ("a", "b"))).plus(Outcome(None, 2, ("a",)))
    tally = tally.plus(Outcome(None, 50, (), timed_out=True))
    assert (tally.won, tally.lost, tally.both_fell, tally.timed_out) == (0, 1, 1, 1)
    assert (tally.rounds, tally.down, tally.anyone_down) == ({2: 1, 3: 1}, {"a": 2, "b": 1}, 2)
    assert (tally.rounds_within(0.5), tally.rounds_within(0.9)) == (3, None)


def test_rare_long_fights_share_the_last_column():
    study = ForecastProgress(
        ForecastRequest(fight=mirror(1, 1)), now=Results(fights=100, won=100, rounds={2: 60, 3: 39, 40: 1})
    )
    columns = report.verdicts(study)[0].rounds.columns
    assert [(each.label, each.figure) for each in columns] == [("1", "0%"), ("2", "60%"), ("3+", "40%")]


def test_shares_are_dealt_back_up_to_the_first_gap():
    assert list(in_order([[0, 2, 4, 6], [1, 3]])) == [0, 1, 2, 3, 4]
    assert list(in_order([[0], [1, 3]])) == [0, 1]


@pytest.mark.parametrize("foes", [1, 9])
def test_an_even_fight_against_twins_is_one_each(foes):
    study = finished(mirror(3, foes), WhatIf(foe="Thug"))
    assert report.even_answer(study) == "3 × Thug makes an even fight."
    assert study.now.fights == study.changed.fights == 60


def test_batching_changes_nothing():
    fight, asked = mirror(2, 1), WhatIf(foe="Thug")
    assert finished(fight, asked, at_a_time=23) == finished(fight, asked)


def test_it_says_when_even_one_is_too_many():
    study = finished(Game(friend("Thug"), "2 AT-ST").fight, WhatIf(foe="AT-ST"), fights=10)
    assert "behind even against 1 × AT-ST" in report.even_answer(study)


def test_it_says_when_no_number_is_enough(monkeypatch):
    monkeypatch.setattr(what_if, "MOST_COMBATANTS", 6)
    study = finished(Game(friend("AT-AT"), character("Clerk")).fight, WhatIf(foe="Clerk"), fights=10)
    assert "ahead even against 5 × Clerk" in report.even_answer(study)


def test_it_says_when_nobody_can_win():
    study = finished(Game(friend("landspeeder"), character("Clerk")).fight, WhatIf(foe="Clerk"), fights=10)
    assert "round limit undecided" in report.even_answer(study)
    assert report.verdicts(study)[0].notes == (
        "Nobody had won by the limit of 50 rounds in 100% of the fights.",
    )


def test_other_house_rules_change_only_the_what_if():
    fight, frail = mirror(2, 2), house_rules(points={"strength_die": 1, "dexterity_die": 1})
    study = finished(fight, WhatIf(rules=frail))
    assert study.now == finished(fight).now
    assert study.changed.rounds_within(0.5) < study.now.rounds_within(0.5)


def test_with_no_foe_left_the_party_has_won():
    assert finished(mirror(1, 2), WhatIf(foe="Thug", count=0)).changed.won == 60


def test_only_standing_foes_are_counted_and_newcomers_are_unhurt():
    game = Game(hero("Kessa"), "3 Stormtrooper", "Blast Door")
    game.hurt("Stormtrooper 1", 99)
    game.hurt("Stormtrooper 3", 4)
    assert what_if.foe_counts(game.fight) == {"Stormtrooper": 2}
    more = what_if.with_count(game.fight, "Stormtrooper", 5)
    assert what_if.foe_counts(more) == {"Stormtrooper": 5}
    troopers = [who for who in more.combatants if who.sheet.name == "Stormtrooper"]
    assert sum(who.harm == game["Stormtrooper 2"].harm for who in troopers) == 4


def test_a_craft_leaves_with_its_crew():
    game = Game(hero("Kessa"), "2 TIE/ln", "TIE pilot")
    game.board("TIE pilot", "TIE/ln 2")
    assert [who.name for who in what_if.with_count(game.fight, "TIE/ln", 1).combatants] == [
        "Kessa",
        "TIE/ln 1",
    ]


def test_a_wing_is_counted_in_ships():
    game = Game(friend("X-wing"), start=False)
    game.do(wing("Black", Side.FOE, {"TIE/ln": 9, "TIE Bomber": 3}))
    assert what_if.foe_counts(game.fight) == {"ship in Black": 12}
    larger = Table.of(what_if.with_count(game.fight, "ship in Black", 40)).get(game.id("Black")).sheet
    assert [flight.ships for flight in larger.flights] == [30, 10]
    assert larger.hull > game["Black"].sheet.hull


def test_a_wreck_that_other_house_rules_give_some_struct_is_no_longer_doomed():
    game = Game(hero("Kessa"), "X-wing", "Thug")
    game.board("Kessa", "X-wing")
    game.hurt("X-wing", 9999, 61, change=Change.DIRECT)
    sturdier = {scale: 2 * points for scale, points in game.fight.rules.points.hull_die.items()}
    changed = what_if.with_rules(game.fight, house_rules(points={"hull_die": sturdier}))
    assert game["X-wing"].harm.rounds_left
    assert changed.find(game.id("X-wing")).harm.rounds_left is None


def test_more_of_a_boss_have_its_further_turn():
    game = Game(hero("Kessa"), "Thug")
    game.do(GiveFurtherTurn(game.ids("Thug"), 5))
    more = what_if.with_count(game.fight, "Thug", 3)
    assert [who.further_turns for who in more.combatants[1:]] == [(5,)] * 3


@pytest.mark.parametrize("rule_set", RuleSetName)
def test_reinforcements_with_a_round_are_fought_and_those_on_call_are_not(rule_set):
    def outcomes(*waves):
        game = Game(hero("Kessa", weapons=["Blaster Rifle"]), character("Clerk", hp=1), rule_set=rule_set)
        for due in waves:
            game.do(AddReinforcements(joining("Stormtrooper", 12), due))
        simulation = Simulation(game.fight, Tactics())
        return [simulation.play(1, number) for number in range(20)]

    assert outcomes(None) == outcomes()
    assert all(outcome.winner is Side.FOE and outcome.rounds >= 4 for outcome in outcomes(4))
