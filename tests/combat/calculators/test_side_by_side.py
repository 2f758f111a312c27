import pytest


@pytest.fixture
def games(ask):
    return lambda **query: {row["game"]: row for row in ask("side-by-side", **query)["games"]}


def test_each_game_agrees_with_its_own_calculator(ask, games):
    rows = games(distance=50, aimed=1, mode="auto")
    own = {
        "GURPS 3e": ask("gurps", edition="3e", skill=12, distance=50, aim=1, shots=12, mode="auto"),
        "GURPS 4e": ask("gurps", edition="4e", skill=12, distance=50, aim=1, shots=13, mode="auto"),
        "Traveller": ask("traveller", skill=2, dexterity=7, range="medium", armour="nothing", mode="auto"),
        "Twilight: 2000": ask("twilight-2000", skill=74, distance=50, aimed=1, shots=4),
        "Top Secret": ask("top-secret", offense=65, range="medium", shots=3),
    }
    for game, answer in own.items():
        assert (rows[game]["hit"], rows[game]["down"]) == (answer["chance"], answer["chance_to_drop"])


def test_aiming_adds_a_die_under_the_hit_point_rules(games):
    assert games(distance=50)["Star Wars: hit points"]["hit"] == 0.7
    assert games(distance=50, aimed=1)["Star Wars: hit points"]["hit"] == 0.75


def test_aiming_helps_under_the_classic_rules_too(games):
    snap, aimed = (games(distance=50, aimed=flag)["Star Wars: classic D6"] for flag in (0, 1))
    assert 0 < snap["down"] < snap["hit"] < aimed["hit"] < 1


def test_what_is_not_known_is_said_and_can_be_supplied(games):
    rows = games(distance=80)
    assert rows["Twilight: 2000"]["down"] is rows["Top Secret"]["down"] is None
    assert "assumed" in rows["Traveller"]["remarks"][0]
    rows = games(distance=80, far_damage="61", injury=65, band="medium")
    assert (rows["Twilight: 2000"]["down"], rows["Top Secret"]["down"]) == (0.22, 0.94)
    assert rows["Traveller"]["remarks"] == ["Medium range."]


def test_a_shot_past_every_table_has_reasons_and_no_figures(games):
    rows = games(distance=5000)
    assert [game for game, row in rows.items() if row["hit"] is not None] == ["Shadowrun"]
    assert rows["Star Wars: hit points"]["remarks"] == ["Blaster Rifle reaches 300 m."]
