"""Nothing done while a fight is off show ever reaches players."""

import gzip
import json
from importlib import import_module
from random import Random
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from msgspec.structs import replace

from combat.encounter import log_markdown
from combat.encounter.commands.conditions import GiveCondition
from combat.encounter.commands.fight import Rename, StartCountdown, StopCountdown
from combat.encounter.commands.order import NextTurn
from combat.encounter.commands.roster import Add, EditSheet, Hide, Remove
from combat.encounter.events import plain
from combat.models import Campaign, Snapshot
from combat.rules.refusal import Refusal
from combat.rules.rule_sets import RULE_SETS
from combat.services import campaigns, encounters, fights, history, queries
from combat.services.archive.exporting import export
from combat.services.archive.importing import import_campaign
from combat.views.players import PlayerPage
from tests.combat.encounter.random_commands import opening, random_command
from tests.combat.fights import Game, character, hero, house_rules, joining, spec

pytestmark = pytest.mark.usefixtures("stocked")

TROOPERS = ["Stormtrooper 1", "Stormtrooper 2"]


class Stored(Game):
    """A stored fight, and what its campaign's link shows."""

    def __init__(self, encounter):
        self.encounter = encounter

    @classmethod
    def new(cls, gm, fight=None):
        return cls(encounters.create(campaigns.create(gm, "Rim"), fight or Game().fight))

    @property
    def fight(self):
        return history.current(self.encounter)

    def do(self, command, seed=None):
        if isinstance(command, Add) and command.initiative is None:
            command = replace(command, initiative=10)
        fights.perform(self.encounter, command, table_dice=seed and fights.TableDice(seed=seed))

    def show(self, on=True):
        encounters.show(Campaign.objects.get(pk=self.encounter.campaign_id), self.encounter if on else None)

    def undo(self, times=1, step=fights.undo):
        for _ in range(times):
            history.current(self.encounter)
            step(self.encounter, self.encounter.revision)

    def redo(self, times=1):
        self.undo(times, fights.redo)

    def rename(self, old, new):
        self.do(EditSheet(self.id(old), replace(self[old].sheet, name=new)))

    @property
    def page(self):
        return PlayerPage(queries.campaign_with_shown(self.encounter.campaign_id))

    @property
    def seen(self):
        """The order and the log, or None while no fight is shown."""
        page = self.page
        return page.public and ([row.name for row in page.public.rows], [*map(plain, page.lines)])

    def markdown(self, for_players=True):
        return log_markdown.log("Log", history.every_event(self.encounter), for_players)

    def imported(self, gm, edit=lambda file: file):
        file = json.loads(gzip.decompress(export(self.encounter.campaign)))
        return Stored(encounters.of([import_campaign(gm, json.dumps(edit(file)).encode())]).get())


def prepare(game):
    for entry in ("3 Stormtrooper", character("Bounty hunter"), "AT-ST"):
        game.do(joining(entry))
    game.give("Bounty hunter", "Aiming")
    game.do(Hide(game.ids("Bounty hunter", "Stormtrooper 2")))
    game.do(Remove(game.ids("AT-ST")))
    return game


@pytest.fixture
def game(gm):
    return prepare(Stored.new(gm))


@pytest.mark.parametrize("show", [Stored.next, Stored.show], ids=["started", "shown early"])
def test_players_first_see_the_fight_as_it_stands(game, show):
    third = game.id("Stormtrooper 3")
    show(game)
    assert game.seen == (TROOPERS, [])
    assert game.markdown() == "# Log\n\nNothing has happened yet.\n"
    assert game.id("Stormtrooper 2") == third
    for line in ("**AT-ST** joins", "**Stormtrooper 3** is called **Stormtrooper 2** from here on"):
        assert line in game.markdown(for_players=False)
    game.do(Hide(game.ids("Stormtrooper (A)"), hidden=False))
    assert game.seen[1] == ["Stormtrooper 3 joins the fight"]


def test_old_names_and_namesakes_leave_no_trace(gm):
    game = Stored.new(gm)
    game.do(joining(character("Vader"), 2))
    game.do(Remove(game.ids("Vader 1")))
    game.rename("Vader 2", "Stranger")
    game.do(joining(character("Stranger")))
    game.do(Remove((game.fight.combatants[0].id,)))
    game.next()
    game.do(joining(character("Vader")))
    assert game.seen == (["Stranger", "Vader"], ["Vader joins the fight"])


def test_a_fight_taken_off_show_keeps_the_numbers_and_lines_that_were_seen(game):
    game.next()
    game.do(joining("Stormtrooper"))
    game.do(Remove(game.ids("Stormtrooper 3")))
    game.show(False)
    game.do(joining("3 Stormtrooper"))
    game.do(Remove(game.ids("Stormtrooper 1", "Stormtrooper 4")))
    game.do(Hide(game.ids("Stormtrooper 5")))
    game.hurt("Stormtrooper 2", 1)
    game.show()
    assert game.seen == (["Stormtrooper 2", "Stormtrooper 4"], ["Stormtrooper 3 joins the fight"])


def test_starting_another_fight_takes_this_one_off_show(game):
    game.next()
    other = Stored(encounters.create(Campaign.objects.get(pk=game.encounter.campaign_id), Game().fight))
    other.do(joining("Thug"))
    other.next()
    game.hurt("Stormtrooper 1", 1)
    game.show()
    assert game.seen == (TROOPERS, [])


@pytest.mark.parametrize("show", [Stored.next, Stored.show], ids=["started", "shown early"])
def test_undo_past_the_showing_takes_it_off_show_and_redo_brings_it_back(game, show):
    show(game)
    for step in (game.undo, game.undo, game.undo, game.redo, game.redo):
        step()
        assert game.seen is None
    game.redo()
    assert game.seen == (TROOPERS, [])


def test_undoing_the_start_takes_it_off_show_only_if_the_start_showed_it(game):
    game.show()
    game.next()
    game.undo()
    assert game.seen == (TROOPERS, [])
    game.show(False)
    game.next()
    game.undo()
    assert game.seen is None


def test_redo_does_not_overrule_the_gm(game):
    game.next()
    game.undo()
    game.show(False)
    game.redo()
    assert game.seen is None


def test_a_new_action_after_the_undo_does_not_show_it(game):
    game.next()
    game.undo()
    game.do(joining("Thug"))
    game.undo()
    game.redo()
    assert game.seen is None


def test_redo_of_what_was_done_off_show_takes_it_off_show(game):
    game.undo(5)
    game.show()
    game.redo()
    assert game.seen is None


@pytest.mark.parametrize("through_a_file", [False, True])
def test_numbers_seen_before_an_undo_of_the_start_stay(gm, game, through_a_file):
    first, last = game.ids("Stormtrooper 1", "Stormtrooper 3")
    game.next()
    game.undo(3)
    game.do(Rename("Again"))
    game = game.imported(gm) if through_a_file else game
    game.next()
    assert game.ids(*TROOPERS) == (first, last)
    assert "Stormtrooper 3" in game.order


def test_a_page_drawn_just_as_an_undo_lands_shows_nothing(game):
    game.next()
    campaign = queries.campaign_with_shown(game.encounter.campaign_id)
    game.undo()
    assert PlayerPage(campaign).public is None


@pytest.mark.parametrize("copy", [encounters.duplicate, encounters.run_again])
@pytest.mark.parametrize("started", [False, True])
def test_a_copy_has_no_gaps(game, copy, started):
    game.next(started)
    again = Stored(copy(game.encounter))
    again.do(joining("2 Stormtrooper"))
    again.do(Remove(again.ids("Stormtrooper 1")))
    again.show()
    assert again.seen == ([*TROOPERS, "Stormtrooper 3"], [])


def test_an_imported_fight_keeps_its_secrets(gm, game):
    copy = game.imported(gm)
    copy.next()
    copy = copy.imported(gm)
    assert copy.seen == (TROOPERS, [])
    copy.undo()
    copy = copy.imported(gm)
    assert copy.seen is None
    copy.redo()
    assert copy.seen == (TROOPERS, [])


def as_the_release_stored_it(gm, started):
    """Every line public, and no snapshot private."""
    game = Stored.new(gm)
    game.show()
    prepare(game)
    if started:
        game.next()
        game.do(joining("Thug"))
    else:
        game.show(False)
    assert not Snapshot.objects.filter(encounter=game.encounter, private=True)
    assert "AT-ST" in game.markdown()
    return game


def migrated(gm, game):
    migration = import_module("combat.migrations.0006_private_preparation")
    migration.make_private(apps, SimpleNamespace(connection=connection))
    return game


def from_format_1(gm, game):
    return game.imported(gm, lambda file: file | {"format": 1})


@pytest.mark.parametrize("upgrade", [migrated, from_format_1])
def test_a_fight_that_the_release_started_stops_showing_its_preparation(gm, upgrade):
    game = as_the_release_stored_it(gm, started=True)
    whole, order = game.markdown(for_players=False), game.seen[0]
    game = upgrade(gm, game)
    assert game.seen == (order, ["Thug joins the fight"])
    assert "AT-ST" not in game.markdown()
    assert game.markdown(for_players=False) == whole
    game.undo(2)
    assert game.seen is None


@pytest.mark.parametrize("upgrade", [migrated, from_format_1])
def test_a_fight_that_the_release_prepared_starts_without_gaps(gm, upgrade):
    game = upgrade(gm, as_the_release_stored_it(gm, started=False))
    game.next()
    assert game.seen == (TROOPERS, [])


def test_damage_does_not_stop_the_migration(gm):
    game = as_the_release_stored_it(gm, started=True)
    game.encounter.snapshots.filter(position=2).update(state=b"\x01rot")
    game.encounter.log.filter(position=3).update(events=b"\x01rot")
    assert migrated(gm, game).seen[1] == ["Thug joins the fight"]


def secret_business(game, random):
    """Some come in plain view, under names that others have, and are gone or hidden by the end."""
    before = {who.id for who in game.fight.combatants}
    game.do(joining("Stormtrooper", random.randint(1, 3), initiative=-5))
    extras = tuple(who.id for who in game.fight.combatants if who.id not in before)
    game.do(GiveCondition(extras, spec("Aiming")))
    game.rename(extras[0], random.choice(["Kessa", "Thug", "Vader"]))
    game.do(StartCountdown("Ambush", 3))
    game.do(StopCountdown(game.fight.countdowns[-1].id))
    game.do(Hide(extras[:1]))
    if extras[1:]:
        game.do(Remove(extras[1:]))
    return extras[0]


@pytest.mark.parametrize("rule_set", RULE_SETS)
@pytest.mark.parametrize("seed", range(2))
def test_twin_fights_that_differ_off_show_look_the_same(gm, seed, rule_set):
    random, start = Random(seed), opening(seed, rule_set, house_rules())
    twins = usual, secret = Stored.new(gm, start), Stored.new(gm, start)

    def both(command):
        dice = str(random.random())
        for game in twins:
            try:
                game.do(command, dice)
            except Refusal:
                continue

    for _ in range(4):
        if usual.fight.finished:
            break
        told = usual.markdown()
        lurker = secret_business(secret, random)
        both(joining("Stormtrooper", random.randint(1, 2)))
        both(hero("Kessa"))
        secret.do(Remove((lurker,)))
        for _ in range(4):
            if not isinstance(command := random_command(usual.fight, random), NextTurn):
                both(command)
        for game in twins:
            game.show()
        assert secret.markdown() == usual.markdown() == told
        for _ in range(4):
            assert secret.page.html() == usual.page.html()
            both(random_command(usual.fight, random))
        for game in twins:
            game.show(False)
