"""Each way of changing a fight says what came of it, and what is refused or repeated writes nothing."""

import pytest
from django.http import QueryDict
from msgspec.structs import replace

from catalog import lookup
from combat.compat import saving_actions
from combat.encounter.commands.attacks import Fire
from combat.encounter.table import Table
from combat.forms import actions
from combat.models import PartyMember
from combat.rules.attack import Attack
from combat.rules.dice import Purpose
from combat.rules.refusal import Refusal
from combat.services import catalog_saves, encounters, fights, history, party, pending, seats
from combat.services.fights import TableDice
from combat.services.outcomes import Repeat, Waiting
from tests.combat.campaign_scenario import ILSA, Evening, find, names
from tests.combat.tracker_client import BAD_INPUT, REFUSED, Desk

TROOPER = "Stormtrooper"


@pytest.fixture
def brawl(gm):
    return Evening.of(gm).fight()


def shot(brawl):
    return Fire(Attack(attacker=find(brawl, ILSA).id, target=find(brawl, TROOPER).id))


def test_what_is_done_comes_with_its_label_its_events_and_the_new_fight(brawl):
    before = history.current(brawl)
    done = fights.perform(brawl, shot(brawl), "shot")
    assert done.fight == history.current(brawl) != before
    assert done.label == history.neighbours(brawl)[0].label
    assert done.events
    assert list(done.events) == history.every_event(brawl)[-len(done.events) :]
    assert fights.perform(brawl, shot(brawl), "shot") == Repeat()
    assert fights.undo(brawl, brawl.revision, "back") == replace(done, events=(), fight=before)
    assert fights.undo(brawl, brawl.revision, "back") == Repeat()
    assert fights.redo(brawl, brawl.revision, "forth") == replace(done, events=())
    assert fights.redo(brawl, brawl.revision, "forth") == Repeat()


def test_a_players_attack_waits_for_approval_and_then_for_a_die(brawl):
    seat = seats.claim(brawl.campaign.members.get(name=ILSA))
    sending = (brawl, seat, shot(brawl), "ask", TableDice(asked=frozenset({Purpose.HIT})), False)
    asked = pending.submit(*sending)
    assert asked == Waiting(brawl.pending.get().pk, None)
    assert pending.submit(*sending) == Repeat()
    rolling = pending.approve(brawl, asked.pending, "yes")
    assert (rolling.pending, rolling.question.purpose) == (brawl.pending.get().pk, Purpose.HIT)
    assert pending.approve(brawl, asked.pending, "yes") == Repeat()
    assert pending.answer(brawl, rolling.pending, "12", "die").fight == history.current(brawl)
    assert pending.answer(brawl, rolling.pending, "12", "die") == Repeat()


def test_keeping_someone_twice_or_too_late_reserves_no_member(brawl):
    trooper, before = find(brawl, TROOPER), PartyMember.objects.count()
    party.keep(brawl, trooper, "TK-9", "keep")
    assert party.keep(brawl, trooper, "TK-9", "keep") == Repeat()
    with pytest.raises(Refusal, match="one of the party already"):
        party.keep(brawl, trooper, "TK-10")
    assert PartyMember.objects.count() == before + 1


def test_a_refused_keep_from_the_page_reserves_no_member(brawl, gm_client):
    before = PartyMember.objects.count()
    encounters.set_deleted(brawl, True)
    Desk(gm_client, brawl).submit("keep", TROOPER, called="TK-9", status=BAD_INPUT, **{"in-dialog": "1"})
    assert PartyMember.objects.count() == before


def saved():
    return [name for _, name in lookup.entries("character")]


def test_a_refused_save_leaves_the_catalog_alone(brawl, gm_client):
    encounters.set_deleted(brawl, True)
    Desk(gm_client, brawl).do("to-catalog", TROOPER, what="sheet", called="Runner", status=REFUSED)
    assert "Runner" not in saved()


def test_a_repeated_save_leaves_the_catalog_alone(brawl):
    sheet = replace(find(brawl, TROOPER).sheet, source="")
    catalog_saves.save(brawl, replace(sheet, name="Runner"), False, "save")
    assert catalog_saves.save(brawl, replace(sheet, name="Walker"), False, "save") == Repeat()
    assert {"Runner", "Walker"} & set(saved()) == {"Runner"}


@pytest.mark.parametrize("lost", ["is_staff", "is_active"])
def test_only_active_staff_save_to_the_catalog(brawl, gm, lost):
    setattr(gm, lost, False)
    gm.save()
    brawl.refresh_from_db()
    with pytest.raises(Refusal, match="may not add"):
        catalog_saves.save(brawl, replace(find(brawl, TROOPER).sheet, name="Runner"), False)
    assert "Runner" not in saved()


def test_a_gm_who_is_no_longer_staff_is_refused_on_the_page(brawl, gm, gm_client):
    gm.is_staff = False
    gm.save()
    reply = Desk(gm_client, brawl).do("to-catalog", TROOPER, what="sheet", called="Runner", status=REFUSED)
    assert "may not add" in reply.text


def test_the_released_command_methods_still_write(brawl):
    def form(name):
        data = QueryDict(f"who={find(brawl, TROOPER).id}&what=sheet&called=Runner")
        action = actions.every_action()[name](brawl, Table.of(history.current(brawl)), data, data)
        assert action.is_valid()
        return action

    fights.perform(brawl, saving_actions.save_command(form("to-catalog")))
    fights.perform(brawl, saving_actions.keep_command(form("keep")))
    assert "Runner" in saved()
    assert "Runner" in names(party.home(brawl.campaign))


@pytest.mark.parametrize("step", ["undo/", "redo/"])
def test_the_panel_after_an_undo_or_a_redo_comes_from_the_fight_alone(brawl, gm_client, step):
    desk = Desk(gm_client, brawl)
    desk.do("quick", TROOPER, value="1")
    if step == "redo/":
        desk.undo()
    desk.post(step, desk.panel.data | {"p-band": "long"})
    after = desk.panel.data
    desk.reload_page()
    assert after == desk.panel.data
