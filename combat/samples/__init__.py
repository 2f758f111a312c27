"""Encounters that are ready to play. Each module here holds one or more."""

from importlib import import_module
from pkgutil import iter_modules

from combat.encounter.state import Fight
from combat.samples.builder import NOTES, SAMPLES, Stage


def names() -> list[str]:
    for module in iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    return sorted(SAMPLES, key=lambda name: SAMPLES[name][0])


def build(name: str, empty: Fight) -> Fight:
    """Raises KeyError for a name that is not in `names()`."""
    names()
    stage = Stage(empty)
    SAMPLES[name][1](stage)
    return stage.started()


def notes(name: str) -> str:
    names()
    return NOTES[name]
