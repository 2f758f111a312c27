"""What a frozen data folder holds, and how to read it back."""

import contextlib
from random import Random

from django.contrib.auth.models import User

from catalog import lookup, store
from catalog.models import HouseRuleSet
from catalog.stats.enums import RuleSetName
from combat.encounter.commands.attacks import Fire
from combat.encounter.commands.fight import Finish
from combat.encounter.commands.order import NextTurn
from combat.encounter.events import plain
from combat.encounter.table import Table
from combat.models import Encounter, Seat
from combat.rules.attack import Attack
from combat.rules.dice import Purpose
from combat.rules.options import foes_of
from combat.rules.refusal import Refusal
from combat.services import encounters, fights, history, panel_memory, pending, seats
from swgm import accounts
from swgm.storage import upgrade
from tests.combat.campaign_scenario import ILSA, Evening, find, undo
from tests.combat.encounter.random_commands import opening, playthrough
from tests.combat.fights import character, house_rules

NAME, PASSWORD = "gm", "a long walk to Anchorhead"
SHOWN = "Docking bay ambush"


def _trade_shots(encounter, turns):
    random = Random(encounter.name)
    for _ in range(turns):
        table = Table.of(history.current(encounter))
        for attacker in table.acting():
            for target in random.sample(foes := foes_of(table, attacker), min(1, len(foes))):
                with contextlib.suppress(Refusal):
                    fights.perform(encounter, Fire(Attack(attacker=attacker.id, target=target.id)))
        fight = history.current(encounter)
        fights.perform(encounter, NextTurn(fight.round, fight.turn))


def play():
    upgrade.bring_up_to_date()
    gm = User(username=NAME)
    gm.set_password(PASSWORD)
    accounts.save_first_gm(gm)
    rules = HouseRuleSet(name="Our table", is_default=True)
    rules.hold(house_rules(general={"round_seconds": 6}, damage={"criticals": True}))
    rules.save()
    store.save_all([character("Harbour thug", weapons=["Blaster Rifle"], blaster="4D+1")], gm)
    evening = Evening.of(gm)
    ambush, samples = evening.sample(SHOWN), list(encounters.of([evening.campaign]))
    _trade_shots(ambush, 3)
    for sample in samples:
        if sample.name != SHOWN:
            _trade_shots(sample, 6)
            undo(sample)
    brawl = evening.fight()
    _trade_shots(brawl, 4)
    fights.perform(brawl, Finish())
    # Every kind of harm, condition and event, and not only those that plain shooting leaves.
    for rule_set in RuleSetName:
        mixed = encounters.create(evening.campaign, opening(1, rule_set))
        for _, command, _ in playthrough(history.current(mixed), 1, 60):
            with contextlib.suppress(Refusal):
                fights.perform(mixed, command)
    encounters.show(evening.campaign, ambush)
    seat = seats.claim(evening.campaign.members.get(name=ILSA))
    shot = Fire(Attack(attacker=find(ambush, ILSA).id, target=find(ambush, "Stormtrooper 4").id))
    pending.submit(
        ambush, seat, shot, "a key", fights.TableDice(asked=frozenset({Purpose.HIT})), approved=True
    )
    panel_memory.keep(ambush, {shot.attack.attacker: {"target": shot.attack.target}})


def _state(fight):
    health = Table.of(fight).rule_set.health
    combatants = [
        [who.name, who.initiative, who.hidden, [held.spec.name for held in who.conditions]]
        + [[gauge.now, gauge.most] for gauge in health(who).gauges]
        for who in fight.combatants
    ]
    return [fight.name, fight.rule_set, fight.round, fight.clock, fight.finished, combatants]


def facts():
    """What a GM would miss, in terms that do not depend on how it is stored."""
    seat = Seat.objects.get()
    campaign = seat.member.campaign
    return {
        "encounters": {
            encounter.get_absolute_url(): {
                "position": encounter.position,
                "states": [_state(history.at(encounter, at)) for at in range(encounter.top + 1)],
                "log": [plain(event.text) for event in history.every_event(encounter)],
            }
            for encounter in Encounter.objects.all()
        },
        "party": [member.combatant.name for member in campaign.members.filter(present=True)],
        "link": campaign.player_path,
        "shown": campaign.shown.get_absolute_url(),
        "seat": seat.secret,
        "house rules": [lookup.house_rules().general.round_seconds, lookup.house_rules().damage.criticals],
        "own entry": str(lookup.named("character", "Harbour thug").skill("blaster")),
    }
