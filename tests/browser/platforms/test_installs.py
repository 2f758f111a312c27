"""Each way of installing swgm, away from this checkout, gives one that sets up and plays an attack.

Only the wheel and the lowest versions see uncommitted changes.
"""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.tracker import Tracker, row
from tests.conftest import PASSWORD
from tests.postgresql import Cluster
from tests.server import ROOT, wait_for

UV = Path(sys.executable).with_name("uv")
# These would lead an installation back to the checkout.
TESTS_OWN = ("DATABASE_URL", "DJANGO_SETTINGS_MODULE", "PYTHONPATH")
ENVIRONMENT = {name: value for name, value in os.environ.items() if name not in TESTS_OWN}
# Long enough for scripts/run.py to install everything first.
START_SECONDS = 900
# A forecast gives way to every other process on the machine.
FORECAST_MS = 300_000


def run(folder, *command):
    subprocess.run(command, cwd=folder, env=ENVIRONMENT, check=True)


def with_pip(folder, source):
    run(folder, sys.executable, "-m", "venv", "venv")
    run(folder, "venv/bin/pip", "install", "--quiet", source)
    return ["venv/bin/swgm"]


def from_a_wheel(folder):
    run(folder, sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", ROOT)
    return with_pip(folder, next(folder.glob("swgm-*.whl")))


def from_git(folder):
    commit = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=ROOT, text=True).strip()
    return with_pip(folder, f"git+{ROOT.as_uri()}@{commit}")


def from_a_clone_on_python_3_14(folder):
    run(folder, "git", "clone", "--quiet", ROOT, "clone")
    return ["python3.14", "clone/scripts/run.py"]


@pytest.fixture(scope="module")
def lowest_versions(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lowest")
    install = [UV, "pip", "install", "--python=venv", "--refresh-package=swgm"]
    run(folder, UV, "venv", f"--python={sys.executable}", "venv")
    run(folder, *install, "--resolution=lowest-direct", "-r", ROOT / "pyproject.toml", "--extra=postgres")
    run(folder, *install, "--no-deps", ROOT)
    return [folder / "venv/bin/swgm"]


@contextmanager
def serving(folder, command, **environment):
    log = folder / "log"
    environment = {**ENVIRONMENT, "SWGM_DATA_DIR": str(folder / "data"), **environment}
    with log.open("w") as output:
        process = subprocess.Popen(
            [*command, "--port", "0"], cwd=folder, env=environment, stdout=output, stderr=output
        )

    def printed_link():
        assert process.poll() is None, log.read_text()
        return re.search(r"(http://\S+)(/setup/\S+)", log.read_text())

    try:
        origin, path = wait_for(printed_link, START_SECONDS).groups()
        yield SimpleNamespace(url=origin, setup_path=path, stops=0)
    finally:
        process.terminate()
        process.wait(30)
        print(log.read_text())
    assert "Traceback" not in log.read_text()


def set_up(page, path):
    page.goto(path)
    page.get_by_label("Name").fill("mara")
    page.locator("[name=password1]").fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    page.keyboard.press("Enter")


def attack(page):
    page.get_by_role("link", name="Docking bay ambush").click()
    tracker = Tracker(page)
    tracker.keys("1", "d", "20", "Enter", "20", "Enter")
    expect(row(page, "Stormtrooper 1")).to_contain_text("14 / 18")


def use_the_other_libraries(page):
    """The forecast has numpy in another process, and the admin has history and workbooks."""
    page.goto(f"{page.url}forecast/?fights=20")
    expect(page.locator("#forecast-progress")).to_contain_text("20 fights, seed", timeout=FORECAST_MS)
    for path in ("/catalog/", "/tools/", "/admin/catalog/weapon/1/history/", "/admin/catalog/weapon/"):
        assert page.goto(path).status == 200, path
    with page.expect_download() as download:
        page.get_by_role("link", name="Export XLSX").click()
    assert download.value.path().read_bytes().startswith(b"PK")


@pytest.fixture
def play(tmp_path, open_page):
    """The `console` fixture fails the test if a page asks for a file that was not installed."""

    def play(command, **environment):
        with serving(tmp_path, command, **environment) as server:
            page = open_page(server)
            set_up(page, server.setup_path)
            attack(page)
            use_the_other_libraries(page)
            page.close()

    return play


@pytest.mark.parametrize("installed", [from_a_wheel, from_git, from_a_clone_on_python_3_14])
def test_it_plays_when_installed(installed, tmp_path, play):
    play(installed(tmp_path))


def test_it_plays_on_the_lowest_versions(lowest_versions, play):
    play(lowest_versions)


def test_it_plays_on_the_lowest_versions_with_postgresql(lowest_versions, play):
    with Cluster() as cluster:
        play(lowest_versions, DATABASE_URL=cluster.url)


def test_the_lowest_versions_know_every_migration_that_the_locked_ones_store(lowest_versions, tmp_path):
    """Otherwise they would refuse a GM's data as coming from a newer release."""
    environment = {**ENVIRONMENT, "SWGM_DATA_DIR": str(tmp_path)}
    lowest, locked = (
        subprocess.check_output([*command, "showmigrations"], cwd=tmp_path, env=environment, text=True)
        for command in (lowest_versions, [UV.with_name("swgm")])
    )
    assert lowest == locked
