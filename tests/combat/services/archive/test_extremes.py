"""Whatever can be stored exports and imports, however far it is past what a form would take."""

from contextlib import suppress
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from catalog import stock
from catalog.kinds import kind_of
from catalog.pictures import store
from catalog.rule_tables import checks
from catalog.rule_tables.cells import value_at
from catalog.rule_tables.layout import every_setting
from catalog.spec_forms import FORMS, GunForm
from catalog.stats.conditions import ConditionSpec
from catalog.stats.craft import GunSpec
from catalog.stats.enums import RuleSetName
from catalog.stats.house_rules import HouseRules
from combat.encounter.commands.conditions import GiveCondition
from combat.encounter.commands.dodges import Defend
from combat.encounter.commands.fight import Finish, Reopen
from combat.encounter.commands.party import HandOver
from combat.encounter.commands.roster import EditSheet
from combat.rules.combatant import Condition
from combat.rules.refusal import Refusal
from combat.services import campaigns, encounters, fights, history, party, party_sync
from combat.services.archive import exporting, importing
from combat.services.archive.validate_specs import fingerprint
from tests.combat.encounter.random_commands import opening, random_command
from tests.combat.encounter.test_extreme_rules import EXTREME
from tests.combat.fights import Game, character, code
from tests.combat.services.test_any_campaign import MADE_UP_MEMBERS
from tests.pictures import stored_as

ACTIONS = 100


def every_state(campaign):
    """Without the keys, which an import replaces."""
    for encounter in (party.home(campaign), *encounters.of([campaign]).order_by("pk")):
        history.current(encounter)
        for position in range(max(0, encounter.position - 50), encounter.position + 1):
            fight = history.at(encounter, position)
            waves = tuple(map(unkeyed, fight.waves))
            yield fingerprint(replace(unkeyed(fight), waves=waves, party=None, rules_source=None))


def unkeyed(group):
    return replace(group, combatants=tuple(replace(who, member=None) for who in group.combatants))


def assert_it_comes_back(campaign):
    copy = importing.import_campaign(campaign.owner, exporting.export(campaign))
    assert list(every_state(copy)) == list(every_state(campaign))
    return copy


def stored_sheet(**changes):
    """Put straight into the state, since a command may refuse what an earlier release took."""
    fight = Game(character("Kessa"), "Thug").fight
    kessa, thug = fight.combatants
    return replace(fight, combatants=(replace(kessa, sheet=replace(kessa.sheet, **changes)), thug))


def dodging_under_120_conditions():
    game = Game(character("Kessa"), "Thug", rule_set=RuleSetName.CLASSIC)
    boosts = (Condition(ConditionSpec(name=f"Boost {n}", defence_dice=code("100D"))) for n in range(120))
    kessa, thug = game.fight.combatants
    game.fight = replace(game.fight, combatants=(replace(kessa, conditions=tuple(boosts)), thug))
    return game.do(Defend((kessa.id,))).fight


STORED = {
    "1,001 grenades": lambda: stored_sheet(weapons=(replace(stock.spec("grenade"), quantity=1001),)),
    "1,998 Character Points": lambda: stored_sheet(character_points=1998, force_points=1998),
    "a weapon whose skill is Dexterity": lambda: stored_sheet(
        weapons=(replace(stock.spec("Dagger"), skill="dexterity"),), skills={"dexterity": code("4D")}
    ),
    "120 conditions of +100D": dodging_under_120_conditions,
    "a very long skill list": lambda: stored_sheet(
        skills={f"scholar: {n} {'lore ' * 12}": code("3D") for n in range(600)} | {"x" * 9000: code("1D")}
    ),
}


@pytest.mark.parametrize("name", STORED)
def test_what_the_first_release_could_store(gm, gm_client, name):
    campaign = campaigns.create(gm, "Extremes")
    encounters.create(campaign, STORED[name]())
    [fight] = encounters.of([assert_it_comes_back(campaign)])
    assert gm_client.get(fight.get_absolute_url()).status_code == 200


def extreme_text(field, random):
    """Something at the edge of what some field takes. The form then says whether this one does."""
    edges = [getattr(field, name, None) for name in ("min_value", "max_value")]
    words = [value for value, _ in getattr(field, "choices", ())]
    if known := [str(each) for each in (*edges, *words) if each is not None]:
        return random.choice(known)
    skills = ",".join(f"{n}{'armor' * 8}+1" for n in range(200))
    texts = ["", "on", "0D", "100D+2", "-100D+2", "1000d1000+999999", "1d2-999999", "0-0/0/0", "0/0/0"]
    return random.choice([*texts, "Dexterity", "ß" * 100, "front 1", skills, "dexterity 100D"])


def at_its_edges(spec, random):
    kind = GunForm if isinstance(spec, GunSpec) else FORMS[kind_of(spec)]
    for _ in range(25):
        name = random.choice(kind.figure_names())
        form = kind(kind.data_for(spec) | {name: extreme_text(kind.base_fields[name], random)})
        spec = form.spec(spec) if form.is_valid() else spec
    return spec


def as_the_admin_takes(rules):
    """A table whose cells contradict each other goes back to the stock one."""
    data, usual = (msgspec.json.decode(msgspec.json.encode(each)) for each in (rules, HouseRules()))
    for setting in every_setting():
        if any(checks.faults(setting, setting.cells(value_at(rules, setting.path)))):
            *inside, last = setting.path
            value_at(data, inside)[last] = value_at(usual, setting.path)
    data["craft"] |= {"side_share": 50, "rear_share": 0}
    return msgspec.convert(data, HouseRules)


def extreme_command(encounter, random):
    fight = history.current(encounter)
    who, today = random.choice(fight.combatants), party_sync.current_party(encounter, fight)
    racks = [rack for rack in ("weapons", "armour", "guns") if getattr(who.sheet, rack, ())]
    choice = random.randrange(5)
    if choice == 0:
        spec = at_its_edges(ConditionSpec(name=f"Boost {random.random()}"), random)
        return GiveCondition((who.id,), replace(spec, loses_turns=False, out_of_fight=False))
    if who.is_wing or choice == 1:
        return random.choice([Finish(), Reopen(), Defend((who.id,))])
    if choice == 2 and today and "weapons" in racks:
        return HandOver(who.id, who.sheet.weapons[-1], random.choice(today))
    if choice == 3 and racks:
        first, *others = getattr(who.sheet, rack := random.choice(racks))
        return EditSheet(who.id, replace(who.sheet, **{rack: (*others, at_its_edges(first, random))}))
    return EditSheet(who.id, at_its_edges(who.sheet, random))


@pytest.mark.parametrize("rule_set", RuleSetName)
@pytest.mark.parametrize("seed", range(2))
def test_random_play_with_extreme_values(gm, seed, rule_set):
    """Two fights borrow one hoarder, so that their gains add up past every form's limit."""
    campaign, random = campaigns.create(gm, "Extremes"), Random(f"{seed} {rule_set}")
    store.keep(stored_as("red"), gm.pk)  # random play lays it under maps
    grenades = replace(stock.spec("grenade"), quantity=1000)
    party.add(campaign, character("Hoarder", weapons=[grenades]))
    playing = []
    for rules in (None, as_the_admin_takes(EXTREME[f"mixed-{seed}"])):
        fight = party.expected(replace(opening(seed, rule_set, rules), round=0, acting=()), True, False)
        playing.append(encounter := encounters.create(campaign, fight))
        [hoarder] = (who for who in history.current(encounter).combatants if who.member)
        fights.perform(encounter, EditSheet(hoarder.id, replace(hoarder.sheet, character_points=999)))
    for _ in range(ACTIONS):
        fight = history.current(encounter := random.choice(playing))
        if fight.finished:
            command = Reopen()
        elif fight.combatants and random.random() < 0.4:
            command = extreme_command(encounter, random)
        elif isinstance(command := random_command(fight, random), MADE_UP_MEMBERS):
            continue
        with suppress(Refusal):
            fights.perform(encounter, command)
    for encounter in playing:
        with suppress(Refusal):
            fights.perform(encounter, Finish())
    assert sum(encounter.position for encounter in playing) > ACTIONS / 3
    assert_it_comes_back(campaign)
