"""What must hold whatever the GM does, in several fights and between them."""

from contextlib import suppress
from random import Random

import pytest

from catalog.stats.enums import RuleSetName
from combat.encounter.commands import party as lending
from combat.encounter.commands.between_fights import Enrol, Recover, Return, ViewUnder
from combat.encounter.commands.fight import Finish, Reopen
from combat.encounter.commands.roster import Remove
from combat.encounter.party.membership import members
from combat.rules.refusal import Refusal
from combat.services import encounters, fights, history, party, party_sync
from combat.services.archive import exporting, importing
from combat.services.archive.validate_specs import fingerprint
from tests.combat.campaign_scenario import Evening, keep, redo, undo
from tests.combat.encounter.random_commands import random_command

ACTIONS = 250
MADE_UP_MEMBERS = (
    lending.JoinParty,
    lending.ReadParty,
    lending.Keep,
    lending.KeepAll,
    lending.HandOver,
    Enrol,
    Return,
)


def in_a_fight(encounter, random):
    fight = history.current(encounter)
    today, who = party_sync.current_party(encounter, fight), random.choice(fight.combatants)
    commands = [Finish(), Reopen(), lending.ReadParty(today), lending.JoinParty(today, tuple(members(today)))]
    if today and getattr(who.sheet, "weapons", ()):
        commands.append(lending.HandOver(who.id, who.sheet.weapons[0], random.choice(today)))
    if random.random() < 0.05:
        keep(encounter, who)
    elif random.random() < 0.3:
        fights.perform(encounter, random.choice(commands))
    elif not isinstance(command := random_command(fight, random), MADE_UP_MEMBERS):
        fights.perform(encounter, command)


def between_fights(home, random):
    ids = [who.id for who in history.current(home).combatants] or ["nobody"]
    commands = [Recover((random.choice(ids),), True, True, True), Remove((random.choice(ids),))]
    commands += [ViewUnder(name) for name in RuleSetName]
    commands += [Enrol((member.combatant,)) for member in party.former(home.campaign)]
    fights.perform(home, random.choice(commands))


def sheets_and_harm(campaign):
    return [fingerprint((who.sheet, who.harm, who.spent)) for who in party.current(campaign).combatants]


@pytest.mark.parametrize("seed", range(2))
def test_every_page_shows_and_the_campaign_can_be_taken_elsewhere(gm, gm_client, seed):
    evening, random = Evening.of(gm), Random(seed)
    playing = [evening.sample(), evening.fight(RuleSetName.CLASSIC), evening.prepared(ship=True)]
    for _ in range(ACTIONS):
        encounter, roll = random.choice([*playing, *playing, evening.home]), random.random()
        with suppress(Refusal):
            if roll < 0.15:
                random.choice([undo, undo, redo])(encounter)
            elif encounter is evening.home:
                between_fights(encounter, random)
            elif roll < 0.16:
                playing.append(random.choice([encounters.run_again, encounters.duplicate])(encounter))
            elif history.current(encounter).combatants:
                in_a_fight(encounter, random)
    present = evening.campaign.members.filter(present=True).values_list("pk", flat=True)
    assert set(present) == members(party.current(evening.campaign).combatants).keys()
    copy = importing.import_campaign(gm, exporting.export(evening.campaign))
    assert sheets_and_harm(copy) == sheets_and_harm(evening.campaign)
    for each in (copy, *encounters.of([copy])):
        assert gm_client.get(each.get_absolute_url()).status_code == 200
