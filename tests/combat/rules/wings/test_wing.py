"""Wings in a fight, under both rule sets."""

import pytest
from msgspec.structs import replace

from catalog.stats.enums import RuleSetName
from catalog.stats.ranges import Band
from catalog.stats.wings import MOST_SHIPS, Flight, Leader
from combat.encounter import catalog_updates
from combat.encounter.commands.fight import TakeUpdates
from combat.encounter.commands.roster import EditSheet, Remove
from combat.encounter.commands.wing_command import CommandWing, LeadWing, RallyWing, SetWing
from combat.encounter.commands.wing_formation import DetachShip, FormWing, MergeWings, SplitWing
from combat.rules.combatant import Role, Side
from combat.rules.engagement import engage, warnings
from combat.rules.health import Change
from combat.rules.refusal import Refusal
from combat.rules.weapons import ammo_left
from tests.combat.classic_fights import Classic, shooter, typed
from tests.combat.fights import code, house_rules, joining, spec

CORVETTE = "Corellian Corvette (CR90)"


@pytest.fixture(params=RuleSetName)
def game(request):
    """It is Vader's turn. Forty TIEs with pilots of 4D+1 come last."""
    game = Classic(shooter("Vader", command="10D", character_points=2), "X-wing", rule_set=request.param)
    game.form("Onyx", {"TIE/ln": 40}, leader=Leader(who=game.id("Vader")))
    return game


def damage(game, name="Onyx"):
    return str(game[name].sheet.guns[0].damage)


@pytest.mark.parametrize(
    ("margin", "word", "ships"),
    [
        (-1, "At full strength", 40),
        (0, "Disorganised", 40),
        (8, "Disorganised", 40),
        (9, "Reduced", 25),
        (15, "Reduced", 25),
        (16, "Destroyed", 0),
    ],
)
def test_each_margin_of_the_wing_table(game, margin, word, ships):
    sure_hit = 99 if game.fight.rule_set is RuleSetName.CLASSIC else 20
    (event,) = game.fire("X-wing", "Onyx", dice=typed(hit=sure_hit, damage=10 + margin, resist=10)).events
    said = f" · Margin {margin}" if margin >= 0 else ""
    assert event.dice.endswith(f"Damage 6D = {10 + margin} · Resists 4D = 10{said}")
    assert (game.word("Onyx"), game.points("Onyx")) == (word, {"Ships": ships})


def test_a_single_ship_that_is_damaged_is_destroyed(game):
    game.do(SetWing(game.id("Onyx"), (3,)))
    game.margin("Onyx", 9)
    assert game.log == ["Onyx is hit: reduced a step (3 → 1 ship)"]
    game.margin("Onyx", 9)
    assert game.public_log == ["Onyx is hit: destroyed"]


def test_losses_fall_on_each_type_in_proportion(game):
    game.form("Mixed", {"TIE/ln": 30, "TIE Bomber": 6})
    game.margin("Mixed", 9)
    assert game.wing("Mixed").left == [12, 3]


def test_the_quick_field_counts_ships_when_direct_or_healing(game):
    game.hurt("Onyx", 16, change=Change.DIRECT)
    assert (game.log, damage(game)) == (["Onyx is hit: 40 → 24 ships"], "10D")
    game.hurt("Onyx", 99, change=Change.HEAL)
    assert (game.points("Onyx"), damage(game)) == ({"Ships": 40}, "12D")


def test_the_survivors_of_a_destroyed_wing_are_not_counted_as_ships_gained(game):
    game.margin("Onyx", 16)
    game.hurt("Onyx", 1, change=Change.DIRECT)
    assert game.log == ["Onyx is already destroyed"]


def test_shields_count_only_by_a_house_rule():
    for counts, resists in ((False, "5D"), (True, "6D")):
        game = Classic("TIE/ln", wings={"shields_count": counts})
        game.form("Red", {"X-wing": 12})
        assert game.preview("TIE/ln", "Red").working[-1] == f"damage 5D against {resists}"


def test_the_command_roll_is_made_once_when_its_first_turn_comes(game):
    game.next()
    game.do(game.next_turn(), dice=typed(check=15))
    assert game.log == ["Onyx forms up: its leader commands 10 of 40 ships"]
    assert game.step.events[0].dice == "Vader's Command 10D, flying -1D · 9D = 15, needed 20 (Difficult)"
    assert (game.public_log, damage(game), game.tags("Onyx")) == (
        ["Onyx forms up"],
        "9D",
        ["10 ships commanded"],
    )
    game.next(3)
    assert (game.acting, game.log) == (["Onyx"], [])
    game.do(CommandWing(game.id("Onyx"), difficulty=18, points=1), dice=typed(check=18))
    assert (damage(game), game["Vader"].character_points) == ("12D", 1)


def test_a_wing_that_fires_out_of_turn_fires_with_what_its_leader_commands(game):
    assert "The command roll comes first" in game.preview("Onyx", "X-wing").warnings[-1]
    game.fire("Onyx", "X-wing", dice=typed(check=9, hit=20, damage=6, **dodge(game)))
    assert game.log[0] == "Onyx forms up: its leader commands 2 of 40 ships"
    assert (
        "Damage 6D = 6" if dodge(game) else "6d6: 6 (typed), \N{MULTIPLICATION SIGN}3"
    ) in game.step.events[1].dice


def dodge(game):
    return {"defence": 8} if game.fight.rule_set is RuleSetName.CLASSIC else {}


def test_a_second_salvo_in_a_round_is_warned_of_whatever_the_gun(game):
    game.form("Red", {"X-wing": 12})
    game.fire("Red", "X-wing", band=Band.LONG, modifier=-99, damage_modifier=-99)
    for gun in ("Laser", "Torpedo"):
        salvo = engage(game.table, game.attack("Red", "Onyx", gun))
        assert list(warnings(game.table, salvo)) == ["A wing fires once a round, and this one has."]


def test_numbers_give_no_bonus_to_hit(game):
    game.do(joining("TIE/ln", initiative=0))
    assert game.preview("Onyx", "X-wing").to_hit == game.preview("TIE/ln", "X-wing", shots=1).to_hit


def test_a_leader_who_stays_back_keeps_the_die_and_an_officer_follows_one_who_leaves(game):
    leader = Leader(who=game.id("Vader"), command=code("5D"), flies=False)
    game.do(LeadWing(game.id("Onyx"), leader))
    assert "Command 10D: " in game.do(CommandWing(game.id("Onyx"))).events[0].dice
    game.do(Remove(game.ids("Vader")))
    assert game.do(CommandWing(game.id("Onyx"))).events[0].dice.startswith("Command 5D: ")


def test_a_disorganised_wing_is_a_die_worse_until_it_rallies(game):
    game.margin("Onyx", 0)
    for rolled, figures in ((14, ("+1", "11D")), (15, ("+2", "12D"))):
        game.do(RallyWing(game.id("Onyx")), dice=typed(check=rolled))
        assert (str(game["Onyx"].sheet.manoeuvrability), damage(game)) == figures
    with pytest.raises(Refusal, match="not disorganised"):
        game.do(RallyWing(game.id("Onyx")))


def test_capital_ships_form_wings_and_die_caps_apply_to_them(game):
    game.form("Picket", {CORVETTE: 4})
    assert game.preview("Onyx", "Picket").working[-1] == "damage 12D capped at 3 against 4D+1"
    with pytest.raises(Refusal, match="all of one scale"):
        game.form("Odd", {CORVETTE: 2, "X-wing": 2})


def test_splitting_and_merging_keep_every_ship_and_lose_none(game):
    game.do(SetWing(game.id("Onyx"), (30,), disorganised=True))
    game.do(SplitWing(game.id("Onyx"), (12,), "Jet"))
    assert [game.health(name).gauges[0].most for name in ("Onyx", "Jet")] == [28, 12]
    assert (game.wing("Onyx").ships, game.tags("Jet"), game.order[-2:]) == (
        18,
        ["Disorganised"],
        ["Onyx", "Jet"],
    )
    game.do(MergeWings(game.id("Onyx"), game.ids("Jet", "X-wing")))
    assert (game.order, game.wing("Onyx").left) == (["Vader", "Onyx"], [30, 1])


@pytest.mark.parametrize("ships", [(0,), (40,), (41,), (1, 1)])
def test_a_split_must_leave_ships_on_both_sides(game, ships):
    with pytest.raises(Refusal, match="some, but not all"):
        game.do(SplitWing(game.id("Onyx"), ships, "Jet"))


def test_an_offshoot_acts_this_round_only_if_its_wing_still_may(game):
    game.do(joining(shooter("Last"), initiative=0))
    game.next(2)
    game.do(SplitWing(game.id("Onyx"), (10,), "Early"))
    assert game.next() == ["Early"]
    game.do(SplitWing(game.id("Onyx"), (10,), "Late"))
    assert [game.next(), game.next()] == [["Last"], ["Vader"]]


def test_single_craft_gather_into_a_wing(game):
    game.do(joining("3 TIE Bomber", initiative=0))
    game.do(MergeWings(game.id("TIE Bomber 1"), game.ids("TIE Bomber 2", "TIE Bomber 3")))
    assert game.points("TIE Bomber wing") == {"Ships": 3}


def test_a_hero_can_take_one_ship_even_from_a_destroyed_wing(game):
    game.margin("Onyx", 16)
    game.do(DetachShip(game.id("Onyx"), pilot=game.id("Vader")))
    assert (game["TIE/ln"].sheet, game.word("TIE/ln")) == (spec("TIE/ln"), "Undamaged")
    assert (game["Vader"].berth.craft, game["Vader"].berth.role) == (game.id("TIE/ln"), Role.PILOT)
    assert (game.word("Onyx"), game.wing("Onyx").ships) == ("Destroyed", 39)
    with pytest.raises(Refusal, match="no characters aboard"):
        game.do(MergeWings(game.id("X-wing"), game.ids("TIE/ln")))


def test_a_wing_goes_with_its_last_ship(game):
    game.form("Pair", {"Y-wing": 1, "A-wing": 1}, side=Side.ALLY)
    for _ in range(2):
        game.do(DetachShip(game.id("Pair")))
    assert sorted(game.order[3:]) == ["A-wing", "Y-wing (BTL-S3)"]


def test_what_comes_from_a_hidden_wing_is_hidden(game):
    game.form("Ghost", {"TIE/ln": 12}, hidden=True)
    view = game.view
    for command in (
        CommandWing(game.id("Ghost")),
        SplitWing(game.id("Ghost"), (2,), "Wisp"),
        DetachShip(game.id("Ghost")),
    ):
        game.do(command)
        assert (game.public_log, game.view) == ([], view)


def test_a_wing_is_not_boarded_blasted_or_given_figures(game):
    game.do(joining(shooter("Sapper", weapons=["grenade"]), initiative=0))
    attempts = (
        lambda: game.board("Vader", "Onyx"),
        lambda: game.fire("Sapper", "Vader", caught={"Onyx": 2}),
        lambda: game.do(EditSheet(game.id("Onyx"), replace(game["Onyx"].sheet, hull=code("9D")))),
    )
    for attempt in attempts:
        with pytest.raises(Refusal, match=r"[Dd]etach"):
            attempt()


def test_newer_house_rules_change_a_wings_figures(game):
    game.margin("Onyx", 0)
    game.do(TakeUpdates({}, house_rules(wings={"disorganised": code("3D")}), None))
    assert damage(game) == "9D"


def test_a_wing_takes_the_catalogs_newer_figures_for_its_ships(game):
    tie = replace(spec("TIE/ln"), source="craft:1")
    game.do(FormWing("Ebon", (Flight(tie, 10),)))
    assert catalog_updates.sources([game["Ebon"]]) == {"craft:1"}
    game.do(TakeUpdates({"craft:1": replace(tie, hull=code("5D"))}, game.fight.rules, None))
    assert game["Ebon"].sheet.hull == code("6D")


def test_spent_torpedoes_stay_spent_however_the_ships_regroup(game):
    def torpedoes(name):
        return [ammo_left(game[name], gun) for gun in game[name].sheet.guns if gun.ammo]

    game.form("Red", {"X-wing": 4})
    game.form("Gold", {"Y-wing": 4})
    game.fire("Red", "Onyx", weapon="torpedo", modifier=-99)
    game.do(MergeWings(game.id("Gold"), game.ids("Red")))
    assert torpedoes("Gold") == [5]
    game.do(DetachShip(game.id("Gold"), flight=0))
    assert torpedoes("Y-wing") == [7]
    game.do(SplitWing(game.id("Gold"), (0, 4), "Blue"))
    assert (torpedoes("Gold"), torpedoes("Blue")) == ([7], [5])


def test_ships_that_have_just_fired_get_no_second_turn_by_splitting_off(game):
    assert game.next(2) == ["Onyx"]
    game.fire("Onyx", "X-wing", modifier=-99, damage_modifier=-999)
    game.do(SplitWing(game.id("Onyx"), (10,), "Jet"))
    assert (game.next(), game.fight.round) == (["Vader"], 2)


def test_a_wing_cannot_be_set_to_more_ships_than_one_can_be_formed_with(game):
    game.form("Mixed", {"TIE/ln": 2, "X-wing": 2})
    with pytest.raises(Refusal, match="A wing has from 1 to"):
        game.do(SetWing(game.id("Mixed"), (MOST_SHIPS, 1)))


def test_a_wing_that_awaits_its_command_roll_is_refused_before_any_dice(game):
    game.form("Other", {"X-wing": 4})
    table = game.table
    engagement = engage(table, game.attack("Onyx", "Other"))
    harmless = replace(engagement.arm, spec=replace(engagement.arm.spec, damage=code("0D")))
    with pytest.raises(Refusal, match="cannot hurt"):
        table.rule_set.prepare(table, replace(engagement, arm=harmless))
