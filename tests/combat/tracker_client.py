"""A stored fight, played through the tracker's routes as the page would.

desk = Desk.of(gm, gm_client, hero("Kessa"), "2 Stormtrooper")
desk.do("quick", "Stormtrooper 1", value="20")
desk.submit("set-points", "Kessa", hp="5")  # through its dialog
assert desk.points("Kessa") == {"HP": 5}
"""

import html
import re

from django.utils.html import strip_tags

from combat.encounter.events import plain
from combat.services import campaigns, encounters, history
from tests.combat.fights import Game
from tests.html_forms import FormData

BAD_INPUT, REFUSED = 422, 409


def stored(gm, fight):
    """In a campaign of its own, on show to the players."""
    campaign = campaigns.create(gm, "Outer Rim")
    encounter = encounters.create(campaign, fight)
    encounters.show(campaign, encounter)
    return encounter


def words(response):
    return " ".join(html.unescape(strip_tags(response.text)).split())


def expect(response, status):
    assert response.status_code == status, words(response)[:600]
    return response


class Desk(Game):
    """It reads like a `Game`. Keywords are posted, and `status` is the reply that the test expects."""

    def __init__(self, client, encounter):
        self.client, self.encounter, self.url = client, encounter, encounter.get_absolute_url()
        self._panel = None

    @classmethod
    def of(cls, gm, client, *entries, **how):
        return cls(client, stored(gm, Game(*entries, **how).fight))

    @property
    def fight(self):
        return history.current(self.encounter)

    @property
    def steps(self):
        """How many actions there are to undo."""
        history.current(self.encounter)
        return self.encounter.position

    @property
    def log(self):
        return [plain(event.text) for event in history.every_event(self.encounter)]

    def get(self, path="", *who, status=200, **query):
        return expect(self.client.get(self.url + path, {"who": self.ids(*who), **query}), status)

    def post(self, path, data=None, status=200, key=""):
        fight = self.fight
        seen = {"revision": self.encounter.revision, "round": fight.round, "turn": fight.turn}
        response = self.client.post(self.url + path, seen | (data or {}), headers={"X-Request-Key": key})
        if 'id="panel"' in response.text:
            self._panel = response.text
        return expect(response, status) if status else response

    def do(self, name, *who, status=200, key="", **data):
        panel = self.panel.data if self._panel else {}
        return self.post(f"do/{name}/", {**panel, "who": self.ids(*who), **data}, status, key)

    def submit(self, name, /, *who, status=200, query=None, **changes):
        """Opens the action's dialog, changes some fields and sends it."""
        form = FormData(self.get(f"do/{name}/", *who, **query or {}).text)
        return self.post(f"do/{name}/", form.data | changes, status)

    def undo(self):
        return self.post("undo/")

    def next(self, turns=1):
        for _ in range(turns):
            self.do("next")
        return self.acting

    def reload_page(self):
        self._panel = self.get().text

    @property
    def panel(self):
        """The panel's fields, as the latest reply left them."""
        if self._panel is None:
            self.reload_page()
        return FormData(re.search(r'<section id="panel".*?</section>', self._panel, re.DOTALL)[0])

    def _with_panel(self, changes):
        named = {name: self.id(changes[name]) for name in ("attacker", "target") if name in changes}
        return self.panel.data | {f"p-{name}": value for name, value in (changes | named).items()}

    def choose(self, **changes):
        return self.post("preview/", self._with_panel(changes) | {"chosen": "1"})

    def fire(self, status=200, key="", **changes):
        return self.post("fire/", self._with_panel(changes), status, key)

    def answer(self, text="", status=200, **more):
        return self.post("answer/", self.panel.data | {"answer": text, **more}, status)

    def players_see(self):
        self.encounter.campaign.refresh_from_db()
        return words(expect(self.client.get(f"/play/{self.encounter.campaign.token}/"), 200))
