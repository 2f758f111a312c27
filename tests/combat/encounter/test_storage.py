"""Stored fights, and formats other than today's."""

import pytest
from msgspec.structs import replace

from combat.encounter import storage
from tests.combat.encounter.random_commands import opening


def test_a_fight_comes_back_from_whatever_the_database_returns():
    fight = opening()
    assert storage.unpack_fight(memoryview(storage.pack(fight))) == fight


def test_an_old_format_is_upgraded_step_by_step_on_reading(monkeypatch):
    fight, today = opening(), storage.FORMAT
    blob = storage.pack(fight)
    monkeypatch.setattr(storage, "FORMAT", today + 2)
    monkeypatch.setitem(storage.UPGRADES, today, lambda data: data | {"name": "Old"})
    monkeypatch.setitem(storage.UPGRADES, today + 1, lambda data: data | {"name": f"{data['name']} and new"})
    assert storage.unpack_fight(blob) == replace(fight, name="Old and new")


def test_every_earlier_format_has_its_upgrade():
    assert sorted(storage.UPGRADES) == list(range(1, storage.FORMAT))


def test_a_later_releases_fight_is_not_misread():
    with pytest.raises(storage.NewerFormatError):
        storage.unpack_fight(bytes([storage.FORMAT + 1]) + storage.pack(opening())[1:])
