import os
import subprocess
import sys

import pytest

from combat.forecast import pool as workers
from combat.forecast.pool import Worker, WorkerError
from combat.forecast.progress import ForecastProgress, ForecastRequest, Job
from combat.forecast.simulation import Simulation
from tests.combat.forecast.skirmishes import six_against_six
from tests.server import ROOT, needs_posix


@pytest.fixture
def worker():
    worker = Worker()
    yield worker
    worker.stop()


@pytest.fixture
def study():
    return ForecastProgress(ForecastRequest(fight=six_against_six(), fights=41, seed=9))


def test_processes_give_what_one_would_in_any_batches(worker, study, monkeypatch):
    simulation = Simulation(study.question.fight, study.question.tactics)
    expected = study.after(Job(0, 41), [simulation.play(9, number) for number in range(41)])
    monkeypatch.setattr(workers, "BATCH_SECONDS", 0.005)
    while not study.is_finished:
        study = worker.carry_on(study)
    assert study == expected


@needs_posix
def test_they_give_way_to_the_table(worker, study):
    worker.carry_on(study)
    own = os.getpriority(os.PRIO_PROCESS, 0)
    assert {os.getpriority(os.PRIO_PROCESS, process.pid) for process in worker.processes} == {
        min(19, own + 15)
    }


def test_one_that_has_died_is_replaced(worker, study):
    worker.carry_on(study)
    worker.processes[0].kill()
    worker.processes[0].wait()
    assert worker.carry_on(study).played


def test_one_that_gives_no_answer_is_an_error(worker, study, monkeypatch):
    monkeypatch.setattr(workers, "send", lambda pipe, message: pipe.close())
    with pytest.raises(WorkerError):
        worker.carry_on(study)
    assert not worker.processes


def test_a_full_queue_turns_a_study_away_unchanged(study, monkeypatch):
    monkeypatch.setattr(workers, "MOST_WAITING", 0)
    assert Worker().carry_on(study) is study


def test_they_end_quietly_with_a_parent_that_does_not_clean_up():
    parent = """
import os
from combat.forecast.study import Question, Study
from combat.forecast.worker import worker
from combat.encounter.state import Fight
print(worker.carry_on(Study(Question(fight=Fight(name="Empty"), fights=10))).played > 0, flush=True)
os._exit(0)
"""
    # They share the parent's stderr, so this returns only when they have all gone.
    ended = subprocess.run(
        [sys.executable, "-c", parent], cwd=ROOT, capture_output=True, text=True, timeout=60
    )
    assert (ended.stdout, ended.stderr) == ("True\n", "")
