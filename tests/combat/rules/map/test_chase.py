"""A chase on a track."""

import pytest
from msgspec.structs import replace

from catalog import stock
from catalog.stats.enums import Difficulty, RuleSetName
from catalog.stats.house_rules.movement import Pace
from combat.encounter.commands.chases import Chase
from combat.encounter.commands.moves import Goal, MakeMove
from combat.encounter.commands.roster import Hide
from combat.encounter.commands.track import EndChase, Intent, PlanChase, RunChase, StartChase, Terms
from combat.rules.combatant import Side
from combat.rules.map.values import ORIGIN, Backdrop, Closing, Map
from combat.rules.refusal import Refusal
from combat.rules.rule_sets import RULE_SETS
from tests.combat.fights import Game, joining, spec
from tests.combat.maps import at, draw, put, situation, typed
from tests.combat.rules.map.test_movement import SKIFF, next_round

GUNS = spec("Millennium Falcon (Rebellion era)").guns[:1]
BIKES = ("Bike 1", "Bike 2")


def chase(rule_set=RuleSetName.HIT_POINTS, lead=100, start=True, **terms):
    """The skiff has Move 100, and the bikes 150."""
    quarry, bike = replace(SKIFF, guns=GUNS), replace(SKIFF, name="Bike", move=150, guns=GUNS)
    game = Game(joining(quarry, side=Side.PARTY), joining(bike, 2), rule_set=rule_set)
    if start:
        game.do(StartChase(game.ids("Skiff"), game.ids(*BIKES), lead, Terms(**terms)))
    return game


def run(game, dice=None, **intents):
    picks = {game.id(name.replace("_", " ")): intent for name, intent in intents.items()}
    game.do(RunChase(stock.spec("Fled"), picks), dice=dice)
    return [at(game, name)[0] for name in ("Skiff", *BIKES)]


def leads(game):
    return {lane.token.name: lane.lead for lane in game.view.map.chase.lanes}


@pytest.mark.parametrize("rule_set", RULE_SETS)
def test_everyone_moves_together_and_rolls_once_however_many_are_chasing(rule_set):
    game, high = chase(rule_set), Intent(Pace.HIGH)
    assert run(game, typed(check="9,9"), Skiff=high, Bike_1=high) == [200, 200, 50]
    assert leads(game) == {"Skiff": 0, "Bike 1": 0, "Bike 2": -150}
    with pytest.raises(Refusal, match="has moved in this round"):
        run(game)
    next_round(game)
    assert run(game, typed(check="9,9")) == [400, 400, 200]


@pytest.mark.parametrize(
    ("intent", "reached"), [(Intent(Pace.CRUISING, 30), 70), (Intent(Pace.CRUISING, 30, Closing.PASS), 130)]
)
def test_a_pursuer_stops_at_their_gap_and_passes_only_on_purpose(intent, reached):
    assert run(chase(lead=20), Bike_1=intent)[:2] == [100, reached]


def test_whoever_is_behind_fires_forward_at_a_rear_and_those_who_keep_pace_have_no_speed_between_them():
    game = chase(lead=40)
    run(game, Bike_1=Intent(Pace.CRUISING, 40))
    behind, ahead = situation(game, "Bike 1", "Skiff"), situation(game, "Skiff", "Bike 1")
    assert (behind.distance, behind.arc, behind.facing, behind.speed_difference) == (40, "front", "rear", 0)
    assert (ahead.arc, ahead.facing) == ("rear", "front")


def test_a_mishap_costs_ground():
    game = chase(terrain=Difficulty.MODERATE)
    assert run(game, typed(check=10), Skiff=Intent(Pace.HIGH)) == [100, 50, 50]


def test_a_pursuer_can_ram():
    game = chase(lead=20)
    run(game, typed(check=20, defence=4), Bike_1=Intent(Pace.CRUISING, closing=Closing.RAM))
    assert "Bike 1 rams Skiff" in game.log


@pytest.mark.parametrize(
    ("terms", "escapes"),
    [
        ({"escape_lead": 50}, True),
        ({"escape_lead": 51}, False),
        ({"finish": 100}, True),
        ({"finish": 101}, False),
        ({}, False),
    ],
)
def test_the_quarry_gets_away_at_a_lead_or_a_finish_line(terms, escapes):
    game = chase(**terms)
    run(game)
    assert (game.conditions("Skiff") == ["Fled"], "Skiff gets away" in game.public_log) == (escapes, escapes)


def test_a_wrecked_pursuer_stays_behind_and_does_not_count():
    game = chase(escape_lead=200)
    put(game, "Bike 2", -900, 55)
    game.hurt("Bike 1", 9000)
    assert run(game) == [100, -100, -750]
    assert game.conditions("Skiff") == ["Fled"]


def test_players_see_neither_a_hidden_pursuer_nor_anyones_pick():
    game = chase()
    put(game, "Bike 1", -10, 0)
    game.do(Hide(game.ids("Bike 1")))
    before = game.view
    game.do(PlanChase(game.id("Bike 2"), Intent(Pace.ALL_OUT)))
    assert (leads(game), game.view, game.public_log) == ({"Skiff": 100, "Bike 2": -100}, before, [])


def test_the_map_is_as_it_was_after_a_chase():
    game = chase(start=False)
    put(game, "Skiff", 7, 8, 45)
    draw(game, "Hangar", 0, 0, cover="half")
    before = game.fight
    game.do(StartChase(game.ids("Skiff"), game.ids(*BIKES), 100, shown=False))
    assert situation(game, "Bike 1", "Skiff").cover == "none"
    game.do(EndChase())
    assert (game.fight.map, game.fight.combatants) == (before.map, before.combatants)
    game = chase()
    game.do(EndChase())
    assert (game.fight.map, at(game, "Skiff")) == (None, None)


def test_a_chase_does_not_change_the_unit_of_a_map_that_has_only_a_picture():
    game = chase(start=False)
    game.fight = replace(game.fight, map=Map(backdrop=Backdrop("plan", ORIGIN, 40, 20)))
    with pytest.raises(Refusal, match="map is in m"):
        game.do(StartChase(game.ids("Skiff"), game.ids(*BIKES), 10, in_space=True))


def test_a_chase_has_no_single_moves_and_no_opposed_rolls():
    game = chase()
    for command in (MakeMove(game.ids("Skiff"), Goal(5, 0)), Chase(*game.ids("Skiff", "Bike 1"))):
        with pytest.raises(Refusal, match=r"moves together|on the map"):
            game.do(command)


def test_with_every_pursuer_wrecked_the_quarry_has_all_the_lead_it_needs():
    game = chase(escape_lead=5000)
    for bike in BIKES:
        game.hurt(bike, 9000)
    run(game)
    assert game.conditions("Skiff") == ["Fled"]
