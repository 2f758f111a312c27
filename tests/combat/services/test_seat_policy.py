"""What a phone may do at once, what waits for the GM, and what a phone's attack does to the fight's range."""

import pytest

from catalog.stats.ranges import Band
from catalog.stats.rolls import Roll
from combat.encounter.commands.attacks import SetAmmunition
from combat.encounter.commands.checks import SkillCheck
from combat.encounter.commands.damage_and_healing import ChangePoints
from combat.encounter.commands.roster import Remove
from combat.models import Seat
from combat.models.seats import PlayerAttacks
from combat.rules.health import Change
from combat.rules.refusal import Refusal
from combat.services import fights, pending, seat_policy, seats
from tests.combat.campaign_scenario import ILSA, Evening
from tests.combat.tracker_client import Desk, words
from tests.combat.views.test_seats import PISTOL, Phone, attack
from tests.html_forms import FormData


@pytest.fixture
def desk(gm, gm_client, stocked):
    return Desk(gm_client, Evening.of(gm).sample_with_no_map())


@pytest.fixture
def phone(desk):
    phone = Phone(desk.encounter.campaign)
    phone.sit(ILSA)
    return phone


def waiting(desk):
    return pending.from_players(desk.encounter)


def range_shown(desk):
    desk.reload_page()
    return desk.panel["p-band"], desk.panel["p-distance"]


def test_a_declined_attack_leaves_the_range_alone(desk, phone):
    desk.choose(distance="20")
    attack(phone, desk.encounter, band="point-blank")
    assert "It replaces the distance of 20 that you gave." in words(desk.get())
    pending.cancel(desk.encounter, waiting(desk)[0].pk)
    assert range_shown(desk) == ("medium", "20")


def test_an_approved_attack_moves_it(desk, phone):
    attack(phone, desk.encounter, band="point-blank")
    pending.approve(desk.encounter, waiting(desk)[0].pk)
    assert [gap.band for gap in desk.fight.gaps.values()] == [Band.POINT_BLANK]


def test_a_phone_starts_where_the_panel_does_and_keeps_a_typed_distance(desk, phone):
    seats.allow_attacks(desk.encounter.campaign, PlayerAttacks.AT_ONCE)
    desk.choose(target="Stormtrooper 3")
    desk.choose(distance="20")
    form = FormData(phone.get("do/attack/").text)
    assert [form[name] for name in ("target", "weapon", "band")] == [
        desk.id("Stormtrooper 3"),
        PISTOL,
        "medium",
    ]
    phone.post("do/attack/", **form.data)
    assert (desk.steps, [gap.distance for gap in desk.fight.gaps.values()]) == (1, [20])


@pytest.mark.parametrize(("turns", "count"), [(0, 999), (8, 12)])
def test_initiative_waits_when_it_is_late_or_beyond_belief(desk, phone, turns, count):
    desk.next(turns)
    phone.post("do/initiative/", count=count)
    assert desk[ILSA].initiative == 15
    assert f"gives {count} as their initiative" in words(desk.get())
    pending.approve(desk.encounter, waiting(desk)[0].pk)
    assert desk[ILSA].initiative == count


@pytest.mark.parametrize(("name", "sent"), [("reload", {"weapon": PISTOL}), ("check", {"skill": "dodge"})])
@pytest.mark.parametrize(("damage", "waits"), [(1, False), (999, True)])
def test_someone_who_is_down_waits_to_reload_or_roll(desk, phone, name, sent, damage, waits):
    fights.perform(desk.encounter, SetAmmunition(desk.id(ILSA), {"Heavy Blaster Pistol": 3}))
    fights.perform(desk.encounter, ChangePoints(desk.ids(ILSA), Change.DAMAGE, Roll(plus=damage)))
    phone.post(f"do/{name}/", **sent)
    assert (desk.steps, len(waiting(desk))) == ((2, 1) if waits else (3, 0))


def test_a_check_waits_while_the_gm_is_stepping_back(desk, phone):
    desk.next()
    desk.undo()
    phone.post("do/check/", skill="dodge")
    assert "rolls dodge" in words(desk.post("redo/"))
    assert (desk.steps, len(waiting(desk))) == (1, 1)


def test_a_seat_gives_no_command_that_is_not_its_own(desk, phone):
    for command in (Remove(desk.ids(ILSA)), SkillCheck(desk.ids("Stormtrooper 1"), "dodge")):
        with pytest.raises(Refusal, match="not yours"):
            seat_policy.submit(desk.encounter, Seat.objects.get(), command, None, fights.TableDice())


def test_a_form_that_was_open_while_the_gm_changed_the_range_follows_the_gm(desk, phone):
    seats.allow_attacks(desk.encounter.campaign, PlayerAttacks.AT_ONCE)
    form = FormData(phone.get("do/attack/").text)
    desk.choose(band="long")
    phone.post("do/attack/", **form.data)
    assert (desk.steps, [gap.band for gap in desk.fight.gaps.values()]) == (1, [Band.LONG])


@pytest.mark.parametrize("how", [PlayerAttacks.AT_ONCE, PlayerAttacks.APPROVE])
def test_a_hit_stays_a_hit_when_the_gm_changes_the_range_in_mid_roll(desk, phone, how):
    seats.allow_attacks(desk.encounter.campaign, how)
    attack(phone, desk.encounter, own_dice="on")
    if how is PlayerAttacks.APPROVE:
        pending.approve(desk.encounter, waiting(desk)[0].pk)
    phone.roll(pending.question_of(waiting(desk)[0]).label.rpartition("needs ")[2])
    desk.choose(band="long")
    phone.roll("")
    assert desk.log[-1].startswith(f"{ILSA} hits") or desk.log[-2].startswith(f"{ILSA} hits")
    assert [gap.band for gap in desk.fight.gaps.values()] == [Band.LONG]
