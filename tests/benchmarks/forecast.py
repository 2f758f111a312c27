"""Six against six under each rule set: how soon the worker answers, and what it costs a live table."""

import threading
import time
from statistics import median

from django.contrib.auth.models import User
from django.test import Client

from catalog.stats.enums import RuleSetName
from combat.forecast.pool import Worker
from combat.forecast.progress import ForecastProgress, ForecastRequest
from combat.forecast.without_map import without_map
from combat.models import Campaign
from combat.services import encounters, history
from combat.tactics.settings import Tactics
from tests.combat.forecast.skirmishes import crowd, on_a_map, six_against_six

ACTIONS = 40
AS_IT_STANDS = Tactics(band=None)


def timed(worker, question):
    """Seconds to the first estimate, and to the last fight."""
    start = time.perf_counter()
    study = worker.carry_on(ForecastProgress(question))
    first = time.perf_counter() - start
    while not study.is_finished:
        study = worker.carry_on(study)
    assert study.now.fights == 1000
    return first, time.perf_counter() - start


def speeds():
    """A cold worker has still to be started. A warm one is running, and has not seen this question."""
    figures = {}
    for rule_set in RuleSetName:
        worker, name = Worker(), rule_set.name.lower()
        for seed, state in enumerate(("cold", "warm")):
            first, whole = timed(worker, ForecastRequest(fight=six_against_six(rule_set), seed=seed))
            figures[f"forecast_{name}_{state}_first_estimate_s"] = first
            figures[f"forecast_{name}_{state}_1000_fights_s"] = whole
        worker.stop()
    return figures


def first_estimate(worker, fight):
    start = time.perf_counter()
    study = worker.carry_on(ForecastProgress(ForecastRequest(fight=fight, tactics=AS_IT_STANDS)))
    while not study.now.fights:
        study = worker.carry_on(study)
    return time.perf_counter() - start


def maps():
    """With a running worker, and with everyone at the ranges that the fight has."""
    figures, worker = {}, Worker()
    first_estimate(worker, six_against_six())
    for rule_set in RuleSetName:
        name, fight = rule_set.name.lower(), on_a_map(six_against_six(rule_set))
        without, mapped = (
            timed(worker, ForecastRequest(fight=each, tactics=AS_IT_STANDS))[1]
            for each in (without_map(fight), fight)
        )
        figures[f"forecast_{name}_no_map_s"], figures[f"forecast_{name}_map_s"] = without, mapped
        figures[f"forecast_{name}_map_ratio"] = mapped / without
        figures[f"forecast_{name}_crowd_s"] = first_estimate(worker, crowd(rule_set))
        figures[f"forecast_{name}_crowd_map_s"] = first_estimate(worker, on_a_map(crowd(rule_set)))
    worker.stop()
    return figures


def next_turn_ms(client, encounter):
    taken = []
    for _ in range(ACTIONS):
        encounter.refresh_from_db()
        fight = history.current(encounter)
        start = time.perf_counter()
        reply = client.post(
            f"{encounter.get_absolute_url()}do/next/", {"round": fight.round, "turn": fight.turn}
        )
        taken.append(time.perf_counter() - start)
        assert reply.status_code == 200
    return median(taken) * 1000


def slowdown():
    """A GM's action while the same server process keeps a forecast going, beside the same action alone."""
    gm, client, fight = User.objects.create_user("forecast benchmark"), Client(), six_against_six()
    client.force_login(gm)
    encounter = encounters.create(Campaign.objects.create(owner=gm, name="Benchmark"), fight)
    worker, enough = Worker(), threading.Event()

    def forecast(study):
        while not enough.is_set():
            study = worker.carry_on(study)

    alone = next_turn_ms(client, encounter)
    begun = worker.carry_on(ForecastProgress(ForecastRequest(fight=fight, fights=1_000_000)))
    thread = threading.Thread(target=forecast, args=[begun])
    thread.start()
    try:
        beside = next_turn_ms(client, encounter)
    finally:
        enough.set()
        thread.join()
        worker.stop()
    return {
        "forecast_action_alone_ms": alone,
        "forecast_action_beside_ms": beside,
        "forecast_action_slowdown": beside / alone,
    }


def measure() -> dict[str, float]:
    return speeds() | maps() | slowdown()
