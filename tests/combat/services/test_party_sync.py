"""The party going into fights and coming home."""

import pytest
from msgspec.structs import replace

from catalog import stock
from catalog.models import HouseRuleSet
from catalog.stats.die_codes import DieCode
from catalog.stats.enums import RuleSetName
from catalog.stats.house_rules.classic import Wound
from combat.encounter.commands.attacks import SetAmmunition
from combat.encounter.commands.between_fights import Enrol, Recover, ViewUnder
from combat.encounter.commands.damage_and_healing import SpendForcePoint
from combat.encounter.commands.fight import Finish, Rename, Reopen
from combat.encounter.commands.order import NextTurn
from combat.encounter.commands.party import HandOver, ReadParty
from combat.encounter.commands.roster import Add, EditSheet, Recruit, Remove
from combat.encounter.commands.set_wounds import SetWounds
from combat.rules.combatant import Role
from combat.rules.harm import Points, StructPoints
from combat.rules.health import Change
from combat.rules.refusal import Refusal
from combat.services import campaigns, encounters, fights, history, party, party_sync
from tests.combat.campaign_scenario import (
    DACE,
    ILSA,
    SHIP,
    TARRUK,
    Evening,
    find,
    harm,
    keep,
    names,
    redo,
    start,
    undo,
)
from tests.combat.fights import house_rules


@pytest.fixture
def evening(gm):
    return Evening.of(gm)


def test_the_samples_heroes_are_the_first_party(evening):
    present = evening.campaign.members.filter(present=True)
    assert [(member.name, member.is_character) for member in present] == [
        (ILSA, True),
        (TARRUK, True),
        (DACE, True),
        (SHIP, False),
    ]
    assert find(evening.sample(), ILSA).member == present[0].pk


def test_wounds_armour_ammunition_points_and_edits_go_to_the_next_fight(evening):
    first, second = evening.fight(), evening.prepared()
    harm(first, ILSA, 3, Change.DAMAGE)
    harm(first, ILSA, 5)
    harm(first, ILSA, 2, Change.STUN)
    ilsa = find(first, ILSA)
    fights.perform(first, SetAmmunition(ilsa.id, {"Heavy Blaster Pistol": 4}))
    fights.perform(first, SpendForcePoint(ilsa.id))
    fights.perform(first, EditSheet(ilsa.id, replace(ilsa.sheet, move=12)))
    assert evening.member(ILSA).harm == Points()
    fights.perform(first, Finish())
    start(second)
    for who in (find(second, ILSA), evening.campaign.members.get(name=ILSA).combatant):
        assert who.harm == Points(lost=5, armour={"Protective Vest": 3})
        assert (who.spent, who.force_points, who.sheet.move) == ({"Heavy Blaster Pistol": 4}, 0, 12)


def test_the_ship_keeps_its_struct_and_shields_and_its_crew_take_their_places(evening):
    first = evening.fight(ship=True)
    assert find(first, ILSA).berth.role is Role.PILOT
    assert find(first, TARRUK).berth.craft == find(first, SHIP).id
    harm(first, SHIP, 7, Change.DAMAGE)
    harm(first, SHIP, 9)
    fights.perform(first, Finish())
    assert find(evening.fight(ship=True), SHIP).harm == StructPoints(lost=9, drained=7)
    assert find(evening.fight(), ILSA).berth is None


def test_harm_is_kept_for_each_rule_set(evening):
    points, classic = evening.fight(), evening.fight(RuleSetName.CLASSIC)
    harm(points, ILSA, 5)
    fights.perform(classic, SetWounds(find(classic, ILSA).id, Wound.WOUNDED, stuns=1))
    fights.perform(points, Finish())
    fights.perform(classic, Finish())
    assert (evening.member(ILSA).harm.wound, evening.member(ILSA).harm.stuns) == (Wound.WOUNDED, ())
    assert find(evening.fight(), ILSA).harm == Points(lost=5)
    fights.perform(evening.home, ViewUnder(RuleSetName.HIT_POINTS))
    assert find(evening.fight(RuleSetName.CLASSIC), ILSA).harm.wound is Wound.WOUNDED


def test_a_prepared_fight_starts_with_the_party_as_it_is_today(evening):
    prepared = evening.prepared()
    ilsa = evening.member(ILSA)
    fights.perform(evening.home, EditSheet(ilsa.id, replace(ilsa.sheet, name="Ilsa", strength=DieCode.of(4))))
    fights.perform(evening.home, Remove((evening.member(TARRUK).id,)))
    party.add(evening.campaign, replace(ilsa.sheet, name="Kessa"), stock.spec("X-wing"))
    assert sorted(names(prepared)) == [DACE, "Ilsa", "Kessa", "Stormtrooper"]
    start(prepared)
    assert find(prepared, "Ilsa").sheet.strength == DieCode.of(4)


def test_the_start_reads_the_party_even_from_a_snapshot_that_undo_brought_back(evening):
    prepared = evening.fight()
    harm(evening.home, ILSA, 6)
    undo(prepared)
    start(prepared)
    assert find(prepared, ILSA).harm.lost == 6


def test_a_member_who_comes_back_is_in_the_prepared_fight_again_but_not_one_left_out_of_it(evening):
    prepared = evening.prepared()
    fights.perform(prepared, Remove((find(prepared, DACE).id,)))
    harm(evening.home, TARRUK, 4)
    fights.perform(evening.home, Remove((evening.member(TARRUK).id,)))
    fights.perform(evening.home, Enrol((party.former(evening.campaign)[0].combatant,)))
    assert sorted(names(prepared)) == [ILSA, "Stormtrooper", TARRUK]
    assert find(prepared, TARRUK).harm.lost == 4


def former(evening):
    return [member.name for member in party.former(evening.campaign)]


def test_someone_whose_adding_is_undone_is_no_former_member(evening):
    party.add(evening.campaign, stock.spec("Thug"))
    undo(evening.home)
    assert former(evening) == []
    harm(evening.home, ILSA, 1)
    assert former(evening) == []


def test_a_member_who_left_stays_a_former_one_when_bringing_them_back_is_undone(evening):
    party.add(evening.campaign, stock.spec("Thug"))
    undo(evening.home)
    redo(evening.home)
    fights.perform(evening.home, Remove((evening.member("Thug").id,)))
    fights.perform(evening.home, Enrol((party.former(evening.campaign)[0].combatant,)))
    undo(evening.home)
    assert former(evening) == ["Thug"]


def test_someone_whose_keeping_is_undone_is_no_former_member(evening):
    fight = evening.fight()
    keep(fight, find(fight, "Stormtrooper"))
    undo(fight)
    assert former(evening) == []
    redo(fight)
    fights.perform(evening.home, Remove((evening.member("Stormtrooper").id,)))
    assert former(evening) == ["Stormtrooper"]


def test_harm_done_before_the_start_is_not_lost(evening):
    prepared = evening.prepared()
    harm(prepared, ILSA, 2)
    harm(evening.home, ILSA, 3)
    start(prepared)
    assert find(prepared, ILSA).harm.lost == 5


def test_two_fights_open_at_once_both_count(evening):
    one, other = evening.fight(), evening.fight()
    harm(one, ILSA, 4)
    harm(other, ILSA, 3)
    ilsa = evening.member(ILSA)
    fights.perform(evening.home, EditSheet(ilsa.id, replace(ilsa.sheet, move=14)))
    fights.perform(one, Finish())
    fights.perform(other, Finish())
    assert (evening.member(ILSA).harm.lost, evening.member(ILSA).sheet.move) == (7, 14)
    fights.perform(one, Reopen())
    assert evening.member(ILSA).harm.lost == 3


def test_of_two_wounds_from_fights_open_at_once_the_worse_stands(evening):
    one, other = evening.fight(RuleSetName.CLASSIC), evening.fight(RuleSetName.CLASSIC)
    for fight, wound in ((one, Wound.INCAPACITATED), (other, Wound.WOUNDED)):
        fights.perform(fight, SetWounds(find(fight, ILSA).id, wound))
        fights.perform(fight, Finish())
    assert evening.member(ILSA).harm.wound is Wound.INCAPACITATED


def test_a_fight_under_way_takes_the_partys_changes_only_when_told_and_never_twice(evening):
    fight = evening.fight()
    harm(fight, ILSA, 1)
    harm(evening.home, ILSA, 3)
    assert find(fight, ILSA).harm.lost == 1
    fights.perform(fight, ReadParty(party_sync.current_party(fight, history.current(fight))))
    fights.perform(fight, Finish())
    assert find(fight, ILSA).harm.lost == evening.member(ILSA).harm.lost == 4


def test_undo_and_reopening_take_the_finish_back_and_redo_writes_it_again(evening):
    fight = evening.fight()
    harm(fight, ILSA, 5)
    fights.perform(fight, Finish())
    fights.perform(fight, Rename("Renamed"))
    lost = []
    for step in (undo, undo, redo, lambda it: fights.perform(it, Reopen()), undo):
        step(fight)
        lost.append(evening.member(ILSA).harm.lost)
    assert lost == [5, 0, 5, 0, 5]


def test_it_is_known_who_has_changed_since_the_finish(evening):
    fight = evening.fight()
    harm(fight, ILSA, 5)
    fights.perform(fight, Finish())
    assert party_sync.changed_since(fight, history.current(fight)) == []
    harm(evening.home, TARRUK, 2)
    assert party_sync.changed_since(fight, history.current(fight)) == [TARRUK]
    fights.perform(fight, Reopen())
    assert (evening.member(ILSA).harm.lost, evening.member(TARRUK).harm.lost) == (0, 2)


def test_the_partys_undo_stops_at_what_a_fight_wrote(evening):
    fight = evening.fight()
    harm(fight, ILSA, 5)
    fights.perform(fight, Finish())
    fights.perform(evening.home, Recover((evening.member(ILSA).id,), health=True))
    assert evening.member(ILSA).harm.lost == 0
    undo(evening.home)
    with pytest.raises(Refusal, match="came from a fight"):
        undo(evening.home)
    assert evening.member(ILSA).harm.lost == 5


def test_a_member_removed_from_the_fight_still_takes_their_wounds_home(evening):
    fight = evening.fight()
    harm(fight, ILSA, 5)
    fights.perform(fight, Remove((find(fight, ILSA).id,)))
    fights.perform(fight, Finish())
    assert evening.member(ILSA).harm.lost == 5


def test_wounds_carry_from_one_sample_to_the_next(evening):
    first = evening.sample()
    harm(first, ILSA, 5)
    fights.perform(first, Finish())
    second = evening.sample("Walkers at the ridge")
    assert find(second, ILSA).harm.lost == 5
    fights.perform(second, Finish())
    assert evening.member(ILSA).harm.lost == 5


def test_a_fresh_sample_works_when_the_party_has_changed(evening):
    harm(evening.home, TARRUK, 4)
    fights.perform(evening.home, Remove((evening.member(ILSA).id,)))
    fresh = campaigns.add_sample(evening.campaign, "Docking bay ambush")
    assert (find(fresh, ILSA).member, find(fresh, TARRUK).harm.lost) == (None, 4)
    harm(fresh, ILSA, 3)
    fights.perform(fresh, Finish())
    assert names(evening.home) == [TARRUK, DACE, SHIP]


def test_running_again_gives_the_fight_as_prepared_with_todays_party(evening):
    fight = evening.fight()
    harm(fight, "Stormtrooper", 9)
    harm(fight, ILSA, 5)
    fights.perform(fight, Add((Recruit(stock.spec("AT-ST")),)))
    fights.perform(fight, Finish())
    again = encounters.run_again(fight)
    state = history.current(again)
    assert (state.name, state.round, state.finished) == ("Brawl (again)", 0, False)
    assert "AT-ST" not in names(again)
    assert (find(again, "Stormtrooper").harm.lost, find(again, ILSA).harm.lost) == (0, 5)
    assert history.current(encounters.run_again(evening.sample())).round == 0


def test_a_copy_does_not_write_the_originals_wounds_a_second_time(evening):
    fight = evening.fight()
    harm(fight, ILSA, 5)
    fights.perform(fight, Finish())
    fights.perform(encounters.duplicate(fight), Finish())
    assert evening.member(ILSA).harm.lost == 5


def test_keeping_someone_can_be_undone_and_counts_their_wounds_once(evening):
    fight = evening.fight()
    harm(fight, "Stormtrooper", 4)
    member = keep(fight, find(fight, "Stormtrooper"))
    assert (member.name, member.present, member.combatant.harm.lost) == ("Stormtrooper", True, 4)
    with pytest.raises(Refusal, match="one of the party already"):
        keep(fight, find(fight, "Stormtrooper"))
    undo(fight)
    assert "Stormtrooper" not in names(evening.home)
    redo(fight)
    harm(fight, "Stormtrooper", 1)
    fights.perform(fight, Finish())
    assert evening.member("Stormtrooper").harm.lost == 5


def test_loot_taken_after_the_finish_reaches_even_an_absent_member_without_undoing_their_healing(evening):
    fight = evening.fight()
    harm(fight, ILSA, 5)
    fights.perform(fight, Finish())
    fights.perform(evening.home, Recover((evening.member(ILSA).id,), health=True))
    party.add(evening.campaign, replace(evening.member(ILSA).sheet, name="Kessa"))
    trooper = find(fight, "Stormtrooper")
    rifle = trooper.sheet.weapons[0]
    fights.perform(fight, HandOver(trooper.id, rifle, evening.member("Kessa")))
    assert rifle in evening.member("Kessa").sheet.weapons
    assert rifle not in find(fight, "Stormtrooper").sheet.weapons
    assert evening.member(ILSA).harm.lost == 0
    undo(fight)
    assert rifle not in evening.member("Kessa").sheet.weapons


def test_the_party_between_fights_cannot_be_started(evening):
    with pytest.raises(Refusal, match="needs a fight"):
        fights.perform(evening.home, NextTurn(0, 0))


def test_undo_in_a_prepared_fight_keeps_todays_party(evening):
    prepared = evening.prepared()
    harm(evening.home, ILSA, 7)
    undo(prepared)
    assert find(prepared, ILSA).harm.lost == 7


def test_a_finish_brings_home_edited_house_rules_but_not_an_outdated_copy(gm):
    stock.add_missing()
    evening = Evening.of(gm)
    old = evening.fight()
    edited, preset = house_rules(general={"round_seconds": 6}), HouseRuleSet.objects.get()
    preset.hold(edited)
    preset.save()
    for encounter in (evening.fight(), old):
        harm(encounter, ILSA, 3)
        fights.perform(encounter, Finish())
        assert history.current(evening.home).rules == edited
