"""Which tests are in the quick run, and which are repeated on PostgreSQL."""

from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.conftest import PAGE_TESTS_ON_POSTGRESQL, depends_on_the_database, is_pure, plays_at_random
from tests.server import needs_postgresql

ROOT = Path(__file__).parents[2]


def collected(path, fixtures=(), marks=(), imports=()):
    marks = [decorator.mark for decorator in marks]
    return SimpleNamespace(
        nodeid=f"tests/{path}::test_it",
        fixturenames=fixtures,
        module=SimpleNamespace(**dict.fromkeys(imports)),
        iter_markers=lambda: iter(marks),
        get_closest_marker=lambda name: next((mark for mark in marks if mark.name == name), None),
    )


@pytest.mark.parametrize(
    ("test", "pure", "repeated"),
    [
        (collected("combat/rules/test_new.py", ["tmp_path"]), True, False),
        (collected("combat/views/test_new.py"), True, False),
        (collected("swgm/test_new.py", imports=["Server"]), False, False),
        (collected("browser/test_new.py", ["browser"]), False, False),
        (collected("combat/services/test_new.py", ["db"]), False, True),
        (collected("faults/test_new.py", ["django_db_setup"]), False, True),
        (collected("new/test_new.py", marks=[pytest.mark.django_db]), False, True),
        (collected("combat/views/test_new.py", ["db"]), False, False),
        (collected("combat/views/test_new.py", ["db"], [pytest.mark.also_on_postgresql]), False, True),
        (collected("browser/test_new.py", ["db", "browser"], [needs_postgresql]), False, True),
        (collected("browser/test_evening.py", ["db", "browser"]), False, True),
    ],
)
def test_a_test_is_chosen_by_what_it_uses_and_where_it_is(test, pure, repeated):
    assert (is_pure(test), depends_on_the_database(test)) == (pure, repeated)


def test_random_play_is_known_by_what_its_module_imports():
    assert plays_at_random(collected("combat/test_new.py", imports=["opening", "playthrough"]))
    assert not plays_at_random(collected("combat/test_new.py", imports=["opening"]))


@pytest.mark.parametrize("named", PAGE_TESTS_ON_POSTGRESQL)
def test_a_page_test_that_is_named_for_postgresql_exists(named):
    path, _, function = named.partition("::")
    assert f"def {function}" in (ROOT / path).read_text(encoding="utf-8")
