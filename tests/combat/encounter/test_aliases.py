"""Another name for players, and attackers who always show themselves."""

import pytest

from catalog.stats.wings import Flight
from combat.encounter import numbering
from combat.encounter.commands.attacks import Volley
from combat.encounter.commands.roster import EditSheet, Hide, RevealOnAttack, SetAlias
from combat.encounter.commands.wing_formation import DetachShip, FormWing
from combat.encounter.visibility.aliases import exposed
from combat.encounter.visibility.seat import known_table
from combat.forms.seats.attack import SeatAttack
from combat.rules.combatant import Role, Side
from combat.rules.refusal import Refusal
from tests.combat.fights import Game, character, hero, joining, spec

VEX = character("Inquisitor Vex", ["Blaster Rifle"])
BOTH = "Inquisitor Vex (as Dockhand)"


def seen(game):
    return [row.name for row in game.view.rows]


def test_a_foes_name_would_give_it_away():
    game = Game(hero("Kessa", weapons=["Blaster Rifle"]), joining(VEX, alias="Dockhand"))
    game.fire(BOTH, "Kessa", 19, 1, 2, 3)
    assert (seen(game), game.public_log) == (["Kessa", "Dockhand"], ["Dockhand hits Kessa for 6"])
    assert game.log[0].startswith(f"{BOTH} hits Kessa")
    form = str(SeatAttack(known_table(game.fight, game["Kessa"]), game["Kessa"], {}, {}, None))
    assert ("Dockhand" in form, "Vex" in form) == (True, False)
    game.do(SetAlias(game.ids(BOTH)))
    assert seen(game) == ["Kessa", "Inquisitor Vex"]
    assert game.public_log == ["Dockhand turns out to be Inquisitor Vex"]


def test_an_alias_is_numbered_among_those_who_really_have_that_name():
    game = Game("2 Stormtrooper", joining(VEX, alias="Stormtrooper"), "Stormtrooper", joining(VEX))
    assert seen(game) == [*(f"Stormtrooper {number}" for number in (1, 2, 3, 4)), "Inquisitor Vex"]


def test_an_alias_given_off_show_leaves_no_gap_in_the_numbers():
    game = Game("3 Stormtrooper")
    game.do(SetAlias(game.ids("Stormtrooper 2"), "Dockhand"))
    game.fight = numbering.without_gaps(game.fight, {}, {})
    assert seen(game) == ["Stormtrooper 1", "Dockhand", "Stormtrooper 2"]


def test_players_see_nothing_of_a_new_real_name():
    game = Game(joining(VEX, alias="Dockhand"))
    before = game.view
    game.do(EditSheet(game.id(BOTH), character("Darth Vex")))
    assert (game.view, game.order) == (before, ["Darth Vex (as Dockhand)"])


def test_an_alias_dropped_in_hiding_is_never_told():
    game = Game(joining(VEX, alias="Dockhand", hidden=True))
    game.do(SetAlias(game.ids(BOTH)))
    assert (game.public_log, game.order) == ([], ["Inquisitor Vex"])


def test_a_ship_that_leaves_a_wing_keeps_its_alias():
    game = Game()
    game.do(FormWing("Onyx Wing", (Flight(spec("TIE/ln"), 4),)))
    (wing,) = game.ids("Onyx Wing")
    game.do(SetAlias((wing,), "Contact"))
    game.do(DetachShip(wing))
    assert game.public_log[-1] == "Contact 2 breaks from Contact"


def test_undoing_an_alias_counts_as_revealing():
    game = Game(joining(VEX))
    before = game.fight
    game.do(SetAlias(game.ids("Inquisitor Vex"), "Dockhand"))
    assert [who.name for who in exposed(game.fight, before)] == ["Inquisitor Vex"]
    assert exposed(before, game.fight) == []


@pytest.mark.parametrize(("alias", "fault"), [(" ", "already know"), ("x" * 101, "at most 100")])
def test_a_name_that_changes_nothing_or_is_too_long_is_refused(alias, fault):
    game = Game("Thug")
    with pytest.raises(Refusal, match=fault):
        game.do(SetAlias(game.ids("Thug"), alias))


def test_a_hidden_combatant_attacks_and_is_always_revealed_until_the_gm_says_otherwise():
    game = Game(hero("Kessa", hp=99), joining(VEX, hidden=True, reveals=True, alias="Sniper"))
    sniper = game.fight.combatants[1].id
    game.fire(sniper, "Kessa", 19, 1, 2, 3)
    assert game.public_log == ["Sniper joins the fight", "Sniper hits Kessa for 6"]
    game.do(Hide((sniper,)))
    game.fire(sniper, "Kessa", 1)
    assert seen(game) == ["Kessa", "Sniper"]
    game.do(Hide((sniper,)))
    game.do(RevealOnAttack((sniper,), always=False))
    game.fire(sniper, "Kessa", 19, 1, 2, 3)
    assert (seen(game), game.public_log) == (["Kessa"], ["Kessa is hit for 6"])


def test_a_volley_reveals_only_those_who_are_set_to_show():
    game = Game(hero("Kessa", hp=999), joining("2 Stormtrooper", hidden=True, as_squad=True))
    squad = game.ids("Stormtrooper (A)", "Stormtrooper (B)")
    game.do(RevealOnAttack(squad[1:]))
    game.do(Volley(game.attack(squad[0], "Kessa"), squad, game.ids("Kessa")))
    assert [game[who].hidden for who in squad] == [True, False]


def test_a_craft_that_is_set_to_show_is_revealed_by_its_gunner():
    craft = joining("TIE/ln", hidden=True, reveals=True)
    game = Game(joining("TIE pilot", hidden=True), craft, joining("X-wing", side=Side.PARTY))
    game.board("TIE pilot", "TIE/ln", Role.PILOT)
    game.fire("TIE pilot", "X-wing", weapon="laser")
    assert seen(game) == ["TIE/ln", "X-wing (T-65B)"]
