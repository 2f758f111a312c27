"""What release 1.0.0 remembered for the panel, beside a fight, is moved into the fight."""

from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection

from combat.encounter.commands.chases import Chase
from combat.rules.combatant import Side
from combat.rules.situation import pair
from combat.services import panel_memory
from tests.combat.classic_fights import typed
from tests.combat.fights import Game, joining
from tests.combat.tracker_client import Desk, stored

migration = import_module("combat.migrations.0004_situation_in_the_fight")


def test_the_panel_opens_as_it_was_left(gm, gm_client):
    game = Game(joining("X-wing", side=Side.PARTY), "2 TIE/ln")
    ship, chased, other = game.ids("X-wing", "TIE/ln 1", "TIE/ln 2")
    game.do(Chase(ship, chased), dice=typed(check=[40, 10]))
    desk = Desk(gm_client, stored(gm, game.fight))
    notes = {
        "table": {"ask_dice": "on"},
        ship: {"target": other, "weapon": "gun:Proton Torpedo Launchers"},
        f"{pair(ship, other)}@0": {"band": "short", "distance": "6.5", "in_space": "on"},
        f"{pair(ship, chased)}@0": {"band": "point-blank"},  # from before the chase roll
        f"{ship}>{other}": {"facing": "rear"},
        f"{pair(ship, 'gone')}@0": {"band": "long"},
    }
    desk.do("smoke", value="light")
    panel_memory.save(desk.encounter, notes)
    migration.move_notes(apps, SimpleNamespace(connection=connection))
    desk.undo()
    shown = [
        desk.panel[f"p-{name}"] for name in ("target", "weapon", "distance", "in_space", "facing", "ask_dice")
    ]
    assert shown == [other, notes[ship]["weapon"], "6.5", "on", "rear", "on"]
    desk.choose(target="TIE/ln 1")
    assert (desk.panel["p-band"], len(desk.fight.gaps)) == ("medium", 2)
