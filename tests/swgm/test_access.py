from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.urls import reverse
from django.utils import timezone

from catalog import stock
from swgm import accounts
from tests.conftest import PASSWORD

pytestmark = pytest.mark.django_db


def set_up(client, name="mara", password=PASSWORD, token=None):
    form = {"username": name, "password1": password, "password2": password}
    return client.post(f"/setup/{token or accounts.setup_token()}/", form)


def sign_in(client, password, address="192.0.2.1", name="gm", **form):
    return client.post("/sign-in/", {"username": name, "password": password, **form}, REMOTE_ADDR=address)


def lock_out(client):
    for _ in range(8):
        sign_in(client, "wrong")


def test_set_up_makes_a_superuser_and_signs_them_in(client):
    assert set_up(client).url == "/"
    user = get_user(client)
    assert (user.username, user.is_superuser, user.is_staff) == ("mara", True, True)


def test_the_link_works_once(client, gm):
    assert set_up(client).url == "/"
    assert list(User.objects.all()) == [gm]
    assert get_user(client).is_anonymous


@pytest.mark.parametrize("token", ["0" * 32, "é"])
def test_a_wrong_link_is_not_found(client, token):
    assert set_up(client, token=token).status_code == 404
    assert not User.objects.exists()


@pytest.mark.parametrize(
    ("name", "password", "words"),
    [("Mara Voss", PASSWORD, "like mara"), ("mara", "x7", "too short"), ("mara", "password", "too common")],
)
def test_set_up_explains_bad_input_and_keeps_the_name(client, name, password, words):
    page = set_up(client, name, password).text
    assert words in page
    assert f'value="{name}"' in page
    assert not User.objects.exists()


def test_signing_in_and_out(client, gm):
    assert sign_in(client, PASSWORD, next="https://example.org/").url == "/"
    assert get_user(client) == gm
    assert client.post("/sign-out/").url == "/sign-in/"
    assert get_user(client).is_anonymous


def test_wrong_passwords_lock_only_that_name_at_that_address(client, gm):
    User.objects.create_user("clubmate", password=PASSWORD)
    lock_out(client)
    locked = sign_in(client, PASSWORD)
    assert locked.status_code == 429
    assert "5 minutes" in locked.text
    assert sign_in(client, PASSWORD, name="clubmate").status_code == 302
    assert sign_in(client, PASSWORD, address="192.0.2.2").status_code == 302


def test_the_lock_wears_off(client, gm):
    lock_out(client)
    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=6))
    assert sign_in(client, PASSWORD).status_code == 302


@pytest.mark.parametrize("name", ["x" * 5000, "a\0b", ""], ids=["long", "null", "empty"])
def test_an_impossible_name_is_just_wrong(client, gm, name):
    assert sign_in(client, "wrong", name=name).status_code == 200


def test_the_admin_has_no_sign_in_of_its_own(client, gm):
    assert client.post("/admin/login/", {"username": "gm", "password": PASSWORD}).url.startswith("/sign-in/")
    assert get_user(client).is_anonymous


def test_a_further_gm_edits_the_catalog_but_not_accounts(client):
    stock.add_missing()
    user = User(username="dax")
    accounts.save_further_gm(user)
    client.force_login(user)
    assert user.has_perm("catalog.change_weapon")
    assert client.get("/admin/").status_code == 200
    assert client.get("/admin/auth/user/").status_code == 403


def change_password(client, old=PASSWORD, new="two suns and no shade"):
    form = {"old_password": old, "new_password1": new, "new_password2": new}
    return client.post(reverse("admin:password_change"), form, follow=True)


@pytest.mark.parametrize("is_staff", [False, True])
def test_any_gm_changes_their_password_and_stays_signed_in(client, is_staff):
    user = User.objects.create_user("dax", password=PASSWORD, is_staff=is_staff)
    client.force_login(user)
    assert "Your password is changed" in change_password(client).text
    assert get_user(client).check_password("two suns and no shade")


@pytest.mark.parametrize(
    ("form", "words"), [({"old": "wrong"}, "not your password"), ({"new": "x7"}, "too short")]
)
def test_a_refused_change_keeps_the_password(gm_client, form, words):
    assert words in change_password(gm_client, **form).text
    assert get_user(gm_client).check_password(PASSWORD)


def test_changing_a_password_needs_signing_in(client, gm):
    assert change_password(client).redirect_chain[0][0].startswith("/sign-in/?next=")
