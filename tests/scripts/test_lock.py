"""requirements.lock agrees with what swgm asks for. If it does not, run `python3 scripts/lock.py`."""

import re
import tomllib
from itertools import chain
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
LOCK = (ROOT / "requirements.lock").read_text()
REQUIREMENTS = (ROOT / "requirements.txt").read_text()
EXTRAS = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]


def parse(text):
    return [Requirement(line) for line in re.sub("#.*", "", text).splitlines() if line.strip()]


def is_locked(wanted, pins, python):
    versions = [
        str(pin.specifier).removeprefix("==")
        for pin in pins
        if canonicalize_name(pin.name) == canonicalize_name(wanted.name)
        and (pin.marker is None or pin.marker.evaluate({"python_full_version": python}))
    ]
    return len(versions) == 1 and versions[0] in wanted.specifier


def unmet(requirements, lock, python="3.11.0"):
    pins = parse(lock)
    return [wanted.name for wanted in parse(requirements) if not is_locked(wanted, pins, python)]


@pytest.mark.parametrize("python", ["3.11.0", "3.12.0", "3.13.0", "3.14.0"])
def test_every_requirement_is_locked_within_its_bounds(python):
    assert unmet("\n".join([REQUIREMENTS, *chain(*EXTRAS.values())]), LOCK, python) == []


@pytest.mark.parametrize(
    "lock", ["", "django==5.1", "django==6.0", "django==5.2.1 ; python_full_version >= '3.12'"]
)
def test_a_lock_that_disagrees_is_noticed(lock):
    assert unmet("Django>=5.2,<6\nsegno", f"{lock}\nsegno==1.6") == ["Django"]


def test_the_lock_holds_exact_versions_and_no_address_or_path():
    assert all(re.fullmatch(r"==[\w.]+", str(pin.specifier)) for pin in parse(LOCK))
    assert set(re.findall(r"\S*[/\\]\S*", LOCK)) <= {"scripts/lock.py"}


def test_every_requirement_has_a_floor_for_ci_to_try():
    assert [wanted.name for wanted in parse(REQUIREMENTS) if ">=" not in str(wanted.specifier)] == []
