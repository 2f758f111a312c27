import pytest
from msgspec.structs import replace

from catalog import lookup, stock, store
from catalog.models import Condition
from catalog.stats.conditions import ConditionSpec
from combat.encounter.table import Table
from combat.rules.scene import IMPOSED
from combat.services import catalog_updates, encounters, fights, history
from tests.combat.campaign_scenario import Evening


def test_an_edited_condition_that_the_rules_impose_is_offered_and_taken(gm):
    stock.add_missing()
    encounter = encounters.create(Evening.of(gm).campaign, encounters.new_fight("Chase"))
    edited = replace(lookup.named("condition", "Tractored"), no_attack=True)
    store.save_all([edited], None)
    assert edited not in history.current(encounter).presets
    assert catalog_updates.outdated(history.current(encounter)) == ["Tractored"]

    fights.perform(encounter, catalog_updates.offer(history.current(encounter)))
    assert edited in history.current(encounter).presets
    assert catalog_updates.outdated(history.current(encounter)) == []


def imposed(name):
    return Table.of(encounters.new_fight("Chase")).preset(name)


@pytest.mark.parametrize("name", IMPOSED)
def test_a_rule_follows_its_condition_through_renaming_and_deletion(db, name):
    stock.add_missing()
    fight, row = encounters.new_fight("Chase"), Condition.objects.get(name=name)
    for edit in ({"name": "Caught"}, {"name": "Aaargh", "no_attack": True}):
        row.hold(edited := replace(stock.spec(name), **edit))
        row.save()
        assert imposed(name) == edited
    assert catalog_updates.outdated(fight) == ["Aaargh"]

    row.delete()
    assert [imposed(each) for each in IMPOSED] == [
        edited if each == name else stock.spec(each) for each in IMPOSED
    ]

    store.save_all([own := ConditionSpec(name=name, attack_points=-3)], None)
    assert imposed(name) == own


def test_an_empty_catalog_leaves_the_rules_their_stock_conditions(db):
    assert imposed("Jammed") == stock.spec("Jammed")
