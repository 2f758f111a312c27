"""Sixteen writers at once, through the real server."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from combat.services import history
from tests.faults.invariants import assert_whole, lost, scratch, sturdy_party
from tests.remote import Remote, session_of
from tests.server import next_event

WRITERS = 16
REFUSED = 409


@pytest.fixture
def evening(server, gm):
    return sturdy_party(gm)


@pytest.fixture
def together(server, gm):
    """`together(write)` calls `write(remote, number)` in each writer, and returns what they return."""
    cookies, said = session_of(gm), server.output

    def together(write):
        ready = threading.Barrier(WRITERS)

        def writer(number):
            ready.wait()
            return write(Remote(server, cookies), number)

        with ThreadPoolExecutor(WRITERS) as threads:
            return list(threads.map(writer, range(WRITERS)))

    yield together
    assert server.output == said


def test_every_action_counts_and_viewers_end_on_the_last(server, evening, together):
    brawl = evening.fight()
    request, stream = scratch(brawl), server.request(f"{evening.campaign.player_path}stream/")
    statuses = together(lambda remote, _: {remote.post(*request).status for _ in range(10)})
    assert statuses == [{200}] * WRITERS
    assert lost(brawl) == 160
    assert_whole(brawl)
    seen = [9000]
    while seen[-1] != 9000 - 160:
        seen.append(int(re.search(r"(\d+) / 9000", next_event(stream)[1])[1]))
    assert seen == sorted(seen, reverse=True)


def test_one_request_sent_by_all_counts_once(evening, together):
    brawl = evening.fight()
    request = scratch(brawl)
    assert together(lambda remote, _: remote.post(*request, key="the same").status) == [200] * WRITERS
    assert lost(brawl) == 1


@pytest.mark.parametrize("route", ["do/next/", "undo/"])
def test_of_all_who_saw_the_same_moment_only_one_moves_it_on(evening, together, route):
    brawl = evening.fight()
    fight = history.current(brawl)
    seen = {"round": fight.round, "turn": fight.turn, "revision": brawl.revision}
    statuses = together(lambda remote, _: remote.post(brawl.get_absolute_url() + route, seen).status)
    assert sorted(statuses) == [200] + [REFUSED] * (WRITERS - 1)


def test_a_new_gm_in_many_tabs_gets_one_campaign(gm, together):
    assert together(lambda remote, _: remote.get("/").status) == [200] * WRITERS
    assert gm.campaigns.count() == 1


def test_fights_that_share_a_party_start_finish_and_undo_at_once(evening, together):
    """Each of these locks some of a fight, the party and the campaign, so a wrong order would deadlock."""
    brawls = [evening.prepared() for _ in range(4)]
    scratches = {brawl: scratch(brawl) for brawl in brawls}
    campaign = evening.campaign.get_absolute_url()
    members = list(evening.campaign.members.values_list("pk", flat=True))
    link = evening.campaign.player_path

    def move(remote, random):
        brawl = random.choice(brawls)
        path = brawl.get_absolute_url()
        seen = dict(re.findall(r'data-(revision|round|turn)="(\d+)"', remote.get(path).text))
        routes = ["do/next/", "do/finish/", "do/reopen/", "undo/", "undo/", "undo/", "redo/", "share/show/"]
        requests = [
            *([path + route, seen] for route in routes),
            [f"{path}do/next/", {"round": 0, "turn": 0}],
            # Before the start, harm is the party's to give.
            scratches[brawl] if seen["round"] != "0" else [f"{path}duplicate/"],
            [f"{campaign}show/", {"shown": brawl.pk}],
            [f"{campaign}seats/", {"value": "off"}],
            [f"{link}seat/", {"member": random.choice(members)}],
            [f"{evening.home.get_absolute_url()}do/note/", {"who": noted, "note": random.random()}],
        ]
        return remote.post(*random.choice(requests)).status

    noted = history.current(evening.home).combatants[0].id
    randoms = [Random(number) for number in range(WRITERS)]
    statuses = together(lambda remote, number: {move(remote, randoms[number]) for _ in range(20)})
    assert set().union(*statuses) == {200, 302, REFUSED}
    for encounter in (*brawls, evening.home):
        assert_whole(encounter)


def test_fights_that_finish_together_all_reach_the_party_and_undo_takes_each_back(evening, together):
    brawls = [evening.fight() for _ in range(WRITERS)]
    scratches = list(map(scratch, brawls))

    def finish(remote, number):
        assert remote.post(*scratches[number]).status == 200
        reply = remote.post(f"{brawls[number].get_absolute_url()}do/finish/")
        return re.search(r'data-revision="(\d+)"', reply.text)[1]

    revisions = together(finish)
    assert lost(evening.home) == WRITERS
    together(
        lambda remote, n: remote.post(f"{brawls[n].get_absolute_url()}undo/", {"revision": revisions[n]})
    )
    assert lost(evening.home) == 0
    assert_whole(evening.home)
