import json

import pytest
from django.conf import settings

from catalog import lookup
from catalog.models import HouseRuleSet
from catalog.rule_tables.checks import MOST_ROWS
from catalog.rule_tables.layout import Shape, groups
from catalog.stats.enums import Cover, Scale
from catalog.stats.house_rules import HouseRules
from catalog.stats.house_rules.hit_points import ModifierRow
from catalog.stats.rolls import Roll
from tests.catalog.admin.pages import Form

pytestmark = pytest.mark.usefixtures("stocked")

SETS = "/admin/catalog/houseruleset"


@pytest.fixture
def default(stocked):
    return HouseRuleSet.objects.get()


@pytest.fixture
def form(gm_client, default):
    return Form(gm_client, f"{SETS}/{default.pk}/change/")


def test_saving_the_stock_rules_untouched_changes_nothing(form):
    form.save()
    assert lookup.house_rules() == HouseRules()
    assert HouseRuleSet.objects.get().is_default


def test_every_shape_of_setting_can_be_changed(form):
    form.save(
        {
            "points-strength_die": "10",
            "damage-criticals": "on",
            "damage-medpac": "3D6 + 1",
            "craft-use_fates": "never",
            "to_hit-cover-0-2": "-4",
            "to_hit-scale-0-4": "9",
            "craft-fates-1-5": "",
        }
    )
    rules = lookup.house_rules()
    assert (rules.points.strength_die, rules.damage.criticals) == (10, True)
    assert (rules.damage.medpac, rules.craft.use_fates) == (Roll(3, 6, 1), "never")
    assert rules.to_hit.cover[Cover.HALF] == -4
    assert rules.to_hit.scale[Scale.CHARACTER][Scale.CAPITAL] == 9
    assert rules.craft.fates[1].escape is None
    assert HouseRules().to_hit.cover[Cover.HALF] == -2


def test_rows_are_added_and_removed_and_then_sorted(form):
    new_row = {"to_hit-speed-9-0": "10", "to_hit-speed-9-1": "1,000", "to_hit-speed-9-2": "-2"}
    form.save({"to_hit-speed": ["0", "6", "9"], **new_row})
    rows = (ModifierRow(0, 9, 0), ModifierRow(10, 1000, -2), ModifierRow(1001, None, -6))
    assert lookup.house_rules().to_hit.speed == rows


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"to_hit-speed-2-0": "60"}, "nothing covers 51 to 59, between the rows “10 to 50” and “60 to 100”"),
        ({"to_hit-speed-2-0": "45"}, "overlap: 45 to 50 is in the rows “10 to 50” and “45 to 100”"),
        ({"to_hit-speed-2-1": ""}, "Only the last row may leave “To” empty"),
        ({"to_hit-speed-2-1": "20"}, "The row “51 to 20” ends before it starts"),
        ({"to_hit-speed-6-1": "2000"}, "nothing covers 2001 and up, after the last row"),
        ({"to_hit-speed": []}, "needs at least one row"),
        ({"craft-fates-0-0": "5"}, "Destruction, d100: There is a gap: nothing covers 1 to 4"),
        ({"craft-fates-3-1": "99"}, "nothing covers 100, after the last row"),
        ({"craft-fates-3-1": "120"}, "goes outside the table, which covers 1 to 100"),
        ({"to_hit-scale-1-2": "7.5"}, "Speeder, Walker: “7.5” is not a whole number"),
        ({"to_hit-length-1-2": ""}, "Row 2, Defends at: Fill this in, like 6D."),
        ({"general-band_starts-0-2": "4"}, "Moderate (4) must be higher than Easy (6)"),
        ({"craft-generator_chance": "101"}, "101 is too high. The most is 100."),
        ({"damage-fists": "1000d1000"}, "Keep to totals within 200"),
        ({"craft-side_share": "45", "craft-rear_share": "11"}, "The two sides leave 10 percent"),
        ({"craft-fates-0-3": "3"}, "In the row “1 to 40”, “Explodes” has no countdown"),
        ({"craft-fates-3-4": "3"}, "“Hulled” has no countdown"),
        ({"craft-fates-0-5": "easy"}, "“Explodes” leaves no time to escape"),
        ({"classic-damage-0-3": "1D"}, "“Shields blown” does not harm those aboard"),
        ({"classic-damage-2-2": "lightly-damaged"}, "does 1D to those aboard in an earlier row"),
        ({"classic-vehicle_light-0-3": "0"}, "needs the dice or moves lost"),
        ({"classic-vehicle_light-1-3": "2"}, "“Weapon destroyed” takes away no dice or moves"),
        ({"damage-stun_divisor": "0"}, "0 is too low. The least is 1."),
    ],
)
def test_a_wrong_table_is_refused_with_the_place_named(form, changes, message):
    page = form.refused({"points-strength_die": "77", **changes})
    assert message in page
    assert 'value="77"' in page
    assert lookup.house_rules() == HouseRules()


def test_a_form_with_every_table_full_is_within_the_limit_on_fields(form):
    lists = [each for group in groups() for each in group.settings if each.shape is Shape.LIST]
    most = len(form.data) + sum(MOST_ROWS * (len(each.columns) + 1) for each in lists)
    assert most < settings.DATA_UPLOAD_MAX_NUMBER_FIELDS


def test_no_two_settings_share_a_title_since_history_tells_them_apart_by_it():
    titles = [each.note.title for group in groups() for each in group.settings]
    assert len(set(titles)) == len(titles)


def test_duplicate_make_default_reset_and_go_back(gm_client, form, default):
    form.save({"to_hit-base": "9"})
    gm_client.post(f"{SETS}/{default.pk}/duplicate/")
    gm_client.post(f"{SETS}/{default.pk}/duplicate/")
    copy = HouseRuleSet.objects.get(name="Standard rules (copy 2)")
    Form(gm_client, f"{SETS}/{copy.pk}/change/").save({"is_default": "on"})
    assert lookup.house_rule_sets()[0] == (copy.pk, copy.name)
    assert lookup.house_rules().to_hit.base == 9

    gm_client.post(f"{SETS}/{copy.pk}/reset/")
    assert lookup.house_rules() == HouseRules()
    assert lookup.house_rules(default.pk).to_hit.base == 9
    assert "Attack table base:</b> 9 → 7" in gm_client.get(f"{SETS}/{copy.pk}/history/").text
    gm_client.post(f"{SETS}/revert/{copy.history.earliest().pk}/")
    assert lookup.house_rules().to_hit.base == 9


def test_a_new_set_starts_from_stock_and_needs_its_own_name(gm_client):
    form = Form(gm_client, f"{SETS}/add/")
    assert "already exists" in form.refused({"name": "Standard rules"})
    form.save({"name": "Gritty"})
    assert HouseRuleSet.objects.get(name="Gritty").rules == HouseRules()


def test_the_default_set_cannot_be_deleted(gm_client, default):
    gm_client.post(f"{SETS}/{default.pk}/delete/", {"post": "yes"})
    chosen = {"action": "delete_selected", "_selected_action": default.pk, "post": "yes"}
    assert "Make another set the default first" in gm_client.post(f"{SETS}/", chosen).text
    assert HouseRuleSet.objects.exists()


def test_staff_without_permission_can_neither_duplicate_nor_reset(sign_in, default):
    outsider = sign_in("outsider", staff=True)
    assert outsider.post(f"{SETS}/{default.pk}/duplicate/").status_code == 403
    assert outsider.post(f"{SETS}/{default.pk}/reset/").status_code == 403


def test_a_stored_set_takes_stock_values_for_what_it_lacks(default):
    default.figures = json.dumps({"to_hit": {"base": 5, "cover": {"half": -9}, "since_removed": 1}})
    to_hit = default.rules.to_hit
    assert (to_hit.base, to_hit.cover[Cover.HALF], to_hit.cover[Cover.QUARTER]) == (5, -9, -1)
    assert default.rules.points == HouseRules().points
