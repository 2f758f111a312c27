"""One flipped byte in anything stored gives a plain message and a way on, and never a 500."""

import pytest
from django.test import Client

from combat.encounter.commands.attacks import Fire
from combat.encounter.commands.fight import Finish
from combat.encounter.commands.roster import Remove
from combat.models import Homecoming
from combat.rules.attack import Attack
from combat.rules.dice import Purpose
from combat.rules.refusal import Refusal
from combat.services import encounters, fights, history, seats, topics
from combat.views import broadcast
from combat.views.access import SEAT_COOKIE
from tests.combat.campaign_scenario import ILSA, Evening, find, harm, names, redo, undo
from tests.combat.tracker_client import REFUSED, Desk, expect, words

TROOPER = "Stormtrooper"


def flip(rows, field, at=20, bits=0xFF):
    blob = bytearray(rows.values_list(field, flat=True).get())
    blob[at] ^= bits
    rows.update(**{field: bytes(blob)})


def break_step(encounter, back=0, **how):
    history.current(encounter)
    flip(encounter.snapshots.filter(position=encounter.position - back), "state", **how)


class Damage:
    def __init__(self, gm, client):
        self.evening, self.client, self.phone = Evening.of(gm), client, Client()
        self.brawl, self.campaign, self.home = self.evening.fight(), self.evening.campaign, self.evening.home
        self.seat = seats.claim(self.campaign.members.get(name=ILSA))
        self.phone.cookies[SEAT_COOKIE] = self.seat.secret

    def pushed(self):
        """What each stream is sent: the fight's, the party's, a watcher's and a seat's."""
        boards = [f"gm:{each.pk}:{self.client.session.session_key}" for each in (self.brawl, self.home)]
        audiences = [*boards, f"players:{self.campaign.token}", f"seat:{self.seat.pk}"]
        sent = dict(broadcast.render(topics.topic(self.campaign.pk), audiences))
        return [sent[audience] for audience in audiences]

    def statuses(self):
        """Of the fight's page and the campaign's. All else must simply work."""
        assert all(self.pushed())
        expect(self.phone.get(self.campaign.player_path), 200)
        for path in ("/", "/campaigns/", f"{self.brawl.get_absolute_url()}log/"):
            expect(self.client.get(path), 200)
        return [self.client.get(each.get_absolute_url()).status_code for each in (self.brawl, self.campaign)]

    def page(self, of):
        return words(self.client.get(of.get_absolute_url()))

    def recover(self, encounter):
        expect(self.client.post(f"{encounter.get_absolute_url()}recover/", follow=True), 200)
        assert self.statuses() == [200, 200]


@pytest.fixture
def table(gm, gm_client):
    return Damage(gm, gm_client)


@pytest.mark.parametrize(("at", "bits"), [(0, 0xFF), (0, 0x01), (1, 0xFF), (20, 0x10), (-1, 0x01)])
def test_a_damaged_fight_goes_back_to_its_last_sound_step(table, at, bits):
    sound = history.current(table.brawl)
    harm(table.brawl, TROOPER, 3)
    label = history.neighbours(table.brawl)[0].label
    break_step(table.brawl, at=at, bits=bits)
    assert table.statuses() == [REFUSED, 200]
    assert f"takes back: {label[0].upper()}{label[1:]}" in table.page(table.brawl)
    assert ["is damaged" in html for html in table.pushed()] == [True, False, True, True]
    for _ in range(2):
        table.recover(table.brawl)
    assert history.current(table.brawl) == sound
    with pytest.raises(Refusal, match="redo would bring back is damaged"):
        redo(table.brawl)


def test_an_action_on_a_damaged_fight_gets_one_sentence(table):
    break_step(table.brawl)
    reply = table.client.post(f"{table.brawl.get_absolute_url()}do/next/", headers={"HX-Request": "true"})
    assert expect(reply, REFUSED).text.startswith("Something stored for “Brawl” is damaged.")
    assert "Your GM" in expect(table.phone.post(f"{table.campaign.player_path}do/check/"), REFUSED).text


def test_undo_redo_and_run_again_pass_over_a_damaged_step(table):
    start = history.current(table.brawl)
    for points in (1, 2):
        harm(table.brawl, TROOPER, points)
    end = history.current(table.brawl)
    break_step(table.brawl, back=1)
    undo(table.brawl)
    assert history.current(table.brawl) == start
    redo(table.brawl)
    assert history.current(table.brawl) == end
    break_step(table.brawl, back=2)
    assert TROOPER in names(encounters.run_again(table.brawl))


def test_a_damaged_finish_is_taken_back_from_the_party_too(table):
    unhurt = table.evening.member(ILSA).harm
    harm(table.brawl, ILSA, 5)
    fights.perform(table.brawl, Finish())
    break_step(table.brawl)
    table.recover(table.brawl)
    assert table.evening.member(ILSA).harm == unhurt
    fights.perform(table.brawl, Finish())
    assert table.evening.member(ILSA).harm.lost == 5


def test_a_damaged_party_goes_back_even_past_what_a_fight_wrote(table):
    sound = history.current(table.home)
    harm(table.brawl, ILSA, 5)
    fights.perform(table.brawl, Finish())
    break_step(table.home)
    assert table.statuses() == [REFUSED, REFUSED]
    assert "The party is damaged" in table.page(table.campaign)
    table.recover(table.home)
    assert history.current(table.home) == sound


def test_a_damaged_prepared_fight_holds_up_nothing_and_can_be_deleted_or_emptied(table):
    only_step = encounters.create(table.campaign, history.at(table.brawl, 0))
    break_step(only_step)
    harm(table.home, ILSA, 5)
    for deleted in (True, False):
        encounters.set_deleted(only_step, deleted)
    assert "Start it again, empty" in table.page(only_step)
    table.recover(only_step)
    assert (history.current(only_step).name, names(only_step)) == ("Brawl", [])


def test_a_damaged_first_step_gives_way_to_one_that_was_undone(table):
    fight = table.evening.prepared()
    undo(fight)
    break_step(fight)
    assert "Go to the next sound step" in table.page(fight)
    table.recover(fight)
    assert TROOPER in names(fight)


def test_a_damaged_log_entry_says_so_and_the_rest_is_read(table):
    for points in (1, 2):
        harm(table.brawl, TROOPER, points)
    before = history.every_event(table.brawl)
    flip(table.brawl.log.filter(position=table.brawl.position), "events", at=5)
    assert table.statuses() == [200, 200]
    assert "This entry of the log is damaged" in table.page(table.brawl)
    assert history.every_event(table.brawl)[:-1] == before[:-1]


@pytest.mark.parametrize("field", ["command", "table_dice", "question"])
@pytest.mark.parametrize("is_players", [False, True])
def test_a_damaged_waiting_roll_is_called_off(table, field, is_players):
    brawl, dice = table.brawl, fights.TableDice(asked=frozenset({Purpose.HIT}))
    shot = Fire(Attack(attacker=find(brawl, ILSA).id, target=find(brawl, TROOPER).id))
    sound = history.current(brawl)
    with fights.writing(brawl, None):
        fights.attempt(brawl, shot, dice, table.seat if is_players else None)
    flip(brawl.pending.all(), field, at=5)
    assert table.statuses() == [REFUSED, 200]
    assert "It will be called off" in table.page(brawl)
    table.recover(brawl)
    assert (history.current(brawl), brawl.pending.count()) == (sound, 0)


def test_damaged_copies_of_the_party_break_no_page(table):
    harm(table.brawl, ILSA, 5)
    fights.perform(table.brawl, Finish())
    flip(Homecoming.objects.all(), "after")
    flip(table.campaign.members.filter(name=ILSA), "state")
    assert table.statuses() == [200, 200]
    assert "34 / 39" in table.pushed()[-1]


def test_bringing_back_a_damaged_member_is_refused_with_the_reason(gm, gm_client, stocked):
    evening = Evening.of(gm)
    member = evening.member(ILSA)
    fights.perform(evening.home, Remove((member.id,)))
    evening.campaign.members.filter(pk=member.member).update(state=b"\x01junk")
    reply = Desk(gm_client, evening.home).do("bring-back", value=member.member, status=409)
    assert "stored sheet is damaged" in reply.text
