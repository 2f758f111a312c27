"""Perform, undo and redo, through the database."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Barrier

import pytest
from django.db import connection

from catalog.stats.enums import RuleSetName
from catalog.stats.rolls import Roll
from combat.encounter.commands.damage_and_healing import ChangePoints
from combat.encounter.commands.order import NextTurn
from combat.encounter.commands.roster import Hide
from combat.models import Encounter
from combat.rules.health import Change
from combat.rules.refusal import Refusal
from combat.services import encounters, fights, history
from combat.services.outcomes import Done, Repeat
from tests.combat.campaign_scenario import redo, undo
from tests.combat.encounter.random_commands import opening, random_command
from tests.combat.fights import hero, joining
from tests.combat.tracker_client import stored

# Their plays make up members whom no campaign has.
PARTY_COMMANDS = ("combat.encounter.commands.party", "combat.encounter.commands.between_fights")


@pytest.fixture
def desk(desk_of):
    return desk_of(hero("Kessa", hp=100), "Thug", joining("Scout trooper", hidden=True))


def wound(desk, points):
    return ChangePoints(desk.ids("Kessa"), Change.DAMAGE, Roll(plus=points))


def hp(desk):
    return desk.points("Kessa")["HP"]


def everything(encounter):
    return history.current(encounter), history.every_event(encounter), history.public_lines(encounter)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rule_set", RuleSetName)
def test_any_actions_undone_give_the_start_and_redone_give_the_end(gm, rule_set, seed):
    encounter, random = stored(gm, opening(seed, rule_set)), Random(seed)
    states = [everything(encounter)]
    while len(states) < 40:
        command = random_command(states[-1][0], random)
        if type(command).__module__ in PARTY_COMMANDS:
            continue
        if len(states) > 1 and random.random() < 0.1:
            undo(encounter)
            states.pop()
            continue
        try:
            fights.perform(encounter, command, table_dice=fights.TableDice(seed=str(random.random())))
        except Refusal:
            assert everything(encounter) == states[-1]
        if encounter.position == len(states):
            states.append(everything(encounter))
    for step, expected in ((undo, states[-2::-1]), (redo, states[1:])):
        for state in expected:
            step(encounter)
            assert everything(encounter) == state
        with pytest.raises(Refusal, match="There is nothing to"):
            step(encounter)


def test_a_new_action_after_an_undo_ends_what_could_be_redone(desk):
    fights.perform(desk.encounter, wound(desk, 10))
    undo(desk.encounter)
    fights.perform(desk.encounter, wound(desk, 1))
    with pytest.raises(Refusal, match="nothing to redo"):
        redo(desk.encounter)
    assert (hp(desk), len(desk.log)) == (99, 1)


def test_a_repeated_key_counts_once_even_after_an_undo(desk):
    for _ in range(2):
        fights.perform(desk.encounter, wound(desk, 10), "once")
    assert hp(desk) == 90
    undo(desk.encounter)
    fights.perform(desk.encounter, wound(desk, 10), "once")
    assert hp(desk) == 100


def test_a_repeated_undo_takes_back_one_action(desk):
    for points in (1, 2):
        fights.perform(desk.encounter, wound(desk, points))
    seen = desk.encounter.revision
    for _ in range(2):
        fights.undo(desk.encounter, seen, "back")
    assert hp(desk) == 99


def test_a_refused_action_does_not_use_up_its_key(desk):
    with pytest.raises(Refusal):
        fights.perform(desk.encounter, NextTurn(7, 7), "again")
    fights.perform(desk.encounter, wound(desk, 10), "again")
    assert hp(desk) == 90


def test_a_stale_next_skips_nobody(desk):
    seen = NextTurn(desk.fight.round, desk.fight.turn)
    fights.perform(desk.encounter, seen)
    with pytest.raises(Refusal, match="already moved on"):
        fights.perform(desk.encounter, seen)
    assert desk.acting == ["Thug"]


@pytest.mark.parametrize("step", [fights.undo, fights.redo])
def test_a_stale_undo_or_redo_is_refused_though_the_position_is_the_same(desk, step):
    for points in (1, 2):
        fights.perform(desk.encounter, wound(desk, points))
    undo(desk.encounter)
    seen = desk.encounter.revision
    redo(desk.encounter)
    undo(desk.encounter)
    with pytest.raises(Refusal, match="changed on another screen"):
        step(desk.encounter, seen)
    assert hp(desk) == 99


def test_undo_says_whom_it_would_reveal(desk):
    fights.perform(desk.encounter, Hide(desk.ids("Thug")))
    assert "Undo reveals Thug" in desk.get().text


def test_a_deleted_encounter_takes_no_action(desk):
    encounters.set_deleted(desk.encounter, True)
    with pytest.raises(Refusal, match="deleted"):
        fights.perform(desk.encounter, wound(desk, 10))


def at_once(encounter, *calls):
    """Each in a thread with a connection of its own. Gives each one's refusal or outcome."""
    ready = Barrier(len(calls))

    def run(call):
        try:
            own = Encounter.objects.get(pk=encounter.pk)
            ready.wait(30)
            return call(own)
        except Refusal as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


@pytest.mark.django_db(transaction=True)
def test_two_people_act_at_the_same_moment_or_a_button_is_double_clicked(desk):
    def sending(command, key):
        return lambda encounter: fights.perform(encounter, command, key)

    hits = [sending(wound(desk, points), f"hit {points}") for points in (1, 2, 4, 8, 8, 8)]
    assert Counter(map(type, at_once(desk.encounter, *hits))) == {Done: 4, Repeat: 2}
    assert (hp(desk), desk.steps) == (85, 4)
    seen = NextTurn(desk.fight.round, desk.fight.turn)
    results = at_once(desk.encounter, sending(seen, "laptop"), sending(seen, "tablet"))
    assert Counter(map(type, results)) == {Done: 1, Refusal: 1}
    assert desk.acting == ["Thug"]
