"""What an NPC chooses, as docs/npc-turns.md has it."""

import pytest
from msgspec.structs import replace

from catalog import stock
from catalog.stats.enums import RuleSetName
from catalog.stats.manner import Manner, Stance
from catalog.stats.ranges import Band
from catalog.stats.wings import Flight
from combat.encounter.commands.npc_turns import CloseIn, SetManner
from combat.encounter.commands.positions import LineUpSides
from combat.encounter.commands.wing_formation import FormWing
from combat.rules.combatant import Role, Side
from combat.rules.refusal import Refusal
from combat.tactics.proposal import Proposer, choose, plays_on
from combat.tactics.turn_parts import Order
from combat.views.panel_proposal import describe
from tests.combat.fights import Game, character, hero, joining
from tests.combat.maps import at, draw, put, situation
from tests.combat.powers import jedi
from tests.combat.tactics.self_play import proposal

each_rule_set = pytest.mark.parametrize("rule_set", RuleSetName)
RIFLE = "Blaster Rifle"


def thug(*weapons, name="Thug", **figures):
    return character(name, weapons=weapons or [RIFLE], dexterity="4D", **figures)


def sturdy(name="Kessa", **how):
    return joining(character(name, hp=900), side=Side.PARTY, **how)


def mapped(*entries, space=False, rule_set=RuleSetName.HIT_POINTS, **places):
    game = Game(*entries, rule_set=rule_set)
    game.do(LineUpSides(10, in_space=space))
    for name, spot in places.items():
        put(game, name.replace("_", " "), *spot)
    return game


def set_manner(game, *names, **manner):
    game.do(SetManner(game.ids(*names), Manner(**manner)))


def said(game):
    return describe(game.table, proposal(game.fight).steps, len(game.acting) == 1)


def play(game):
    game.do(proposal(game.fight).command)
    return game.log


def play_again(game):
    while game.acting != ["Thug"]:
        game.next()
    return play(game)


@each_rule_set
def test_it_takes_cover_and_fires_at_the_odds_that_the_panel_then_gives(rule_set):
    game = mapped(thug(), sturdy("Tarruk"), rule_set=rule_set, Thug=(0, 0), Tarruk=(25, 0))
    draw(game, "Crates", 0, 7, cover="half")
    move, fire = proposal(game.fight).steps
    assert said(game) == f"Move to Crates and fire at Tarruk, {fire.chance:.0%}"
    game.do(move.deed)
    assert game.preview("Thug", "Tarruk", band=None, reacts=False).to_hit == fire.chance
    assert said(game) == f"Fire at Tarruk, {fire.chance:.0%}"


def test_one_step_plays_it_all_and_passes_the_turn():
    game = mapped(thug(), sturdy(), Thug=(0, 0), Kessa=(25, 0))
    draw(game, "Crates", 0, 7, cover="half")
    log = play(game)
    assert ("to Crates" in log[0], "Kessa" in log[1], game.acting) == (True, True, ["Kessa"])


def test_a_proposal_for_a_turn_that_has_passed_is_refused():
    game = Game(thug(), thug(name="Other"), sturdy())
    stale = proposal(game.fight).command
    game.do(stale)
    with pytest.raises(Refusal, match="already moved on"):
        game.do(stale)


@pytest.mark.parametrize(
    ("stance", "x"), [(Stance.HOLD, 0), (Stance.COVER, 0), (Stance.CLOSE, 9), (Stance.DISTANCE, -10)]
)
def test_each_stance_in_the_open(stance, x):
    game = mapped(thug(), sturdy(), Thug=(0, 0), Kessa=(12, 0))
    set_manner(game, "Thug", stance=stance)
    assert "Kessa" in play(game)[-1]
    assert at(game, "Thug") == (x, 0)


@each_rule_set
def test_it_goes_round_a_wall_and_fires_only_with_a_clear_line(rule_set):
    game = mapped(thug(), sturdy(), rule_set=rule_set, Thug=(0, 0), Kessa=(20, 0))
    draw(game, "Wall", 10, 0, 2, 30, solid=True)
    assert "fire" not in said(game)
    for _ in range(4):
        if any("Kessa" in line for line in play_again(game)):
            break
    else:
        pytest.fail("It never got a shot.")
    assert not situation(game, "Thug", "Kessa").blocked_by


def test_it_walks_out_of_a_solid_place_that_it_was_put_in():
    game = mapped(thug(), sturdy(), Thug=(0, 0), Kessa=(25, 0))
    draw(game, "Hut", 0, 0, solid=True)
    assert said(game).startswith("Move 10 m and fire at Kessa")


def test_a_brawler_walks_up_to_the_nearest_and_strikes():
    game = mapped(thug("Vibroaxe"), sturdy("Far"), sturdy(), Thug=(0, 0), Far=(0, 40), Kessa=(9, 0))
    assert said(game).startswith("Move ")
    assert "and strike Kessa" in said(game)


def test_with_no_map_a_brawler_closes_the_remembered_range_first():
    game = Game(thug("Vibroaxe"), sturdy())
    assert choose(game.fight, game.id("Thug")) == (CloseIn(game.id("Thug"), game.id("Kessa")),)
    play(game)
    assert situation(game, "Thug", "Kessa").band is Band.POINT_BLANK
    game.next()
    assert said(game).startswith("Strike Kessa")


def test_it_reloads_when_it_is_empty():
    game = Game(thug(replace(stock.spec(RIFLE), ammo=1)), sturdy())
    play(game)
    game.next()
    assert said(game) == "Reload"


def test_it_takes_the_weapon_that_reaches():
    game = mapped(thug("Heavy Blaster Pistol", RIFLE), sturdy(), Thug=(0, 0), Kessa=(200, 0))
    assert proposal(game.fight).steps[-1].engagement.arm.name == RIFLE


@pytest.mark.parametrize(("friend_at", "throws"), [((16, 1), False), ((-30, 0), True)])
def test_it_keeps_its_friends_out_of_its_blasts(friend_at, throws):
    bomber = thug("grenade", grenade="8D")
    game = mapped(bomber, thug(name="Friend"), sturdy(), Thug=(0, 0), Friend=friend_at, Kessa=(15, 0))
    set_manner(game, "Thug", stance=Stance.HOLD)
    assert said(game).startswith("Throw the") is throws


def test_it_leaves_the_fallen_and_knows_nothing_of_the_hidden():
    game = Game(thug(), hero("Down", hp=5), sturdy("Unseen", hidden=True), sturdy())
    game.hurt("Down", 5)
    for _ in range(3):
        assert said(game).startswith("Fire at Kessa") or game.acting != ["Thug"]
        play_again(game)
    assert game.points("Unseen") == {"HP": 900}


def test_a_hidden_hero_changes_nothing_of_a_proposal():
    seen = set()
    for spot in ((2, 0), (0, 7), (60, 0)):
        game = mapped(thug(), sturdy(), sturdy("Spy", hidden=True), Thug=(0, 0), Kessa=(25, 0), Spy=spot)
        draw(game, "Crates", 0, 7, cover="half")
        seen.add(proposal(game.fight).command.deeds[0].goal)
    assert len(seen) == 1


def test_it_passes_over_a_hopeless_shot():
    ghost = hero("Ghost", dodge="14D")
    assert said(Game(thug(), ghost, hero("Kessa"), rule_set=RuleSetName.CLASSIC)).startswith("Fire at Kessa")


def squad(**manner):
    game = Game(joining(thug(), 4, as_squad=True), sturdy(), hero("Oren", hp=900))
    set_manner(game, *game.acting, **manner)
    return game


def test_a_squad_spreads_its_fire_or_focuses_on_the_most_hurt():
    assert [part.partition(",")[0] for part in said(squad()).split("; ")] == [
        "2 × fire at Kessa",
        "2 × fire at Oren",
    ]
    game = squad(focuses=True)
    game.hurt("Oren", 800)
    assert said(game).startswith("4 × fire at Oren")


def test_a_squad_turns_to_the_next_when_its_target_falls():
    game = Game(joining(thug(blaster="20D"), 4, as_squad=True), hero("Oren", hp=1), sturdy())
    set_manner(game, *game.acting, focuses=True)
    assert said(game).startswith("4 × fire at Oren")
    shots = [line for line in play(game) if line.startswith("Thug")]
    assert ["Oren" in line for line in shots] == [True, False, False, False]


@pytest.mark.parametrize(("surrenders", "state"), [(False, "Fled"), (True, "Surrendered")])
def test_it_gives_up_past_the_loss_that_the_gm_set(surrenders, state):
    game = squad(breaks_at=50, surrenders=surrenders)
    game.hurt("Thug 1", 99)
    assert "fire" in said(game)
    game.hurt("Thug 2", 99)
    play(game)
    assert [game.conditions(name) for name in ("Thug 3", "Thug 4")] == [[state], [state]]


def test_a_craft_turns_to_bring_its_guns_to_bear():
    game = mapped("TIE/ln", joining("X-wing", side=Side.PARTY), space=True)
    put(game, "TIE/ln", 0, 0, 270)
    put(game, "X-wing", 6, 0)
    assert situation(game, "TIE/ln", "X-wing").arc.value == "rear"
    assert "fire at X-wing" in said(game)


def test_a_wing_takes_the_manner_of_its_ships_and_keeps_a_new_one_through_its_losses():
    wary = replace(stock.spec("TIE/ln"), breaks_at=90)
    game = Game(sturdy(), rule_set=RuleSetName.CLASSIC)
    game.do(FormWing("Onyx", (Flight(wary, 24),), side=Side.FOE))
    assert game["Onyx"].sheet.breaks_at == 90
    set_manner(game, "Onyx", focuses=True)
    game.next(2)
    assert (game["Onyx"].sheet.focuses, game["Onyx"].sheet.breaks_at) == (True, None)


def test_a_wing_goes_for_wings_and_a_fighter_keeps_to_one_target():
    game = Game(joining("X-wing", side=Side.PARTY), "3 TIE/ln", rule_set=RuleSetName.CLASSIC)
    assert len({step.engagement.target.id for step in proposal(game.fight).steps}) == 1
    for name, side in (("Onyx", Side.FOE), ("Red", Side.PARTY)):
        game.do(FormWing(name, (Flight(stock.spec("TIE/ln"), 24),), side=side))
    assert choose(game.fight, game.id("Onyx"))[-1].attack.target == game.id("Red")


def test_a_boarder_fights_the_crew():
    game = Game(thug(), sturdy(), joining("Millennium Falcon", side=Side.PARTY))
    game.board("Kessa", "Millennium Falcon")
    game.board("Thug", "Millennium Falcon", Role.PASSENGER)
    assert said(game).startswith("Fire at Kessa")


def test_a_jedi_raises_lightsabre_combat_once():
    game = Game(jedi(side=Side.FOE, control="15D", sense="15D"), sturdy())
    assert said(game).startswith("Raise Lightsabre Combat")
    play(game)
    game.next()
    assert "Lightsabre Combat" not in said(game)


def test_the_gm_can_change_the_target_and_keep_it_in_place():
    game = mapped(thug(), sturdy(), sturdy("Oren"), Thug=(0, 0), Kessa=(25, 0), Oren=(90, 0))
    draw(game, "Crates", 0, 7, cover="half")
    who = game.id("Thug")
    steps = Proposer(game.fight).propose([who], {who: Order(target=game.id("Oren"), stays=True)}).steps
    assert [step.engagement.target.name for step in steps] == ["Oren"]


def test_a_run_stops_at_a_hero_at_one_that_the_gm_plays_and_at_an_ambusher():
    game = Game(thug(), thug(name="Boss"), joining(thug(name="Lurker"), hidden=True), sturdy())
    set_manner(game, "Boss", gm_plays=True)
    goes_on = []
    for _ in range(4):
        goes_on.append(plays_on(game.table))
        game.next()
    assert goes_on == [True, False, False, False]
