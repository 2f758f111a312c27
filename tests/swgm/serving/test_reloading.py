import contextlib
import re
import shutil

import pytest

from tests.combat.live.board_server import BOARD, watch, write
from tests.server import ROOT, Server, needs_posix, next_event, sqlite_only, wait_for

pytestmark = [sqlite_only, needs_posix]


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A copy of the source, since these tests edit it."""
    copy = tmp_path_factory.mktemp("checkout")
    for folder in ("swgm", "combat", "catalog", "templates", "static"):
        shutil.copytree(ROOT / folder, copy / folder)
    (copy / "tests").symlink_to(ROOT / "tests")
    return copy


@pytest.fixture(scope="module")
def server(checkout):
    with Server(
        checkout / "data", "--reload", PYTHONPATH=str(checkout), PYTHONSAFEPATH="1", **BOARD
    ) as server:
        yield server


def live_stream(server):
    """None if it reached a process that is stopping, which still answers but holds no stream open."""
    with contextlib.suppress(ConnectionError):
        stream = watch(server)
        return stream if next_event(stream) else None
    return None


def rewrite(path, old, new):
    """In one move, since the reloader could take an emptied file and a written one for two edits."""
    draft = path.with_name(".draft")
    draft.write_text(path.read_text().replace(old, new, 1))
    draft.replace(path)


def edit(server, path, old, new):
    """Returns once the process that read the old text has begun to stop, which ends its streams."""
    stream = wait_for(lambda: live_stream(server))
    rewrite(path, old, new)
    assert next_event(stream) is None


def text(server, path):
    """Empty if the request reached the old process as it stopped."""
    with contextlib.suppress(ConnectionError):
        return server.request(path).read().decode()
    return ""


def test_an_edited_template_is_served(server, checkout):
    assert "Nearly there" in text(server, "/sign-in/")
    edit(server, checkout / "templates/registration/login.html", "Nearly there", "Almost there")
    assert wait_for(lambda: "Almost there" in text(server, "/sign-in/"))


def test_an_edited_static_file_is_served_at_a_new_address(server, checkout):
    def addresses():
        return set(re.findall(r'"(/static/\w+/css/theme.css)"', text(server, "/sign-in/")))

    before = wait_for(addresses)
    edit(server, checkout / "static/css/theme.css", "", "/* edited */")
    (address,) = wait_for(lambda: addresses() - before)
    assert text(server, address).startswith("/* edited */")


def test_broken_code_is_reported_and_mending_it_brings_back_pages_and_streams(server, checkout):
    view = checkout / "swgm/views/health.py"
    edit(server, view, '"ok"', '"fine" fine')
    wait_for(lambda: "SyntaxError" in server.output)
    rewrite(view, '"fine" fine', '"fine"')
    assert text(server, "/healthz") == "fine"
    stream = watch(server)
    assert next_event(stream)
    write(server, "live")
    assert next_event(stream) == ("message", "live")


def test_an_edit_made_while_the_old_process_stops_is_not_missed(server, checkout):
    page = checkout / "templates/registration/login.html"
    reloads = server.output.count("login.html'. Reloading")
    edit(server, page, "", "first edit")
    rewrite(page, "first edit", "second edit")
    assert wait_for(lambda: server.output.count("login.html'. Reloading") >= reloads + 2)


def test_reloading_with_several_workers_is_refused(server):
    assert "not allowed with" in server.command("--reload", "--workers", 2).stderr
