import errno
import sqlite3

import pytest
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.http import HttpResponse
from django.test import Client
from django.urls import path

from swgm import host_errors, urls
from swgm.urls import handler400, handler403, handler404, handler500  # noqa: F401


def forbidden(request):
    raise PermissionDenied


def full_disk(request):
    raise OSError(errno.ENOSPC, "No space left on device")


urlpatterns = [
    path("private/", login_required(lambda request: HttpResponse())),
    path("forbidden/", forbidden),
    path("bug/", lambda request: 1 / 0),
    path("bad-sql/", lambda request: connection.cursor().execute("SELECT nothing FROM nowhere")),
    path("full/", full_disk),
    *urls.urlpatterns,
]
pytestmark = [pytest.mark.urls(__name__), pytest.mark.django_db]
HTMX = {"HX-Request": "true"}
ERRORS = [
    ("/missing/", 404, "not here"),
    ("/forbidden/", 403, "not allowed"),
    ("/bug/", 500, "fault of its own"),
    ("/bad-sql/", 500, "fault of its own"),
    ("/full/", 503, "disk is full"),
]


@pytest.fixture
def client():
    return Client(raise_request_exception=False, enforce_csrf_checks=True)


@pytest.mark.parametrize(("address", "status", "words"), ERRORS)
def test_an_error_is_a_page_under_the_policy(client, address, status, words):
    response = client.get(address)
    assert response.status_code == status
    assert words in response.text
    assert "<h1>" in response.text
    assert "default-src 'self'" in response["Content-Security-Policy"]


@pytest.mark.parametrize(("address", "status", "words"), ERRORS)
def test_htmx_gets_the_sentence_alone(client, address, status, words):
    response = client.get(address, headers=HTMX)
    assert (response.status_code, response["Content-Type"]) == (status, "text/plain; charset=utf-8")
    assert words in response.text


def test_a_stale_form_says_to_reload(client):
    response = client.post("/sign-in/", headers=HTMX)
    assert response.status_code == 403
    assert response.text.endswith("Reload and try again.")


def test_an_unknown_host_is_told_what_to_do(client):
    response = client.get("/sign-in/", headers={"Host": "elsewhere.example"})
    assert response.status_code == 400
    assert "--lan" in response.text


def test_signed_out_htmx_goes_to_sign_in_and_then_back_to_its_page(client):
    response = client.get("/private/", headers={**HTMX, "HX-Current-URL": "http://testserver/fight/7/"})
    assert (response.status_code, response["HX-Redirect"]) == (403, "/sign-in/?next=/fight/7/")


@pytest.mark.parametrize(
    ("pragma", "sentence"), [("max_page_count=2", host_errors.FULL), ("query_only=1", host_errors.READ_ONLY)]
)
def test_sqlites_own_errors_are_recognised(tmp_path, pragma, sentence):
    database = sqlite3.connect(tmp_path / "small")
    database.executescript(f"CREATE TABLE t (x); PRAGMA {pragma}")
    with pytest.raises(sqlite3.Error) as caught:
        database.execute("INSERT INTO t VALUES (zeroblob(100000))")
    database.close()
    assert host_errors.explain(caught.value) == sentence
