"""Whatever a program could rely on in a release still works. record.py makes a release's listing."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.release.compare import broken, faults

HERE = Path(__file__).parent
ROOT = HERE.parents[1]


def broken_in(listing):
    command = [sys.executable, HERE / "record.py", ROOT, "--like", listing]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return broken(json.loads(listing.read_text("utf-8")), json.loads(done.stdout))


@pytest.mark.parametrize("listing", sorted(HERE.glob("*.json")), ids=lambda listing: listing.stem)
def test_the_release_keeps_working(listing):
    if found := broken_in(listing):
        advice = "catalog/compat/finder.py says how to keep an old name."
        pytest.fail("\n".join([f"{len(found)} broken since {listing.stem}. {advice}", *found]), pytrace=False)


def test_each_kind_of_break_is_reported_at_once(tmp_path):
    never_so = {
        "commands": {"swgm serve --hyperdrive": ""},
        "routes": {"/screen/ named cantina": ""},
        "tracker actions": {"play-dejarik": ""},
        "seat actions": {"play-sabacc": ""},
        "stored tags": {"Carbonite": "in type", "Fire": "in kind"},
        "stored fields": {"combat.rules.harm:Losses": ["*", "parsecs=12"]},
        "names": {
            "combat.cantina": "",
            "catalog.stats.value:quoted": ["words", "most=30"],
            "catalog.stats.value:Choice.parsecs": "",
            "swgm.trouble:PARSECS": "",
        },
    }
    listing = tmp_path / "listing.json"
    listing.write_text(json.dumps(never_so))

    reported = [tuple(line.split(": ")[:2]) for line in broken_in(listing)]

    assert reported == [(section, key) for section, entries in never_so.items() for key in entries]


@pytest.mark.parametrize(
    ("was", "now"),
    [
        ("a b=1", "a b=1 c=2 * d=3 **kwargs"),
        ("a b", "a b=1"),
        ("a * b c", "a c * b"),
        ("*args", "*args a=1"),
    ],
)
def test_additions_are_allowed(was, now):
    assert faults(was.split(), now.split()) == []


@pytest.mark.parametrize(
    ("was", "now", "fault"),
    [
        ("a b", "a", "b is gone"),
        ("a b", "b a", "a has moved"),
        ("a b=1", "a c=2 b=1", "b has moved"),
        ("a b", "a * b", "b has moved"),
        ("a", "a/", "a is gone"),
        ("a=1", "a=2", "a has another default"),
        ("a=1", "a", "a has another default"),
        ("a", "a * b", "b is new and has no default"),
        ("*args", "a=1 *args", "*args has moved"),
        ("a **kwargs", "a", "**kwargs is gone"),
    ],
)
def test_a_changed_signature_is_a_fault(was, now, fault):
    assert faults(was.split(), now.split())[0].startswith(fault)


def test_a_method_may_not_become_a_property_nor_a_member_change_its_value():
    assert faults(["self"], "")
    assert faults("= 'short'", "= 'near'")
