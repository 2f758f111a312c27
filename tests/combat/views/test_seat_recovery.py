"""Nobody stays locked out of their own seat, and nobody gets another's without the GM."""

import copy
import re

import pytest

from combat.models import Seat, SeatRequest
from combat.models.seats import PlayerAttacks
from combat.services import campaigns, seat_requests, seats, topics
from combat.views import broadcast
from tests.combat.campaign_scenario import DACE, ILSA, Evening
from tests.combat.tracker_client import REFUSED, expect, words
from tests.combat.views.test_seats import Phone, attack


@pytest.fixture
def ambush(gm, stocked):
    return Evening.of(gm).sample()


def sitting(ambush, name):
    """A new phone, which has opened the list of characters and tapped one."""
    ambush.campaign.refresh_from_db()
    phone = Phone(ambush.campaign)
    phone.get("seat/")
    phone.sit(name)
    return phone


def plays(phone):
    """Whom the phone plays once its list of characters has looked again."""
    phone.get("seat/")
    found = re.search(r'<section id="seat".*?<h2[^>]*>(.*?)</h2>', phone.page(), re.DOTALL)
    return found and found[1].split(",")[-1].strip()


def buttons(gm_client, ambush, kind):
    page = gm_client.get(ambush.get_absolute_url()).text
    return re.findall(rf'{kind}"\s+data-do="seat-requests/"\s+data-how="approve"\s+data-asked="(.*?)"', page)


def answer(gm_client, ambush, asked, how="approve"):
    expect(gm_client.post(f"{ambush.get_absolute_url()}seat-requests/", {"asked": asked, "how": how}), 200)


@pytest.mark.parametrize("second_tap", [ILSA, DACE, None])
def test_a_phone_that_never_hears_the_reply_to_its_tap_is_seated(ambush, second_tap):
    phone = Phone(ambush.campaign)
    phone.get("seat/")
    before = copy.deepcopy(phone.client.cookies)
    phone.sit(ILSA)
    phone.client.cookies = before
    if second_tap:
        expect(phone.sit(second_tap), 302)
    assert (plays(phone), Seat.objects.count()) == (ILSA, 1)


def test_two_taps_that_both_pass_the_first_look_make_one_seat(ambush):
    member = ambush.campaign.members.get(name=ILSA)
    assert seat_requests.sit_or_ask(member, "secret") == seat_requests.sit_or_ask(member, "secret")
    assert not SeatRequest.objects.exists()


def test_one_key_moves_every_seat_that_is_asked_for(ambush, gm_client):
    old, old_seats = [sitting(ambush, name) for name in (ILSA, DACE)], list(Seat.objects.all())
    new = [sitting(ambush, name) for name in (ILSA, DACE)]
    assert [*map(plays, old), *map(plays, new)] == [ILSA, DACE, None, None]
    assert attack(new[0], ambush).status_code == 403
    [asked] = buttons(gm_client, ambush, "approve")
    for _ in range(2):
        answer(gm_client, ambush, asked)
    assert [*map(plays, old), *map(plays, new)] == [None, None, ILSA, DACE]
    streams = [f"seat:{seat.pk}" for seat in old_seats]
    assert dict(broadcast.render(topics.topic(ambush.campaign_id), streams)) == dict.fromkeys(streams)


def test_a_roll_under_way_moves_with_the_seat(ambush, gm_client):
    seats.allow_attacks(ambush.campaign, PlayerAttacks.AT_ONCE)
    attack(sitting(ambush, ILSA), ambush, own_dice="on")
    new = sitting(ambush, ILSA)
    answer(gm_client, ambush, *buttons(gm_client, ambush, "approve"))
    assert plays(new) == ILSA
    expect(new.roll("1"), 204)


def test_the_key_never_chooses_between_two_phones(ambush, gm_client):
    _, stranger, player = (sitting(ambush, ILSA) for _ in range(3))
    assert buttons(gm_client, ambush, "approve") == []
    number = re.search(r"number (\d+)", words(player.get("seat/")))[1]
    assert number in buttons(gm_client, ambush, "btn-sm")
    answer(gm_client, ambush, number)
    assert (plays(player), plays(stranger), SeatRequest.objects.count()) == (ILSA, None, 0)


def test_the_key_grants_only_what_the_gm_saw(ambush, gm_client):
    dace, _, _ = (sitting(ambush, name) for name in (DACE, ILSA, ILSA))
    [seen] = buttons(gm_client, ambush, "approve")
    stranger = sitting(ambush, DACE)
    answer(gm_client, ambush, seen)
    assert (plays(dace), plays(stranger)) == (DACE, None)


def test_a_declined_phone_is_told(ambush, gm_client):
    ilsa, stranger = (sitting(ambush, ILSA) for _ in range(2))
    answer(gm_client, ambush, *buttons(gm_client, ambush, "approve"), how="decline")
    assert "has not moved that seat" in stranger.get(f"seat/?asked={Seat.objects.get().member_id}").text
    assert (plays(ilsa), plays(stranger)) == (ILSA, None)


def test_another_gm_cannot_grant_a_request_and_requests_are_bounded(ambush, gm):
    for _ in range(seat_requests.MOST_FOR_A_SEAT + 1):
        sitting(ambush, ILSA)
    assert "Too many phones" in expect(Phone(ambush.campaign).sit(ILSA), REFUSED).text
    seat = Seat.objects.get()
    seat_requests.grant(campaigns.create(gm, "Other"), [each.pk for each in SeatRequest.objects.all()])
    assert Seat.objects.get() == seat


def test_a_released_phone_is_told_once(ambush):
    phone = sitting(ambush, ILSA)
    seats.release(ambush.campaign)
    assert ["has been released" in phone.page() for _ in range(2)] == [True, False]


def test_a_deleted_campaign_says_so_shows_nothing_and_comes_back_as_it_was(ambush, gm):
    phone = sitting(ambush, ILSA)
    audiences = [f"players:{ambush.campaign.token}", f"seat:{Seat.objects.get().pk}"]

    def pushed():
        return dict(broadcast.render(topics.topic(ambush.campaign_id), audiences))

    before = pushed()
    campaigns.create(gm, "Other")
    campaigns.set_deleted(ambush.campaign, True)
    for html in (*pushed().values(), expect(phone.get(), 404).text):
        assert ("has deleted this campaign" in html, ILSA in html) == (True, False)
    assert attack(phone, ambush).status_code == phone.get("seat/").status_code == 404
    campaigns.set_deleted(ambush.campaign, False)
    assert pushed() == before


def bring_back(gm_client, campaign):
    page = gm_client.get(campaign.get_absolute_url()).text
    link = re.search(r'name="link"\s+value="(\d+)"', page)[1]
    for _ in range(2):
        gm_client.post(f"{campaign.get_absolute_url()}bring-back-link/", {"link": link})


@pytest.mark.parametrize("clicks", [1, 2])
def test_a_replaced_link_comes_back_with_its_seats(ambush, gm_client, clicks):
    ilsa = sitting(ambush, ILSA)
    for _ in range(clicks):
        campaigns.replace_link(ambush.campaign)
    meanwhile = sitting(ambush, ILSA)
    for _ in range(clicks):
        assert ilsa.get().status_code == ilsa.get("stream/").status_code == 404
        bring_back(gm_client, ambush.campaign)
    assert (plays(ilsa), meanwhile.get().status_code) == (ILSA, 404)
    assert "Bring back the old link" not in gm_client.get(f"{ambush.get_absolute_url()}share/").text


def test_only_the_latest_links_are_kept(ambush):
    tokens = []
    for _ in range(campaigns.LINKS_KEPT + 1):
        tokens.append(ambush.campaign.token)
        campaigns.replace_link(ambush.campaign)
    assert [link.token for link in ambush.campaign.replaced_links.all()] == tokens[:0:-1]
