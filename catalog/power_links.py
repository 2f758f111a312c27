"""A sheet's powers, matched to the catalog's. They have no figures of their own, so a name is enough."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from catalog import names
from catalog.stats.powers import PowerSpec
from catalog.stats.skills import fold_name


class PowerIndex:
    def __init__(self, entries: Iterable[tuple[PowerSpec, Sequence[str]]] = ()) -> None:
        """Each comes with its other names. One that two entries hold means the earlier."""
        self._by_key: dict[str, PowerSpec] = {}
        self._by_name: dict[str, PowerSpec] = {}
        self._by_words: dict[str, PowerSpec] = {}
        for power, others in entries:
            self.add(power, others)

    def add(self, power: PowerSpec, others: Sequence[str]) -> None:
        self._by_key[power.source] = self._by_name[fold_name(power.name)] = power
        self._by_words[_run_together(power.name)] = power
        for name in others:
            self._by_words.setdefault(_run_together(name), power)

    def named(self, name: str) -> PowerSpec | None:
        """By any of its names, in any spelling."""
        words = _run_together(name)
        return self._by_name.get(fold_name(name)) or (self._by_words.get(words) if words else None)

    def present(self, powers: Iterable[PowerSpec]) -> tuple[PowerSpec, ...]:
        """With the catalog's figures and keys. One that the catalog lacks keeps its last figures."""
        return each_once(
            (self._by_key.get(power.source) if power.source else None)
            or self.named(power.name)
            or replace(power, source="")
            for power in powers
        )

    def filled_in(self, powers: Iterable[PowerSpec]) -> tuple[PowerSpec, ...]:
        """Only those that are bare names, since a fight keeps its copies until the GM takes newer ones."""
        return each_once(power if power.rolls else self.named(power.name) or power for power in powers)


def _run_together(name: str) -> str:
    return "".join(names.words(name))


def each_once(powers: Iterable[PowerSpec]) -> tuple[PowerSpec, ...]:
    """Two spellings may turn out to be one power."""
    found: dict[str, PowerSpec] = {}
    for power in powers:
        found.setdefault(fold_name(power.name), power)
    return tuple(found.values())


def as_held(named: Iterable[PowerSpec], held: Iterable[PowerSpec]) -> tuple[PowerSpec, ...]:
    """A form or a spreadsheet gives only names. Those that the sheet had already keep their figures."""
    by_name: Mapping[str, PowerSpec] = {fold_name(power.name): power for power in held}
    return tuple(power if power.rolls else by_name.get(fold_name(power.name), power) for power in named)
