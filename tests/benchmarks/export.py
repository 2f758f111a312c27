"""Exporting and importing a campaign of many years, while another table plays."""

import zlib
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from io import BytesIO
from time import perf_counter, sleep

from django.db import transaction
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from combat.models import Encounter, LogEntry, Snapshot
from tests.benchmarks.fights import skirmish
from tests.benchmarks.history import played
from tests.benchmarks.playing import Playing, server
from tests.benchmarks.viewers import peak_memory
from tests.remote import CSRF, Remote, cookie_header, session_of

ENCOUNTERS = 300
ACTIONS = 100
PATIENCE_SECONDS = 400


def long_campaign():
    """Copies of one fight of 20. All are left open, so that every action is exported with its undo."""
    fight = played(skirmish(20), ACTIONS)
    snapshots, log = list(fight.snapshots.all()), list(fight.log.all())
    with transaction.atomic():
        for _ in range(ENCOUNTERS - 1):
            fight.pk = None
            fight.save()
            for row in (*snapshots, *log):
                row.pk, row.encounter_id = None, fight.pk
            Snapshot.objects.bulk_create(snapshots)
            LogEntry.objects.bulk_create(log)
    return fight.campaign


def baseline_seconds():
    """The least that an export could do: read every row, and unzip it."""
    start = perf_counter()
    for model, column in ((Snapshot, "state"), (LogEntry, "events")):
        for blob in model.objects.values_list(column, flat=True).iterator(100):
            zlib.decompress(blob[1:])
    return perf_counter() - start


def request(gm, path, file=None):
    """The reply's body, and the seconds that it took."""
    headers = {**cookie_header(gm.cookies), "X-CSRFToken": CSRF, "Content-Type": MULTIPART_CONTENT}
    body = file and encode_multipart(BOUNDARY, {"file": BytesIO(file)})
    http, start = HTTPConnection("127.0.0.1", gm.server.port, timeout=PATIENCE_SECONDS), perf_counter()
    http.request("POST" if file else "GET", path, body, headers)
    reply = http.getresponse()
    assert reply.status == (302 if file else 200), reply.status
    return reply.read(), perf_counter() - start


def beside(table, *sent):
    """The request's seconds, and the milliseconds of the slowest action at the other table meanwhile."""
    with ThreadPoolExecutor(1) as thread:
        reply, taken = thread.submit(request, *sent), []
        while not reply.done():
            taken.append(table.next())
            sleep(0.1)
        return reply.result()[1], max(taken)


def measure():
    campaign, other = long_campaign(), skirmish(20)
    path, baseline = f"{campaign.get_absolute_url()}export/", baseline_seconds()
    with server() as running:
        gm, table = Remote(running, session_of(campaign.owner)), Playing(running, other)
        file, seconds = request(gm, path)
        memory = peak_memory(running.process)
        table.gm.close()  # the server drops a connection that has been idle
        _, export_wait = beside(table, gm, path)
        import_seconds, import_wait = beside(table, gm, "/campaigns/import/", file)
    imported = Encounter.objects.filter(campaign=campaign.owner.campaigns.last())
    assert LogEntry.objects.filter(encounter__in=imported).count() >= ENCOUNTERS * ACTIONS
    return {
        "baseline_s": baseline,
        "export_s": seconds,
        "baseline_ratio": seconds / baseline,
        **memory,
        "file_mb": len(file) / 1e6,
        "export_wait_ms": export_wait,
        "import_s": import_seconds,
        "import_wait_ms": import_wait,
    }
