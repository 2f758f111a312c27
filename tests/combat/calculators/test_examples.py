"""Worked examples. Their `basis` is a figure printed in a source, or our ruling on one."""

import json
from pathlib import Path

import pytest

CASES = json.loads((Path(__file__).parent / "examples.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    "case", CASES, ids=lambda case: "-".join(map(str, (case["calculator"], *case["query"].values())))
)
def test_a_worked_example(case, ask, client, request):
    if "weapon" in case["query"]:
        request.getfixturevalue("stocked")
    answer = ask(case["calculator"], **case["query"])
    for name, expected in case["expect"].items():
        assert answer[name] == pytest.approx(expected, abs=1e-6), name
    page = client.get(f"/tools/{case['calculator']}/", case["query"])
    assert page.context["answer"].figures
