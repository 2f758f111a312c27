"""A specialisation matches the other names that the catalog has for a weapon."""

import pytest
from msgspec.structs import replace

from catalog import lookup, stock, store
from catalog.models import Character, Weapon
from combat.encounter.commands.roster import EditSheet
from combat.rules.engagement import engage
from combat.services import catalog_updates, encounters, fights, history
from tests.combat.fights import Game, character, code
from tests.combat.services.archive.test_extremes import assert_it_comes_back

KNIFE_FIGHTER = replace(character("Cutter", weapons=["Dagger"]), skills={"melee combat: knife": code("6D")})


@pytest.fixture
def desk(stocked, desk_of):
    return desk_of("Thug")


def rolled(desk, name="Cutter"):
    """The dice of an attack on the Thug with their first weapon."""
    who = desk[name]
    attack = engage(desk.table, desk.attack(name, "Thug", who.sheet.weapons[0].name))
    return str(who.sheet.skill(attack.arm.skill, attack.used_with))


def from_catalog(desk, gm, sheet=KNIFE_FIGHTER):
    store.save_all([sheet], gm)
    desk.submit("add", text=sheet.name)


def test_a_character_from_the_catalog(desk, gm):
    from_catalog(desk, gm)
    assert (rolled(desk), catalog_updates.outdated(desk.fight)) == ("6D", [])


def test_a_pasted_character(desk):
    block = "Cutter: All stats are 2D except: melee combat: knife 6D. Move: 10. Equipment: knife."
    desk.submit("paste", **{"paste-text": block})
    assert (desk["Cutter"].sheet.weapons[0].name, rolled(desk)) == ("Dagger", "6D")


def test_a_character_who_is_made_up_and_then_edited(desk):
    desk.submit("make-up", called="Cutter", weapon=lookup.named("weapon", "Dagger").source)
    desk.submit("edit", "Cutter", skills="melee combat: knife 6D")
    assert rolled(desk) == "6D"


@pytest.mark.parametrize(("change", "dice"), [({"code": "2D"}, "6D"), ({"name": "Club"}, "2D")])
def test_an_edited_weapon_keeps_them_unless_it_is_renamed(desk, gm, change, dice):
    from_catalog(desk, gm)
    desk.submit("edit-gear", "Cutter", query={"rack": "weapons", "item": "Dagger"}, **change)
    assert rolled(desk) == dice


@pytest.mark.parametrize(
    ("weapon", "skill", "dice"),
    [
        ("Submachine Gun", "firearms: smg", "6D"),
        ("Fragmentation Grenade", "grenade: frag grenade", "6D"),
        ("Fragmentation Grenade", "grenade: stun grenade", "2D"),
        ("Blaster Pistol", "blaster: heavy blaster", "2D"),
        ("Blaster Pistol", "blaster: blaster rifle", "2D"),
        ("Vibroblade", "melee combat: knife", "2D"),
        ("Submachine Gun", "firearms: smg gun", "2D"),  # The words of two names are not pooled.
    ],
)
def test_it_must_match_one_name(desk, gm, weapon, skill, dice):
    from_catalog(desk, gm, replace(character("Cutter", weapons=[weapon]), skills={skill: code("6D")}))
    assert rolled(desk) == dice


def test_a_name_that_the_gm_adds_is_offered_to_those_whom_it_helps(desk, gm):
    from_catalog(desk, gm, replace(KNIFE_FIGHTER, skills={"melee combat: shiv": code("6D")}))
    from_catalog(desk, gm, character("Cook", weapons=["Dagger"]))
    store.save_all([stock.spec("Dagger")], gm, {("weapon", "Dagger"): ["knife", "shiv"]})
    assert (rolled(desk), catalog_updates.outdated(desk.fight)) == ("2D", ["Cutter"])
    fights.perform(desk.encounter, catalog_updates.offer(desk.fight))
    assert (rolled(desk), catalog_updates.outdated(desk.fight)) == ("6D", [])


def test_a_fight_stored_without_them_has_nothing_newer_to_take(stocked):
    sheets = lookup.all_specs("character")
    game = Game(*sheets, rules=lookup.house_rules(), start=False)
    first = game.fight.combatants[0]
    game.do(EditSheet(first.id, replace(first.sheet, move=12)))
    assert catalog_updates.outdated(game.fight) == []


def test_saving_from_a_fight_adds_nothing_to_the_catalogs_history(desk, gm):
    from_catalog(desk, gm)
    sheet, before = desk["Cutter"].sheet, (Character.history.count(), Weapon.history.count())
    store.save_all([sheet, *sheet.weapons], gm)
    assert (Character.history.count(), Weapon.history.count()) == before


def test_a_weapon_that_is_given_in_the_fight(desk, gm):
    from_catalog(desk, gm, replace(KNIFE_FIGHTER, weapons=()))
    desk.do("add-gear", "Cutter", value=lookup.named("weapon", "Dagger").source)
    assert rolled(desk) == "6D"


def test_a_campaign_file_keeps_them_and_the_links_to_the_catalog(desk, gm):
    from_catalog(desk, gm)
    [copy] = encounters.of([assert_it_comes_back(desk.encounter.campaign)])
    sheet = history.current(copy).combatants[-1].sheet
    assert sheet == desk["Cutter"].sheet
    assert all([sheet.source, sheet.weapons[0].source])
