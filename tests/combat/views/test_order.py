"""What the GM's rows say, and what players are sent of someone with an alias."""

import re

import pytest

from catalog.stats.enums import RuleSetName
from catalog.stats.house_rules.classic import Wound
from combat.encounter.commands.set_wounds import SetWounds
from combat.rules.combatant import Role
from combat.rules.health import Change
from combat.views.order_html import rows_html
from tests.combat.fights import Game, character, hero, joining
from tests.combat.tracker_client import words


def bar(game):
    return re.findall(r"gauge-(good|warn|bad|muted)", rows_html(game.table))


def tags(game):
    found = re.findall(r'class="tag tag-(\w+)"[^>]*>(.*?)<', rows_html(game.table), re.DOTALL)
    return {" ".join(text.split()): kind for kind, text in found}


@pytest.mark.parametrize(("damage", "tone"), [(1, "warn"), (10, "bad"), (20, "muted")])
def test_a_bar_of_hit_points_takes_the_colour_of_the_wound(damage, tone):
    game = Game(character("Vex", hp=20))
    assert bar(game) == ["good"]
    game.hurt("Vex", damage)
    assert bar(game) == [tone]


@pytest.mark.parametrize(("wound", "tone"), [(Wound.WOUNDED, "warn"), (Wound.MORTALLY_WOUNDED, "muted")])
def test_a_wound_track_takes_the_colour_of_the_wound(wound, tone):
    game = Game(character("Vex"), rule_set=RuleSetName.CLASSIC)
    game.do(SetWounds(game.id("Vex"), wound))
    assert bar(game) == [tone]


def test_a_crew_members_row_names_the_craft_and_each_kind_of_tag_has_its_colour():
    game = Game(hero("Kessa"), "X-wing", joining("Thug", hidden=True))
    game.board("Kessa", "X-wing", Role.GUNNER)
    game.give("Kessa", "Prone")
    game.hurt("Kessa", 3, change=Change.STUN)
    assert tags(game).items() >= {
        ("Gunner, X-wing (T-65B)", "plain"),
        ("Prone ×", "effect"),
        ("Stun 3", "harm"),
        ("Hidden from players", "secret"),
    }


def test_a_folded_squad_tells_what_is_true_of_those_who_stand():
    game = Game(joining("3 Stormtrooper", as_squad=True, alias="Guard"))
    first, second, _ = (who.id for who in game.fight.combatants)
    game.give(first, "Prone")
    game.give(second, "Prone")
    game.hurt(second, 99)
    assert tags(game).items() >= {("Prone: 1", "effect"), ("Seen as Guard", "secret")}
    assert "2 of 3 stand" in rows_html(game.table)


def test_an_alias_is_set_dropped_and_undone_from_the_page(desk_of):
    desk = desk_of(hero("Kessa"), character("Vex"))
    vex = desk.id("Vex")
    assert "Undo reveals Vex" in desk.submit("alias", vex, alias="Dockhand").text
    desk.fire(attacker=vex, target="Kessa")
    exported = desk.get("log/players.md").text
    for sent in (desk.players_see(), exported):
        assert ("Dockhand" in sent, "Vex" in sent) == (True, False)
    desk.do("drop-alias", vex)
    assert "Dockhand turns out to be Vex" in desk.players_see()
    assert "Redo reveals Vex" in desk.undo().text
    assert "Vex" not in desk.players_see()


def test_a_delay_and_a_further_turn_show_in_the_order(desk_of):
    desk = desk_of(hero("Kessa"), character("Boss"))
    assert "Delayed to 49" in words(desk.submit("delay", "Kessa"))
    desk.submit("further-turn", "Boss", count="7")
    assert [desk.acting, desk.next(), desk.next()] == [["Boss"], ["Kessa"], ["Boss"]]
    assert "Boss's turn" in desk.players_see()


def test_keeping_someone_with_an_alias_proposes_their_real_name(desk_of):
    desk = desk_of(hero("Kessa"), joining("Thug", alias="Dockhand"))
    desk.submit("keep", "Thug (as Dockhand)")
    assert desk.order == ["Kessa", "Thug"]
