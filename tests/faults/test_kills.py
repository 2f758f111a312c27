"""The server is killed while several GMs' screens are in mid-action."""

import secrets
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from random import Random

from combat.services import history
from tests.combat.campaign_scenario import DACE, ILSA, harm
from tests.faults.invariants import assert_whole, lost, scratch, sturdy_party
from tests.remote import Remote, session_of

KILLS = 50
WOUND = 7


class Screen:
    """Sends one request after another. Like the page, it repeats an unanswered one under the same key."""

    def __init__(self, remote, request):
        self.remote, self.request = remote, request
        self.answered, self.key, self.is_under_way = [], secrets.token_hex(), threading.Event()

    def act(self):
        reply = self.remote.post(*self.request(len(self.answered)), key=self.key)
        assert reply.status == 200, reply
        self.answered.append(self.key)
        self.key = secrets.token_hex()

    def act_until_cut_off(self):
        try:
            while True:
                self.act()
                self.is_under_way.set()
        except (OSError, HTTPException):
            self.remote.close()
        finally:
            self.is_under_way.set()


def kill_during(server, screens, seconds):
    with ThreadPoolExecutor(len(screens)) as threads:
        for screen in screens:
            screen.is_under_way.clear()
        acting = [threads.submit(screen.act_until_cut_off) for screen in screens]
        for screen in screens:
            screen.is_under_way.wait()
        time.sleep(seconds)
        server.kill()
    for each in acting:
        each.result()


def keys_of(encounter):
    return set(encounter.receipts.values_list("key", flat=True))


def test_fifty_kills_lose_no_answered_action_and_leave_none_half_done(server, gm):
    evening, cookies, random = sturdy_party(gm), session_of(gm), Random(1)
    brawl, ending = evening.fight(), evening.fight()
    for name in (ILSA, DACE):
        harm(ending, name, WOUND)
    request, opening_moves = scratch(brawl), brawl.position
    scratching = [Screen(Remote(server, cookies), lambda _: request) for _ in range(2)]
    # Finishing writes to the party as well as to the fight.
    finishing = Screen(
        Remote(server, cookies), lambda n: [f"{ending.get_absolute_url()}do/{('finish', 'reopen')[n % 2]}/"]
    )

    for _ in range(KILLS):
        kill_during(server, [*scratching, finishing], random.uniform(0, 0.06))
        server.start()
        answered = {key for screen in scratching for key in screen.answered}
        assert answered <= keys_of(brawl) <= answered | {screen.key for screen in scratching}
        assert lost(brawl) == len(keys_of(brawl)) == brawl.position - opening_moves
        assert set(finishing.answered) <= keys_of(ending)
        assert history.current(ending).finished == len(keys_of(ending)) % 2
        assert lost(evening.home) == WOUND * history.current(ending).finished
        for encounter in (brawl, ending, evening.home):
            assert_whole(encounter)

    for screen in scratching:
        screen.act()
    assert lost(brawl) == sum(len(screen.answered) for screen in scratching) > 2 * KILLS
