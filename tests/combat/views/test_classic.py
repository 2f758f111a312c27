"""The tracker's dialogs and panel, under the classic rules and with wings."""

import pytest

from catalog import stock
from catalog.stats.enums import RuleSetName
from catalog.stats.house_rules.classic import Damage, Fault, Wound
from combat import samples
from combat.encounter.table import Table
from combat.forms import actions
from combat.forms.actions.base import Menu
from combat.rules.harm import Breakdown, CraftDamage, Wounds
from combat.services import campaigns, encounters, history
from tests.combat.classic_fights import Classic, shooter
from tests.combat.encounter.random_commands import opening, playthrough
from tests.combat.fights import code, joining


class Tracker:
    """A game's fight behind the GM's routes."""

    def __init__(self, client, campaign, game):
        self.client, self.game = client, game
        self.encounter = encounters.create(campaign, game.fight)
        self.url = self.encounter.get_absolute_url()

    def post(self, path, data, status=200):
        response = self.client.post(self.url + path, data)
        assert response.status_code == status, response.text
        self.encounter.refresh_from_db()
        self.game.fight = history.current(self.encounter)
        return response.text

    def do(self, action, *who, status=200, **data):
        return self.post(f"do/{action}/", {"who": self.game.ids(*who), "in-dialog": 1, **data}, status)

    def panel(self, path, attacker, target, status=200, **fields):
        fields |= {
            "turn": self.game.fight.turn,
            "attacker": self.game.id(attacker),
            "target": self.game.id(target),
        }
        return self.post(path, {f"p-{name}": value for name, value in fields.items()}, status)


@pytest.fixture
def tracker(gm, gm_client):
    stock.add_missing()
    return lambda game: Tracker(gm_client, campaigns.of(gm)[0], game)


@pytest.fixture
def battle(tracker):
    game = Classic(shooter(character_points=5), shooter("Thug", character_points=5), "Star Destroyer")
    game.form("Onyx", {"TIE/ln": 30, "TIE Bomber": 6})
    return tracker(game)


@pytest.mark.parametrize("rule_set", RuleSetName)
def test_every_dialog_that_a_wing_or_a_classic_combatant_is_offered_opens(tracker, rule_set):
    game = Classic(shooter(), "X-wing", "Blast Door", rule_set=rule_set)
    game.form("Onyx", {"TIE/ln": 30, "TIE Bomber": 6})
    game.form("Jet", {"TIE/ln": 2})
    game.margin("Onyx", 0)
    page, opened = tracker(game), set()
    for who in map(game.__getitem__, ("Onyx", "Kessa", "X-wing", "Blast Door")):
        assert page.client.get(f"{page.url}combatant/", {"who": who.id}).status_code == 200
        for action in {
            each for menu in (Menu.COMBATANT, Menu.ROW) for each in actions.offered(menu, game.table, who)
        }:
            assert page.client.get(f"{page.url}do/{action.name}/", {"who": who.id}).status_code == 200, (
                action.name
            )
            opened.add(action.name)
    assert {"rally", "command", "split-wing", "merge-wings", "detach", "set-ships", "wing-leader"} <= opened
    assert "rest" not in opened
    assert ({"defend", "set-wounds", "set-damage"} <= opened) == (rule_set is RuleSetName.CLASSIC)


@pytest.mark.parametrize("rule_set", RuleSetName)
def test_both_pages_show_any_fight_with_wings(tracker, rule_set):
    # Whether one play forms a wing changes with every kind of command that is added.
    plays = (playthrough(opening(seed, rule_set), seed, 200) for seed in range(5))
    fights = (step.fight for play in plays for _, _, step in play)
    with_wings = [fight for fight in fights if any(who.is_wing for who in fight.combatants)]
    assert len(with_wings) > 20
    for fight in with_wings[:: len(with_wings) // 5]:
        game = Classic()
        game.fight = fight
        page = tracker(game)
        encounters.show(page.encounter.campaign, page.encounter)
        for url in (page.url, f"/play/{page.encounter.campaign.token}/"):
            assert page.client.get(url).status_code == 200


def test_a_wing_is_formed_from_a_list_of_ships(battle):
    battle.do("form-wing", ships="1,000 x-wings, y-wing x200", piloting="6D", side="ally", officer="7D")
    wing = battle.game.wing("X-wing (T-65B) squadron")
    assert (wing.left, wing.piloting, wing.sheet.leader.command) == ([1000, 200], code("6D"), code("7D"))


@pytest.mark.parametrize(
    ("ships", "error"),
    [
        ("", "List its ships"),
        (",", "List 1 to 12 types"),
        ("0 TIE fighters", "1 to 100,000 of each type"),
        ("12 <i>rancors</i>", "no craft like “12 &lt;i&gt;rancors"),
        ("6 stormtroopers", "no craft like"),
        ("12 TIE fighters,2 AT-AT", "all of one scale"),
    ],
)
def test_a_bad_list_of_ships_is_explained_and_kept(battle, ships, error):
    page = battle.do("form-wing", ships=ships, called="Mine", side="foe", status=422)
    assert error in page
    assert 'value="Mine"' in page


def test_a_wing_is_split_merged_renamed_and_thinned(battle):
    battle.do("split-wing", "Onyx", called="Jet", ships0=10, ships1="")
    battle.do("detach", "Onyx", flight=1, pilot=battle.game.id("Thug"))
    assert battle.game["Thug"].berth.craft == battle.game.id("TIE Bomber")
    battle.do("gather", "Jet", "Onyx")
    battle.do("rename-wing", "Jet", called="Ebon")
    assert battle.game.wing("Ebon").left == [30, 5]
    battle.do("set-ships", "Ebon", ships0=40, ships1=0, commanded=10, disorganised="on")
    assert battle.game.tags("Ebon") == ["Disorganised", "10 ships commanded"]
    battle.do("wing-leader", "Ebon", leader=battle.game.id("Kessa"))
    battle.do("rally", "Ebon", check=15, points=1)
    assert (battle.game.tags("Ebon"), battle.game["Kessa"].character_points) == ([], 4)


def test_the_gm_sets_any_wound(battle):
    battle.do("set-wounds", "Thug", wound="wounded", stuns=1)
    assert battle.game["Thug"].harm == Wounds(Wound.WOUNDED, (0,))
    battle.do("set-wounds", "Thug", wound="unhurt", stuns=1)
    assert battle.game["Thug"].harm == Wounds()
    battle.do("set-wounds", "Thug", wound="stunned", unconscious=3)
    assert battle.game.word("Thug") == "Unconscious"


def test_the_gm_sets_any_damage(battle):
    given = {"level": "heavily-damaged", "shields-lost": 2, "gun0": 7, "hyperdrive-off": "on", "ions": 1}
    battle.do("set-damage", "Star Destroyer", **given)
    guns = Breakdown(Fault.WEAPON_DISABLED, 7, "Turbolaser Batteries")
    broken = (Breakdown(Fault.SHIELDS, 2), Breakdown(Fault.HYPERDRIVE_OFF), guns)
    assert battle.game["Star Destroyer"].harm == CraftDamage(Damage.HEAVY, broken, (2,))
    assert "60" in battle.do("set-damage", "Star Destroyer", level="undamaged", gun0=61, status=422)


def test_set_damage_leaves_out_systems_that_a_craft_lacks(tracker):
    fight = tracker(Classic("AT-ST", "X-wing"))
    for name, has_them in (("AT-ST", False), ("X-wing", True)):
        form = fight.client.get(f"{fight.url}do/set-damage/", {"who": fight.game.id(name)}).text
        assert "Moves lost" in form
        assert [label in form for label in ("Shield dice lost", "Hyperdrive off")] == [has_them] * 2


def test_a_declared_dodge_shows_on_the_row_and_in_the_panel(battle):
    assert "Full dodge 14" in battle.do("defend", "Thug", skill="dodge", full="on", defence=14)
    panel = battle.panel("preview/", "Kessa", "Thug")
    assert "against 24" in panel
    assert 'name="p-defence"' not in panel


def test_all_four_rolls_can_be_typed_with_points_on_each(battle):
    points = {f"{roll}_points": 1 for roll in ("attack", "damage", "dodge", "resist")}
    page = battle.panel(
        "fire/", "Kessa", "Thug", actions=2, hit=20, defence=19, damage=18, resist=9, **points
    )
    assert "4D and 1 CP = 20, needed 19" in page
    assert (battle.game.word("Thug"), battle.game["Thug"].character_points) == ("Incapacitated", 3)


def test_a_dodge_that_the_dice_cannot_show_is_refused_by_its_field(battle):
    page = battle.panel("fire/", "Kessa", "Thug", defence="9 9 9", status=422)
    assert 'id="p-defence-error"' in page


def test_the_hit_point_panel_has_no_classic_fields(tracker):
    page = tracker(
        Classic(shooter(weapons=["Blaster Pistol"]), joining("Thug"), rule_set=RuleSetName.HIT_POINTS)
    )
    panel = page.panel("preview/", "Kessa", "Thug")
    assert "Own d20" in panel
    assert 'id="p-attack_points-error"' in page.panel("fire/", "Kessa", "Thug", attack_points=2, status=422)
    assert not [
        name for name in ("actions", "defence", "resist", "difficulty") if f'name="p-{name}"' in panel
    ]


@pytest.mark.django_db
def test_the_wing_sample_has_a_few_hundred_fighters_and_its_first_wing_has_formed_up():
    stock.add_missing()
    fight = samples.build("Battle over the shipyards (wings)", encounters.new_fight("Sample"))
    table = Table.of(fight)
    assert sum(table.rule_set.health(who).gauges[0].now for who in fight.combatants if who.is_wing) > 300
    assert table.acting()[0].harm.commanded
