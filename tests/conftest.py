import secrets

import pytest
from django.db import connection
from django.test import Client
from hypothesis import HealthCheck, settings

from catalog import stock
from tests.server import Server, database_url, needs_postgresql

settings.register_profile(
    "quick", derandomize=True, max_examples=50, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.register_profile("thorough", settings.get_profile("quick"), max_examples=2000)
settings.load_profile("quick")

PASSWORD = "a long walk to Anchorhead"
DATABASE_FIXTURES = {"db", "transactional_db", "django_db_setup"}
# A test module that imports one of these starts other processes.
PROCESS_STARTERS = {"Server", "subprocess"}
# A test module that imports one of these plays thousands of random commands.
RANDOM_PLAYERS = {"playthrough", "random_command"}
# These test what a page shows. What they store goes through code that is tested on both databases.
PAGE_TESTS = (
    "tests/browser/",
    "tests/combat/calculators/",
    "tests/combat/forms/",
    "tests/combat/views/",
    "tests/faults/test_routes.py",
)
# One evening in a browser, and the pages that store typed text and numbers at their limits.
PAGE_TESTS_ON_POSTGRESQL = (
    "tests/browser/test_evening.py",
    "tests/combat/views/test_actions.py::test_a_number_is_blank_negative_or_junk",
    "tests/combat/views/test_campaigns.py",
)


def pytest_addoption(parser):
    parser.addoption(
        "--database-only", action="store_true", help="keep only the tests that can differ between databases"
    )


# First, so that `-m pure` sees the marks.
@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in filter(is_pure, items):
        item.add_marker("pure")
    for item in filter(plays_at_random, items):
        item.add_marker("random_play")
    if config.getoption("database_only"):
        items[:] = filter(depends_on_the_database, items)


def uses_the_database(item):
    return bool(item.get_closest_marker("django_db") or DATABASE_FIXTURES & set(item.fixturenames))


def is_pure(item):
    starts_processes = "browser" in item.fixturenames or PROCESS_STARTERS & vars(item.module).keys()
    return not (starts_processes or uses_the_database(item))


def plays_at_random(item):
    return bool(RANDOM_PLAYERS & vars(item.module).keys())


def depends_on_the_database(item):
    if item.get_closest_marker("also_on_postgresql") or needs_postgresql.mark in item.iter_markers():
        return True
    is_left_out = item.nodeid.startswith(PAGE_TESTS) and not item.nodeid.startswith(PAGE_TESTS_ON_POSTGRESQL)
    return uses_the_database(item) and not is_left_out


@pytest.fixture
def gm(django_user_model):
    """A GM as first-run set-up makes one."""
    return django_user_model.objects.create_superuser("gm", password=PASSWORD)


@pytest.fixture
def gm_client(gm):
    client = Client()
    client.force_login(gm)
    return client


@pytest.fixture(scope="session")
def shared_server(django_db_setup):
    server = Server.on_test_database()
    yield server
    server.kill()


@pytest.fixture
def server(transactional_db, shared_server):
    """The real server on the test database, with the stock catalog. It has `url`, `stop`, `start`, `restart`
    and `kill`. On SQLite only actions sent to it reach its viewers: set up with the ORM, then open pages."""
    stock.add_missing()
    return shared_server if shared_server.running else shared_server.start()


@pytest.fixture
def install(tmp_path, django_db_setup, django_db_blocker):
    """`install(*serve_options, **environment)` is a new, empty installation, not yet started, on the kind of
    database that the suite is run on. Pass DATABASE_URL="" for SQLite, or another's to share it."""
    servers, databases = [], []

    def administer(statement):
        with django_db_blocker.unblock(), connection.cursor() as cursor:
            cursor.execute(statement)

    def install(*options, **environment):
        if connection.vendor == "postgresql" and "DATABASE_URL" not in environment:
            databases.append(f"test_swgm_{secrets.token_hex(6)}")
            administer(f"CREATE DATABASE {databases[-1]}")
            environment["DATABASE_URL"] = database_url(databases[-1])
        servers.append(Server(tmp_path / f"data-{len(servers)}", *options, **environment))
        return servers[-1]

    yield install
    for server in servers:
        server.kill()
    for name in databases:
        administer(f"DROP DATABASE {name} WITH (FORCE)")
