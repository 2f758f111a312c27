"""What every calculator has in common."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from catalog.fields import NumberField
from catalog.models import HouseRuleSet
from combat.calculators.shots import ShotForm
from combat.calculators.urls import CALCULATORS

every_calculator = pytest.mark.parametrize("calculator", CALCULATORS, ids=lambda calculator: calculator.name)
TYPED = [
    "",
    "0",
    "1",
    "2",
    "6",
    "20",
    "-3",
    "0D",
    "+1",
    "1D",
    "100D",
    "9M",
    "1d2-9",
    "7",
    "x",
    "\x00",
    "1e9",
    "nan",
]


def test_the_index_links_to_every_calculator_without_sign_in(client):
    page = client.get("/tools/").text
    assert [
        calculator.name for calculator in CALCULATORS if f'href="/tools/{calculator.name}/"' not in page
    ] == []


@every_calculator
def test_a_page_opens_on_a_worked_example_and_stores_nothing(calculator, client, stocked):
    with CaptureQueriesContext(connection) as queries:
        page = client.get(f"/tools/{calculator.name}/")
    assert page.context["answer"].data
    assert all(query["sql"].startswith("SELECT") for query in queries)
    assert not page.cookies


@every_calculator
def test_a_number_past_its_limit_is_refused(calculator, ask, stocked):
    for name, field in calculator.form(calculator.form.example).fields.items():
        if isinstance(field, NumberField):
            for typed, why in ((field.max_value + 1, "too high"), (field.min_value - 1, "too low")):
                errors = ask(calculator.name, 400, **calculator.form.example | {name: typed})["errors"]
                assert list(errors) == [name]
                assert why in errors[name][0]


@every_calculator
@settings(max_examples=25, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_any_query_gets_an_answer_or_a_reason(calculator, client, stocked, data):
    query = dict(calculator.form.example)
    fields = calculator.form(query).fields
    for name in data.draw(st.lists(st.sampled_from(list(fields)), max_size=3)):
        words = [word for word, _ in getattr(fields[name], "choices", ())]
        query[name] = data.draw(st.sampled_from(words or TYPED))
    response = client.get(f"/tools/{calculator.name}/", query | {"format": "json"})
    assert (response.status_code, "errors" in response.json()) in ((200, False), (400, True))


def test_a_query_takes_nothing_from_the_example(ask):
    assert ask("to-hit", skill="5D+1", dodge="3D") == {"table": 6, "modifier": 0, "needs": 6, "chance": 0.75}
    assert ask("to-hit", 400) == {"errors": {"skill": ["Fill this in, like 5D+1."]}}


def test_bad_input_stays_in_its_field_as_text_with_the_reason(client, db):
    page = client.get("/tools/hit-points/", {"strength": "<b>3</b>", "dexterity": "2D"}).text
    assert 'value="&lt;b&gt;3&lt;/b&gt;"' in page
    assert "“&lt;b&gt;3&lt;/b&gt;” is not a die code" in page
    assert "<b>3</b>" not in page


@pytest.mark.parametrize(("typed", "modifier"), [("1", -1), ("0", 0), ("", 0)])
def test_a_flag_is_on_only_when_it_says_so(ask, typed, modifier):
    assert ask("to-hit", skill="4D", dodge="3D", profile=typed)["modifier"] == modifier
    assert "profile" in ask("to-hit", 400, skill="4D", dodge="3D", profile="perhaps")["errors"]


def test_the_default_house_rules_apply(ask, stocked):
    row = HouseRuleSet.objects.get()
    row.hold(replace(row.rules, points=replace(row.rules.points, strength_die=10)))
    row.save()
    assert ask("hit-points", strength="3D") == {"hp": 30}


@pytest.mark.parametrize(
    "calculator",
    [calculator for calculator in CALCULATORS if issubclass(calculator.form, ShotForm)],
    ids=lambda t: t.name,
)
def test_a_seed_rolls_the_same_shot_again(calculator, ask):
    def rolled(seed):
        return ask(calculator.name, **calculator.form.example, seed=seed)["steps"]

    assert "steps" not in ask(calculator.name, **calculator.form.example)
    assert rolled(1) == rolled(1)
    assert len({tuple(rolled(seed)) for seed in range(5)}) > 1


@pytest.mark.parametrize(
    ("calculator", "query", "field"),
    [
        ("to-hit", {"skill": "4D"}, "dodge"),
        ("to-hit", {"skill": "4D", "dodge": "3D", "length": 100}, "length"),
        ("to-hit", {"skill": "101D", "dodge": "3D"}, "skill"),
        ("to-hit", {"skill": "4D", "dodge": "3D", "range": "far"}, "range"),
        ("die-caps", {"chart": "hit", "code": "3D", "faces": "1,2,3", "wild": "4"}, "faces"),
        ("die-caps", {"chart": "hit", "code": "3D", "faces": "1,7", "wild": "4"}, "faces"),
        ("die-caps", {"chart": "hit", "code": "3D", "faces": "1,2", "wild": "6"}, "wild"),
        ("die-caps", {"chart": "hit", "code": "3D", "faces": "1,2", "wild": "5,2"}, "wild"),
        ("die-caps", {"chart": "hit", "difficulty": 10}, "code"),
        ("shadowrun", {"damage": "9X"}, "damage"),
        ("shadowrun", {"damage": "9M", "attack_dice": 2, "attack_successes": 3}, "attack_successes"),
        ("twilight-2000", {"skill": 74, "distance": 201}, "distance"),
        ("twilight-2000", {"skill": 74, "called": 1}, "called"),
        ("gurps", {"edition": "5e", "skill": 12}, "edition"),
        ("gurps", {"edition": "4e", "skill": 12, "damage": "1000d100"}, "damage"),
    ],
)
def test_a_query_without_meaning_is_refused_at_its_field(ask, calculator, query, field):
    assert list(ask(calculator, 400, **query)["errors"]) == [field]
