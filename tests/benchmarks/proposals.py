"""What it costs to propose a squad's turn, beside a preview request for a hero in the same fight."""

import time
from statistics import median

from django.contrib.auth.models import User
from django.test import Client

from tests.combat.fights import Game, hero, joining
from tests.combat.forecast.skirmishes import on_a_map
from tests.combat.tactics.self_play import proposal
from tests.combat.tracker_client import Desk, stored

RUNS = 60


def milliseconds(call):
    start = time.perf_counter()
    call()
    return (time.perf_counter() - start) * 1000


def measure() -> dict[str, float]:
    gm, client = User.objects.create_user("proposal benchmark"), Client()
    client.force_login(gm)
    heroes = [hero(name, weapons=["Blaster Pistol"], dodge=f"{n}D") for n, name in enumerate("ABCD", 2)]
    game = Game(*heroes, joining("Stormtrooper", 10, as_squad=True))
    game.fight = on_a_map(game.fight)
    desk = Desk(client, stored(gm, game.fight))
    fields = desk.panel.data
    game.next(len(heroes))
    assert len(proposal(game.fight).steps) > 10
    pairs = [
        (
            milliseconds(lambda: client.post(f"{desk.url}preview/", fields)),
            milliseconds(lambda: proposal(game.fight)),
        )
        for _ in range(RUNS)
    ]
    preview, proposed = map(median, zip(*pairs, strict=True))
    return {"hero_preview_ms": preview, "proposal_ms": proposed, "proposal_ratio": proposed / preview}
