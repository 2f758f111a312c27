"""The powers that an import names, matched to the catalog's."""

from collections.abc import Sequence

from msgspec.structs import replace

from catalog.power_links import PowerIndex, each_once
from catalog.statblocks.drafts import Doubt, Flag
from catalog.stats.characters import CharacterSpec
from catalog.stats.powers import PowerSpec
from catalog.stats.value import quoted


def with_known_powers(sheet: CharacterSpec, index: PowerIndex) -> tuple[CharacterSpec, list[Flag]]:
    """A name that the catalog lacks is kept, and flagged."""
    powers = index.filled_in(sheet.powers)
    advice = "is not a power in the catalog. It is kept by name, and can be rolled once it is added there."
    flags = [
        Flag(Doubt.MISSING, "powers", f"{quoted(one.name, 60)} {advice}") for one in powers if not one.rolls
    ]
    return replace(sheet, powers=powers), flags


def unwrapped(powers: Sequence[PowerSpec], index: PowerIndex) -> tuple[PowerSpec, ...]:
    """A line's end may part one name or two, and only the catalog can tell which."""
    names: list[str] = []
    for name in (power.name for power in powers):
        joined = f"{names[-1]} {name}" if names else ""
        if index.named(joined) and not (index.named(names[-1]) and index.named(name)):
            names[-1] = joined
        else:
            names += _known_runs(name.split(), index) or [name]
    return each_once(PowerSpec(name=name) for name in names)


def _known_runs(words: list[str], index: PowerIndex) -> list[str]:
    """The powers that these words are, end to end, or nothing."""
    for end in range(len(words), 0, -1):
        if index.named(first := " ".join(words[:end])):
            rest = _known_runs(words[end:], index)
            if rest or end == len(words):
                return [first, *rest]
    return []
