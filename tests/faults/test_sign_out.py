"""A GM's stream shows secrets, so it ends with the sign-in that opened it."""

import pytest

from tests.faults.invariants import scratch, sturdy_party
from tests.remote import Remote, session_of
from tests.server import next_event

GONE = ("gone", "")
NEW = "a longer walk to Mos Eisley"


@pytest.fixture
def other(server, django_user_model):
    return django_user_model.objects.create_user("other", password="an old password", is_staff=True)


@pytest.fixture
def brawl(other):
    return sturdy_party(other).fight()


@pytest.fixture
def screen(server, other, brawl):
    """`screen()` signs the GM in on another device, and opens the fight's stream there."""

    def screen():
        remote = Remote(server, session_of(other))
        stream = remote.stream(f"{brawl.get_absolute_url()}stream/")
        assert next_event(stream)[0] == "message"
        return remote, stream

    return screen


def test_signing_out_ends_that_devices_stream_and_no_other(brawl, screen):
    (laptop, on_laptop), (tablet, on_tablet) = screen(), screen()
    assert laptop.post("/sign-out/").status == 403  # htmx is sent to sign in
    assert next_event(on_laptop) == GONE
    tablet.post(*scratch(brawl))
    assert "8999 / 9000" in next_event(on_tablet)[1]
    assert next_event(on_laptop) is None


def test_a_new_password_ends_them_all(server, gm, other, screen):
    streams = [screen()[1], screen()[1]]
    values = {"password1": NEW, "password2": NEW, "usable_password": "true"}
    assert Remote(server, session_of(gm)).post(f"/admin/auth/user/{other.pk}/password/", values).status == 302
    assert list(map(next_event, streams)) == [GONE, GONE]


@pytest.mark.parametrize("change", [{"password": "set by `swgm password`"}, {"is_active": False}])
def test_a_change_that_the_server_did_not_hear_of_ends_it_before_anything_more_is_sent(
    server, django_user_model, other, brawl, screen, change
):
    _, stream = screen()
    django_user_model.objects.filter(pk=other.pk).update(**change)
    Remote(server, {}).post(
        f"{brawl.campaign.player_path}seat/", {"member": brawl.campaign.members.first().pk}
    )
    assert next_event(stream) == GONE
