def test_a_leader_who_also_flies_rolls_a_die_fewer(ask):
    flying = ask("command", ships=40, skill="5D", difficulty=15, leader="5D+1", flying=1)
    assert flying == {"band": "difficult", "difficulty": 15, "chance": 0.578832}


def test_one_ship_needs_no_command(ask):
    assert ask("command", ships=1, skill="5D") == {"band": None, "commanded": 1}


def test_a_wing_gives_only_the_figures_that_were_asked_for(ask):
    assert ask("wing", ships=500, manoeuvrability="0D", space=3) == {
        "row": 100,
        "manoeuvrability": "0D",
        "space": 1,
    }
