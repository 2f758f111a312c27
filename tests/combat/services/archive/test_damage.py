"""Damage in the database never stops an export. The file holds the rest, and the GM is told."""

import pytest
from django.db import connection

from combat.encounter.commands.fight import Finish, Reopen
from combat.encounter.commands.roster import Remove
from combat.models import Homecoming, LogEntry, Snapshot
from combat.services import campaigns, encounters, fights, history, party
from combat.services.archive import exporting, importing
from tests.combat.campaign_scenario import DACE, ILSA, Evening, find, harm, names, redo, undo

TROOPER = "Stormtrooper"


def flip(rows, column, at=20):
    for row in rows:
        blob = bytearray(getattr(row, column))
        blob[at] ^= 0xFF
        type(row).objects.filter(pk=row.pk).update(**{column: bytes(blob)})


def moved(evening):
    """The copy, and all that the GM was told."""
    *_, done = exporting.progress(evening.campaign)
    copy = Evening(importing.import_campaign(evening.campaign.owner, done.content))
    return copy, " ".join(done.left_out)


def log_of(encounter):
    return [str(event) for event in history.every_event(encounter)]


@pytest.fixture
def evening(gm):
    evening = Evening(campaigns.create(gm, "Scarred"))
    party.add(evening.campaign, *(who.sheet for who in party.current(campaigns.of(gm)[0]).combatants))
    return evening


@pytest.fixture
def gm(gm):
    campaigns.of(gm)
    return gm


@pytest.fixture
def brawl(evening):
    """Its last three actions each cost the trooper a point."""
    fight = evening.fight()
    for _ in range(3):
        harm(fight, TROOPER, 1)
    return fight


def test_a_sound_campaign_leaves_nothing_out(evening, brawl):
    assert moved(evening)[1] == ""


@pytest.mark.parametrize("at", [0, 1, 20, -1])
def test_a_damaged_current_state_gives_way_to_the_last_sound_one(evening, brawl, at):
    log = log_of(brawl)
    flip(brawl.snapshots.filter(position=brawl.position), "state", at)
    copy, told = moved(evening)
    assert "“Brawl”: its current state is damaged" in told
    assert find(copy.sample("Brawl"), TROOPER).harm.lost == 2
    *sound, note = log_of(copy.sample("Brawl"))
    assert sound == log
    assert "damaged" in note
    assert not history.every_event(copy.sample("Brawl"))[-1].public


def test_undo_and_redo_pass_over_a_damaged_earlier_state(evening, brawl):
    flip(brawl.snapshots.filter(position=brawl.position - 1), "state")
    copy, told = moved(evening)
    assert "“Brawl”: 1 step of its undo history is damaged" in told
    lost = []
    for step in (undo, undo, redo, redo):
        step(fight := copy.sample("Brawl"))
        lost.append(find(fight, TROOPER).harm.lost)
    assert lost == [1, 1, 1, 3]


def test_any_one_row_may_be_damaged_or_gone(evening, brawl, gm_client):
    fights.perform(brawl, Finish())
    rows = [
        *((row, "state") for row in Snapshot.objects.filter(encounter__campaign=evening.campaign)),
        *((row, "events") for row in LogEntry.objects.filter(encounter__campaign=evening.campaign)),
    ]
    for number, (row, column) in enumerate(rows):
        stored = type(row).objects.filter(pk=row.pk)
        [lambda: flip([row], column, 5), stored.delete, lambda: stored.update(**{column: b""})][number % 3]()  # noqa: B023
        copy, told = moved(evening)
        assert "damaged" in told, row
        for page in (copy.campaign, copy.sample("Brawl")):
            assert gm_client.get(page.get_absolute_url()).status_code == 200, row
        row.save()


def test_a_sound_state_is_found_beyond_the_undo_that_is_kept(evening, brawl, monkeypatch):
    monkeypatch.setattr(exporting, "DEPTHS", ((1, 1),))
    flip(brawl.snapshots.filter(position__gte=brawl.position - 1), "state")
    assert find(moved(evening)[0].sample("Brawl"), TROOPER).harm.lost == 1


def test_a_damaged_log_entry_costs_only_its_own_lines(evening, brawl):
    log = log_of(brawl)
    flip(brawl.log.filter(position=brawl.position), "events")
    copy, told = moved(evening)
    assert "“Brawl”: the log of 1 action is damaged" in told
    assert log_of(copy.sample("Brawl"))[:-1] == log[:-1]
    assert find(copy.sample("Brawl"), TROOPER).harm.lost == 3


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL holds only sound text")
def test_a_label_that_is_no_longer_text(evening, brawl):
    with connection.cursor() as cursor:
        cursor.execute("UPDATE combat_logentry SET label = CAST(x'68ff0069' AS TEXT)")
    assert history.neighbours(moved(evening)[0].sample("Brawl"))[0].label == "h\ufffdi"


def test_a_fight_with_no_sound_state_keeps_its_name_and_log(evening, brawl):
    log = log_of(brawl)
    flip(brawl.snapshots.all(), "state")
    copy, told = moved(evening)
    assert "only its name and its log" in told
    assert names(copy.sample("Brawl")) == []
    assert set(log) <= set(log_of(copy.sample("Brawl")))


def test_a_fight_whose_finish_is_damaged_is_still_finished_and_counts_once(evening, brawl):
    harm(brawl, ILSA, 5)
    fights.perform(brawl, Finish())
    flip(brawl.snapshots.filter(position=brawl.position), "state")
    copy, _ = moved(evening)
    for command, lost in ((Reopen(), 0), (Finish(), 5)):
        fights.perform(copy.sample("Brawl"), command)
        assert copy.member(ILSA).harm.lost == lost


def test_damage_to_members_and_to_what_a_finish_wrote(evening, brawl):
    fights.perform(brawl, Finish())
    fights.perform(evening.home, Remove((evening.member(DACE).id,)))
    flip(Homecoming.objects.filter(encounter=brawl), "after")
    flip(evening.campaign.members.filter(name__in=[ILSA, DACE]), "state")
    copy, told = moved(evening)
    assert "Reopening it will not take that back" in told
    assert (DACE in told, ILSA in told) == (True, False)
    assert copy.campaign.members.get(name=ILSA).combatant.name == ILSA
    assert party.former(copy.campaign) == []
    assert len(encounters.of([copy.campaign])) == 1


def test_a_plain_request_gets_the_file_and_the_next_page_tells(evening, brawl, gm_client):
    flip(brawl.snapshots.filter(position=brawl.position), "state")
    reply = gm_client.get(f"{evening.campaign.get_absolute_url()}export/")
    assert importing.import_campaign(evening.campaign.owner, reply.content)
    assert "its current state is damaged" in gm_client.get("/campaigns/").text
