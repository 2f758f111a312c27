"""HTTPS behind nginx, with the very configuration that the manual gives."""

import configparser
import contextlib
import re
import shutil
import socket
import ssl
import subprocess
import textwrap
from http.client import HTTPConnection, HTTPSConnection
from urllib.parse import urlencode

import pytest

from tests.combat.live.board_server import BOARD
from tests.conftest import PASSWORD
from tests.server import ROOT, free_port, next_event, wait_for

needs_nginx = pytest.mark.skipif(not shutil.which("nginx"), reason="nginx is not on PATH.")


def example(language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.DOTALL)[1]


def configuration(folder, port, plain_port, upstream):
    site = example("nginx")
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}").replace("http://127.0.0.1:8000", upstream)
    site = site.replace("listen 80;", f"listen 127.0.0.1:{plain_port};")
    site = site.replace("/etc/letsencrypt/live/swgm.example.org", str(folder))
    kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    paths = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    return f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {paths} {site} }}"


def is_listening(port):
    with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True


@pytest.fixture
def plain_port():
    return free_port()


@pytest.fixture
def hosted(install, tmp_path, plain_port):
    port = free_port()
    server = install(SWGM_PUBLIC_URL=f"https://127.0.0.1:{port}", **BOARD).start()
    certify = (
        "openssl req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=swgm"
    )
    subprocess.run([*certify.split(), "-addext", "subjectAltName=IP:127.0.0.1"], cwd=tmp_path, check=True)
    (tmp_path / "nginx.conf").write_text(configuration(tmp_path, port, plain_port, server.url))
    trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")

    def request(path, method="GET", body=None, headers=None):
        https = HTTPSConnection("127.0.0.1", port, context=trust, timeout=8)
        https.request(method, path, body, headers or {})
        return https.getresponse()

    with subprocess.Popen(["nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        try:
            wait_for(lambda: is_listening(port))
            yield server, request
        finally:
            nginx.terminate()


@needs_nginx
def test_setting_up_and_watching_over_https(hosted):
    server, request = hosted
    origin, link = re.search(r"(https://[^/]+)(/setup/\S+)", server.output).groups()
    assert server.request(link).headers["Location"] == origin + link

    page = request(link)
    assert "max-age" in page.headers["Strict-Transport-Security"]
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.read().decode())[1]
    form = {"csrfmiddlewaretoken": token, "username": "mara", "password1": PASSWORD, "password2": PASSWORD}
    headers = {
        "Cookie": page.headers["Set-Cookie"].split(";")[0],
        "Origin": origin,
        "Content-Type": "application/x-www-form-urlencoded",
    }
    done = request(link, "POST", urlencode(form), headers)
    assert done.status == 302
    assert all("Secure" in cookie for cookie in done.headers.get_all("Set-Cookie"))

    stream = request("/board/stream/")
    assert next_event(stream) == ("message", "blank")
    assert request("/board/write/", "POST", b"unbuffered").status == 200
    assert next_event(stream) == ("message", "unbuffered")


@needs_nginx
def test_plain_http_is_sent_to_https(hosted, plain_port):
    with contextlib.closing(HTTPConnection("127.0.0.1", plain_port, timeout=8)) as http:
        http.request("GET", "/tools/?a=1")
        reply = http.getresponse()
    assert (reply.status, reply.headers["Location"]) == (301, "https://swgm.example.org/tools/?a=1")


def test_the_service_waits_for_postgresql_and_is_not_given_up_on():
    unit = configparser.ConfigParser()
    unit.read_string(textwrap.dedent(example("ini")))
    assert "postgresql.service" in unit["Unit"]["After"].split()
    # systemd gives up on a service that starts five times in ten seconds.
    assert int(unit["Service"]["RestartSec"]) > 10 / 5
