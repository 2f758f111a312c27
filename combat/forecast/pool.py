"""The server's end of the forecast's processes. Each server process starts its own when it first needs them.

They are plain subprocesses: `multiprocessing` would import the server's main module again in each."""

import atexit
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from msgspec.msgpack import decode, encode

from combat.forecast.messages import Batch, BatchSetup, in_order, receive, send
from combat.forecast.progress import ForecastProgress, ForecastRequest, Job
from combat.forecast.results import Outcome

MOST_PROCESSES = 2
FIRST_BATCH_SECONDS = 0.15
BATCH_SECONDS = 0.4
# Each request that waits for the processes holds one of the threads that the table needs too.
MOST_WAITING = 3

if sys.platform == "win32":
    _FLAGS = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW
else:
    _FLAGS = 0


class WorkerError(Exception):
    """A process could not start, or ended without an answer."""


def _spawn() -> subprocess.Popen[bytes]:
    paths = (str(Path(__file__).resolve().parents[2]), os.environ.get("PYTHONPATH"))
    settings = {"PYTHONPATH": os.pathsep.join(filter(None, paths)), "OPENBLAS_NUM_THREADS": "1"}
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "combat.forecast"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | settings,
        creationflags=_FLAGS,
    )


def _answer(process: subprocess.Popen[bytes]) -> list[Outcome]:
    assert process.stdout
    if not (message := receive(process.stdout)):
        raise WorkerError
    return decode(message, type=list[Outcome])


class Worker:
    def __init__(self, most_processes: int = MOST_PROCESSES) -> None:
        self._size = min(most_processes, os.cpu_count() or 1)
        self._places = threading.BoundedSemaphore(MOST_WAITING)
        self._lock = threading.Lock()
        self.processes: list[subprocess.Popen[bytes]] = []

    def carry_on(self, study: ForecastProgress) -> ForecastProgress:
        """The forecast one batch further on, or as it was if other forecasts keep the processes too busy."""
        if study.is_finished or not self._places.acquire(blocking=False):
            return study
        try:
            with self._lock:
                return self._batch(study)
        except OSError as error:
            raise WorkerError from error
        finally:
            self._places.release()

    def _batch(self, study: ForecastProgress) -> ForecastProgress:
        seconds = BATCH_SECONDS if study.played else FIRST_BATCH_SECONDS
        until = time.monotonic() + seconds
        while seconds > 0 and not study.is_finished:
            job = study.job()
            study = study.after(job, self._play(study.question, job, seconds))
            seconds = until - time.monotonic()
        return study

    def _play(self, question: ForecastRequest, job: Job, seconds: float) -> Iterator[Outcome]:
        setting = encode(BatchSetup(question.fight_for(job), question.tactics))
        try:
            if not self.processes or any(process.poll() is not None for process in self.processes):
                self._start()
            for first, process in enumerate(self.processes, job.first):
                assert process.stdin
                send(
                    process.stdin, encode(Batch(setting, question.seed, first, job.end, self._size, seconds))
                )
            return in_order([_answer(process) for process in self.processes])
        except BaseException:
            self.stop()  # or an answer left unread would be taken for the next job's
            raise

    def _start(self) -> None:
        self.stop()
        for _ in range(self._size):
            self.processes.append(_spawn())

    def stop(self) -> None:
        while self.processes:
            with suppress(OSError), self.processes.pop() as process:  # leaving closes the pipes and waits
                process.kill()


worker = Worker()
atexit.register(worker.stop)
