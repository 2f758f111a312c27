"""The panel, with ranges that live in the fight: chases, undo, squads, real dice and a second tab."""

import re
from random import Random

import pytest
from django.test import Client

from catalog.stats.enums import Arc, RuleSetName
from catalog.stats.ranges import Band
from combat.encounter.commands.attacks import SetAmmunition
from combat.rules.combatant import Side
from combat.rules.weapons import arms_of
from combat.services import fights, pending
from tests.combat.encounter.random_commands import opening
from tests.combat.fights import Game, hero, joining
from tests.combat.tracker_client import Desk, stored, words

ONE, TWO, THREE = (f"Stormtrooper {number}" for number in (1, 2, 3))


@pytest.fixture
def duel(desk_of):
    return desk_of(hero("Kessa", weapons=["Blaster Rifle", "G-Tech"], hp=90), "3 Stormtrooper")


@pytest.fixture
def squad(desk_of):
    return desk_of(joining("3 Stormtrooper", as_squad=True), hero("Kessa", hp=90), hero("Oren", hp=90))


def aim(desk):
    return desk[desk.panel["p-attacker"]].name, desk[desk.panel["p-target"]].name


def press_l(desk, reply):
    [button] = re.findall(r'<button[^>]*id="reload"[^>]*>', reply.text)
    sent = dict(re.findall(r'data-(\w+)="([^"]*)"', button))
    return desk.do(
        "reload", desk[sent.pop("who")].name, **{name: sent[name] for name in sent if name != "do"}
    )


def spent(desk, *names):
    return [sum(desk[name].spent.values()) for name in names]


def test_a_chase_moves_the_panel_and_the_shot_keeps_it(duel):
    duel.choose(band="short")
    duel.do("chase", "Kessa", other=duel.id(ONE), wants="open", check="30, 2")
    assert duel.panel["p-band"] == "medium"
    duel.fire(hit="1")
    duel.next()
    assert (aim(duel), duel.panel["p-band"]) == ((ONE, "Kessa"), "medium")
    for _ in range(3):
        duel.undo()
    assert duel.panel["p-band"] == "short"


def test_choosing_a_range_is_no_step_and_keeps_redo(duel):
    duel.fire(hit="1")
    duel.undo()
    duel.choose(distance="150")
    duel.reload_page()
    assert (duel.steps, duel.encounter.top, duel.panel["p-distance"], duel.panel["p-band"]) == (
        0,
        1,
        "150",
        "long",
    )


def test_picking_a_band_drops_the_distance_and_a_mistyped_one_drops_nothing(duel):
    duel.choose(distance="150")
    duel.choose(distance="1x")
    duel.reload_page()
    assert duel.panel["p-distance"] == "150"
    duel.choose(band="medium")
    assert (duel.panel["p-distance"], duel.panel["p-band"]) == ("", "medium")


def test_a_second_tab_rolls_what_it_shows_and_then_follows_the_fight(duel, gm):
    client = Client()
    client.force_login(gm)
    other = Desk(client, duel.encounter)
    stale = other.panel.data
    duel.choose(band="long")
    other.post("preview/", stale)
    assert other.panel["p-band"] == "long"
    assert "at short" in words(other.post("fire/", stale | {"p-hit": "1"}))


@pytest.mark.parametrize("attacker", ["Kessa", THREE])
def test_undoing_a_killing_shot_brings_its_panel_back(duel, attacker):
    duel.choose(attacker=attacker)
    duel.choose(target=TWO)
    duel.choose(damage_modifier="50", cover="half")
    before = duel.panel.data
    duel.fire(hit="20", damage="30")
    assert aim(duel) == ("Kessa", ONE)
    duel.choose(target=THREE)
    duel.undo()
    assert duel.panel.data == before


def test_undoing_a_volley_brings_back_its_spread(squad):
    squad.choose(target="Oren")
    squad.choose(spread=squad.id("Kessa"), damage_modifier="99")
    before = squad.panel.data
    squad.fire(hit="20, 20", damage="9, 9")
    squad.undo()
    assert squad.panel.data == before


def test_spread_fire_shows_each_pairs_odds_and_rolls_against_them(squad):
    squad.choose(target="Oren")
    squad.choose(band="long")
    squad.choose(target="Kessa")
    shown = words(squad.choose(spread=squad.id("Oren")))
    assert "2 × Stormtrooper → Kessa, short 7+ on the d20" in shown
    assert f"{TWO} → Oren, long 9+ on the d20" in shown
    assert re.findall(r"needed (\d+)", words(squad.fire(hit="1, 1, 1"))) == ["7", "9", "7"]


def test_a_squad_fires_one_by_one_until_it_is_ticked_again(squad):
    squad.choose(target="Oren")
    reply = squad.fire(volley="", hit="1")
    assert (aim(squad), "p-volley" in squad.panel.data) == ((TWO, "Oren"), False)
    on_the_squads_row, on_its_own = "Has fired: 1", "Has fired"
    assert re.findall(r"Has fired(?:: \d+)?", words(reply)) == [on_the_squads_row, on_its_own]
    squad.fire(hit="1")
    assert spent(squad, ONE, TWO, THREE) == [1, 1, 0]
    squad.undo()
    assert aim(squad) == (TWO, "Oren")
    assert "All 2 fire" in words(squad.choose(volley="on"))
    squad.fire(hit="1, 1")
    assert spent(squad, ONE, TWO, THREE) == [1, 1, 1]


@pytest.mark.parametrize("empty", [(ONE, TWO), (TWO, THREE)])
def test_l_reloads_every_empty_weapon_of_a_squad(squad, empty):
    for name in (ONE, TWO, THREE):
        fights.perform(
            squad.encounter, SetAmmunition(squad.id(name), {"Blaster Rifle": 100 if name in empty else 5})
        )
    press_l(squad, squad.choose(weapon="weapon:Blaster Rifle"))
    assert spent(squad, ONE, TWO, THREE) == [0 if name in empty else 5 for name in (ONE, TWO, THREE)]


def test_l_only_cocks_a_weapon_that_has_charges_left(duel):
    duel.choose(weapon="weapon:G-Tech Double-Barrelled Blaster")
    assert "48 shots left" in words(press_l(duel, duel.fire(shots="2", hit="1, 1")))
    assert duel.log[-1].startswith("Kessa cocks")


def test_a_question_names_who_shoots_whom_wherever_it_is_asked(squad):
    squad.choose(spread=squad.id("Oren"), ask_dice="on")
    assert f"{ONE} attacks Kessa To hit" in words(squad.fire())
    for reply in (squad.answer("1"), squad.get(), squad.do("next")):
        assert f"{TWO} attacks Oren To hit" in words(reply)
        assert re.search(r'<form id="attack"[^>]* hidden', reply.text)


def test_asking_for_every_roll_asks_for_the_destruction_table(gm, gm_client):
    game = Game(joining("X-wing", side=Side.PARTY), "TIE/ln", "TIE pilot")
    game.board("TIE pilot", "TIE/ln")
    desk = Desk(gm_client, stored(gm, game.fight))
    desk.choose(ask_dice="on")
    desk.fire(shots="1", hit="20", damage_modifier="500")
    assert "TIE/ln: destruction: roll 1d100" in words(desk.answer())
    desk.answer(how="cancel")
    assert "TIE/ln: destruction: roll 1d100" in words(desk.do("quick", "TIE/ln", value="999"))
    desk.answer("81")
    assert desk.health("TIE/ln").word == "Hulled"


def test_the_panel_asks_for_a_speed_that_is_not_known(desk_of):
    desk = desk_of(joining("Rebel combat snowspeeder", side=Side.PARTY), "Aratech 74-Z speeder bike")
    assert "How fast is Aratech 74-Z speeder bike going?" in words(desk.choose(own_speed="250"))
    assert "How fast" not in words(desk.choose(target_speed="250"))


def test_a_character_point_is_asked_for_as_one_die(desk_of):
    desk = desk_of(
        hero("Kessa", weapons=["Blaster Rifle"], character_points=1), "Thug", rule_set=RuleSetName.CLASSIC
    )
    desk.fire(hit="4", offer_points="on")
    assert "Character Point: roll 1D (CP)" in words(desk.answer("yes"))


def random_choice(desk, random):
    """One change that the panel offers now."""
    fields = desk.panel.data
    offered = {
        "attacker": [who.id for who in desk.fight.combatants if not who.is_structure],
        "target": [who.id for who in desk.fight.combatants],
        "weapon": [arm.key for arm in arms_of(desk.table, desk[fields["p-attacker"][0]])],
        "band": list(Band),
        "distance": ["", "4", "25"],
        "facing": list(Arc),
        "modifier": ["", "30"],
        "damage_modifier": ["", "60"],
    }
    name = random.choice([name for name, values in offered.items() if f"p-{name}" in fields and values])
    return {name: random.choice(offered[name])}


@pytest.mark.parametrize("rule_set", RuleSetName)
def test_after_any_choices_undo_restores_the_panel(gm, gm_client, rule_set, monkeypatch):
    dice = Random(0)
    monkeypatch.setattr("secrets.token_bytes", lambda size=None: dice.randbytes(size or 32))
    desk, random, undone = Desk(gm_client, stored(gm, opening(1, rule_set))), Random(1), 0
    desk.do("squad", ONE, TWO, THREE)
    for _ in range(20):
        for _ in range(random.randint(0, 3)):
            desk.choose(**random_choice(desk, random))
        before, steps = desk.panel.data, desk.steps
        desk.fire(status=None)
        while question := pending.for_gm(desk.encounter):  # the panel is hidden until a hero has answered
            desk.answer("no", pending=question.pk)
        if desk.steps > steps:
            desk.undo()
            assert desk.panel.data == before
            desk.post("redo/")
            undone += 1
        if random.random() < 0.5:
            desk.next()
    assert undone > 8


def test_an_undone_attack_is_forgotten_once_something_else_is_done(duel):
    duel.fire(damage_modifier="50", hit="1")
    duel.undo()
    duel.do("quick", ONE, value="1")
    duel.undo()
    assert duel.panel["p-damage_modifier"] == ""


@pytest.mark.parametrize(("wants", "band"), [("open", "medium"), ("close", "point-blank")])
def test_the_first_dice_typed_for_a_chase_are_ones_own(duel, wants, band):
    duel.do("chase", "Kessa", other=duel.id(ONE), wants=wants, check="30, 2")
    assert duel.panel["p-band"] == band


def test_a_new_range_tells_the_other_screens_and_a_new_target_does_not(duel):
    replies = [duel.choose(target=TWO), duel.choose(band="long")]
    assert ['id="controls"' in reply.text for reply in replies] == [False, True]
    assert replies[1].text.count('data-revision="1"') == 2


def test_a_new_squad_fires_together(duel):
    duel.next()
    assert "All 3 fire" in words(duel.do("squad", ONE, TWO, THREE))


@pytest.mark.parametrize("is_asked_for", [True, False])
def test_undoing_a_second_attack_brings_back_whether_it_was_asked_for(desk_of, is_asked_for):
    desk = desk_of(hero("Kessa", weapons=["Blaster Rifle"]), "Thug")
    desk.fire(hit="1")
    if is_asked_for:
        desk.choose()
    desk.fire(hit="1")
    desk.undo()
    assert desk.panel.data["p-again"] == ["on" if is_asked_for else ""]
