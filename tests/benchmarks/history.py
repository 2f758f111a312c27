"""What a long fight costs: in time for its late actions, and on disk."""

import secrets
from random import Random
from statistics import median

from django.db import connection

from combat.encounter.commands.attacks import Fire
from combat.encounter.commands.order import NextTurn
from combat.encounter.table import Table
from combat.rules.attack import Attack
from combat.rules.options import foes_of
from combat.services import fights, history
from tests.benchmarks.fights import skirmish
from tests.benchmarks.playing import Playing, server

SAMPLES = 40


def played(encounter, actions):
    """Attacks and next turns, one after the other."""
    random = Random(0)
    for _ in range(actions // 2):
        table = Table.of(history.current(encounter))
        attacker = table.acting()[0]
        attack = Attack(attacker=attacker.id, target=random.choice(foes_of(table, attacker)).id)
        for command in (Fire(attack), NextTurn(table.fight.round, table.fight.turn)):
            fights.perform(encounter, command, secrets.token_hex(20))
    assert encounter.position >= actions
    return encounter


def database_bytes():
    with connection.cursor() as cursor:
        cursor.execute("SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()")
        return cursor.fetchone()[0]


def measure():
    empty = database_bytes()
    played(skirmish(30), 500)
    stored = database_bytes() - empty
    long_fight, first, late = played(skirmish(20), 2000), [], []
    with server() as running:
        for _ in range(SAMPLES):
            for encounter, taken in ((skirmish(20), first), (long_fight, late)):
                table = Playing(running, encounter)
                taken.append(table.turn()[1])
                table.close()
    return {
        "first_ms": median(first),
        "late_ms": median(late),
        "late_ratio": median(late) / median(first),
        "stored_mb": stored / 1e6,
    }
