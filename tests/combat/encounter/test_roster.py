"""Labels, edits in mid-fight, and later figures from the catalog."""

import pytest
from msgspec.structs import replace

from catalog.stats.rolls import Roll
from combat.encounter.catalog_updates import sources, updated
from combat.encounter.commands.fight import TakeUpdates
from combat.encounter.commands.roster import EditSheet, Hide, Remove
from combat.encounter.state import MOST_COMBATANTS
from combat.rules.refusal import Refusal
from tests.combat.fights import Game, character, code, house_rules, joining, spec


def edit(game, name, **changes):
    game.do(EditSheet(game.id(name), replace(game[name].sheet, **changes)))


def test_six_identical_troopers_are_added_one_is_removed_two_more_join():
    game = Game("6 Stormtrooper")
    game.do(Remove(game.ids("Stormtrooper 6")))
    game.do(joining("2 Stormtrooper", initiative=1))
    assert game.order == [f"Stormtrooper {number}" for number in (1, 2, 3, 4, 5, 7, 8)]
    game.hurt("Stormtrooper 2", 20)
    edit(game, "Stormtrooper 3", hp=30)
    assert [game.points(name)["HP"] for name in game.order] == [18, 14, 30, 18, 18, 18, 18]


def test_someone_who_came_alone_keeps_their_plain_name():
    assert Game("Thug", "Thug").order == ["Thug", "Thug 2"]


def test_the_hidden_are_numbered_when_revealed_so_players_see_no_gap():
    game = Game("2 Thug", joining("2 Thug", hidden=True), "Thug")
    assert game.order == ["Thug 1", "Thug 2", "Thug (A)", "Thug (B)", "Thug 3"]
    game.do(Hide(game.ids("Thug (B)"), hidden=False))
    assert game.public_log == ["Thug 4 joins the fight"]


def test_the_gm_can_tell_a_hidden_one_from_a_namesake_who_came_later():
    assert Game(joining("Thug", hidden=True), "Thug").order == ["Thug (A)", "Thug"]


def test_a_fight_has_a_limit():
    with pytest.raises(Refusal, match=f"at most {MOST_COMBATANTS}"):
        Game("Thug").do(joining("Thug", MOST_COMBATANTS))


def test_removing_a_craft_sets_down_those_aboard():
    game = Game("Thug", "TIE/ln")
    game.board("Thug", "TIE/ln")
    game.do(Remove(game.ids("TIE/ln")))
    assert game["Thug"].berth is None


RIFLE = replace(spec("Blaster Rifle"), source="weapon:1")
VEST = replace(spec("Protective Vest"), source="armour:1")
GUARD = replace(character("Guard", [RIFLE], [VEST], blaster="3D", dodge="3D"), source="character:1")


@pytest.fixture
def worn():
    """The guard has fired once, and lost 4 of the vest's 6 points."""
    game = Game(GUARD, "Thug")
    game.fire("Guard", "Thug", 1)
    game.hurt("Guard", 4)
    return game


def test_renamed_gear_keeps_its_wear(worn):
    edit(
        worn, "Guard", weapons=(replace(RIFLE, name="Bess", source=""),), armour=(replace(VEST, name="Coat"),)
    )
    assert (worn["Guard"].spent, worn.points("Guard")["Armour"]) == ({"Bess": 1}, 2)


def test_new_gear_does_not_take_over_the_wear_of_what_it_replaces(worn):
    edit(worn, "Guard", weapons=(spec("Bowcaster"),), armour=(spec("Field Armour"),))
    assert (worn["Guard"].spent, worn.points("Guard")["Armour"]) == ({}, 9)


def take(game, *latest, rules=None):
    game.do(TakeUpdates({each.source: each for each in latest}, rules or game.fight.rules, None))


def test_the_catalog_is_edited_while_a_fight_is_running(worn):
    rifle = replace(RIFLE, name="E-11", damage=(Roll(4, 10),))
    assert sources(worn.fight.combatants) == {"weapon:1", "armour:1", "character:1"}
    assert updated(worn["Guard"], {each.source: each for each in (RIFLE, VEST, GUARD)}) == worn["Guard"]
    take(worn, replace(GUARD, name="Sentry", strength=code("3D")), rifle)
    assert (worn["Guard"].sheet.weapons, worn["Guard"].spent) == ((rifle,), {"E-11": 1})
    assert worn.points("Guard") == {"Armour": 2, "HP": 26}


def test_an_update_keeps_the_gms_own_edits_and_taking_it_again_changes_nothing(worn):
    edit(worn, "Guard", hp=30, skills=GUARD.skills | {"dodge": code("5D")}, armour=())
    latest = replace(
        GUARD, hp=12, skills=dict.fromkeys(GUARD.skills, code("4D")), weapons=(RIFLE, spec("Dagger"))
    )
    take(worn, latest)
    sheet, taken = worn["Guard"].sheet, worn.fight
    assert (sheet.hp, sheet.skills) == (30, {"blaster": code("4D"), "dodge": code("5D")})
    assert (sheet.weapons, sheet.armour) == (latest.weapons, ())
    take(worn, latest)
    assert worn.fight == taken


@pytest.mark.parametrize(("rack", "piece"), [("weapons", RIFLE), ("armour", VEST)])
def test_gear_that_the_catalog_renames_to_clash_with_the_sheets_own_stays_as_it_was(worn, rack, piece):
    edit(worn, "Guard", **{rack: (piece, replace(piece, name="Spare", source=""))})
    before = worn.fight
    take(worn, replace(piece, name="Spare"))
    assert worn.fight == before


def test_an_entry_deleted_from_the_catalog_stays_in_the_fight(worn):
    before = worn.fight
    take(worn)
    assert worn.fight == before


def test_newer_house_rules_change_the_most_and_keep_the_damage(worn):
    take(worn, rules=house_rules(points={"physical_die": 10}))
    assert worn.points("Guard")["Armour"] == 9
