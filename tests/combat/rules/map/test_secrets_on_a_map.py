"""What is hidden, or on a map that is not shown, is not given away by a move, a blast or a chase."""

import pytest

from catalog.stats.enums import Difficulty
from catalog.stats.house_rules.movement import Pace
from combat.encounter.commands.attacks import Fire
from combat.encounter.commands.places import ShowMap
from combat.encounter.commands.positions import PutInPlace, PutWithSide, TakeOffMap
from combat.encounter.commands.roster import Hide
from combat.encounter.commands.track import EndChase, Intent, StartChase, Terms
from combat.rules.dice import Purpose, RollNeeded
from combat.rules.engagement import engage
from combat.rules.map.values import Point
from combat.rules.rule_sets import RULE_SETS
from tests.combat.fights import Game, character, hero, joining
from tests.combat.maps import at, draw, typed, worked_out
from tests.combat.rules.map.test_attacks_on_a_map import blow, crowd
from tests.combat.rules.map.test_chase import run
from tests.combat.rules.map.test_movement import SKIFF, runner, skiff, with_roll


def needed(game):
    return [roll.needed for event in game.step.events for roll in event.public_rolls]


@pytest.mark.parametrize("shown", [True, False])
def test_a_chase_leaves_the_map_shown_or_not_as_it_was(shown):
    game = runner()
    game.do(ShowMap(shown))
    game.do(StartChase(game.ids("Ann"), game.ids("Bo"), 10, shown=not shown))
    game.do(EndChase())
    assert (game.view.map is not None) is shown


@pytest.mark.parametrize(("shown", "told"), [(True, 15), (False, None)])
def test_players_read_a_terrains_difficulty_only_if_they_see_the_map(shown, told):
    game = runner()
    game.do(ShowMap(shown))
    draw(game, "Rubble", 5, 0, 4, terrain="difficult")
    with_roll(game, "Ann", (5, 0), 15)
    assert needed(game) == [told]
    game = Game(hero("Skiff"), character("Bike 1"), character("Bike 2"))
    game.do(
        StartChase(
            game.ids("Skiff"), game.ids("Bike 1", "Bike 2"), 9, Terms(Difficulty.MODERATE), shown=shown
        )
    )
    run(game, Skiff=Intent(Pace.HIGH))
    assert needed(game) == [told]


@pytest.mark.parametrize("total", [24, 20, 17])
def test_a_hidden_pilots_mishap_seems_to_be_the_crafts(total):
    def seen(has_pilot):
        game = skiff()
        if has_pilot:
            game.do(joining(character("Spy", repulsorlift_operation="4D"), hidden=True, initiative=50))
            game.board("Spy", "Skiff")
        draw(game, "Canyon", 0, 0, 900, terrain="difficult")
        with_roll(game, "Skiff", (200, 0), total)
        return game.public_log, {row.name: row.notes for row in game.view.rows}

    assert seen(True) == seen(False)


@pytest.mark.parametrize("in_a_place", [True, False])
def test_those_in_view_stand_as_they_would_without_the_hidden_who_are_put_with_them(in_a_place):
    def spot(*names):
        game = Game(hero("Ann"), joining(SKIFF, hidden=True), character("Bo"))
        bar = draw(game, "Bar", 30, 0, 20)
        game.do(PutInPlace(game.ids(*names), bar) if in_a_place else PutWithSide(game.ids(*names)))
        return at(game, "Bo")

    assert spot("Skiff", "Bo") == spot("Bo")


def test_a_throw_at_a_point_never_takes_its_odds_from_someone_hidden():
    game = crowd(Cy=(-20, 16), Di=(-20, 19))
    game.do(Hide(game.ids("Cy")))
    assert engage(game.table, worked_out(game, "Ann", "Bo", aim=Point(-20, 15))).target.name == "Di"


@pytest.mark.parametrize("rule_set", RULE_SETS)
def test_a_player_is_not_asked_for_the_damage_of_a_zone_that_holds_only_the_hidden(rule_set):
    def asked(game):
        attack, labels = worked_out(game, "Ann", "Bo"), []
        while True:
            answers = {"damage": ",".join(["auto"] * len(labels))} if labels else {}
            try:
                game.do(Fire(attack), dice=typed({Purpose.DAMAGE}, **answers))
            except RollNeeded as pause:
                labels.append(pause.question.label)
            else:
                return labels

    plain, secret = (crowd(rule_set, Cy=(0, 3), Di=(0, 5)) for _ in range(2))
    plain.do(TakeOffMap(plain.ids("Cy")))
    secret.do(Hide(secret.ids("Cy")))
    assert asked(secret) == asked(plain)
    assert any(line.startswith("Cy is caught") for line in secret.log)


def test_a_charge_runs_into_a_hidden_wall_and_is_not_refused_for_it():
    game = runner()
    draw(game, "Force field", 0, 5, 4, 1, solid=True, hidden=True)
    game.do(Fire(blow(game)))
    assert game.public_log == ["Ann moves 4 m", "Ann does not reach Bo"]
