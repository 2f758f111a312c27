"""One process's batch of a job, and the messages that carry it over a pipe."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import IO

from catalog.stats.value import Value
from combat.encounter.state import Fight
from combat.forecast.results import Outcome
from combat.tactics.settings import Tactics

_LENGTH_BYTES = 4


class BatchSetup(Value, frozen=True):
    fight: Fight
    tactics: Tactics


class Batch(Value, frozen=True):
    """Every `step`-th fight from `first`, until `end` or until the time is up. One is always played."""

    setting: bytes  # a `BatchSetup`, left encoded so that the process can tell one that it has seen
    seed: int
    first: int
    end: int
    step: int
    seconds: float


def in_order(shares: Sequence[Sequence[Outcome]]) -> Iterator[Outcome]:
    """The batches dealt back together, up to the first fight that nobody had time for."""
    for share in cycle(map(iter, shares)):
        if (outcome := next(share, None)) is None:
            return
        yield outcome


def send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(_LENGTH_BYTES) + message)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    """Empty once the other end has gone."""
    length = int.from_bytes(pipe.read(_LENGTH_BYTES))
    message = pipe.read(length)
    return message if len(message) == length else b""
