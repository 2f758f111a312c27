"""A process that `pool` starts: batches of a job come in, and the outcomes of their fights go back.

It ends when its input closes, which is at the latest when its parent ends."""

import faulthandler
import gc
import os
import sys
import time
from functools import lru_cache

from msgspec.msgpack import decode, encode

from combat.forecast.messages import Batch, BatchSetup, receive, send
from combat.forecast.results import Outcome
from combat.forecast.simulation import Simulation

MOST_SECONDS = 20  # for one batch; within the time that the page waits for an answer


@lru_cache(maxsize=4)
def _simulation(encoded: bytes) -> Simulation:
    """Kept between batches for the figures that it has worked out."""
    setting = decode(encoded, type=BatchSetup)
    return Simulation(setting.fight, setting.tactics)


def play(share: Batch) -> list[Outcome]:
    until, simulation, outcomes = time.monotonic() + share.seconds, _simulation(share.setting), []
    for number in range(share.first, share.end, share.step):
        outcomes.append(simulation.play(share.seed, number))
        if time.monotonic() >= until:
            break
    return outcomes


def main() -> None:
    # Fights make next to no cycles, so looking for them often only costs time.
    gc.freeze()
    gc.set_threshold(50_000)
    nowhere = os.open(os.devnull, os.O_WRONLY)
    while message := receive(sys.stdin.buffer):
        # The standard library's one watchdog that ends a busy process on every system.
        faulthandler.dump_traceback_later(MOST_SECONDS, exit=True, file=nowhere)
        outcomes = play(decode(message, type=Batch))
        faulthandler.cancel_dump_traceback_later()
        try:
            send(sys.stdout.buffer, encode(outcomes))
        except OSError:  # the parent has gone
            os._exit(0)
