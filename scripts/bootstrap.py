"""Makes .venv and installs the project into it. Standard library only, since nothing else is there yet."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LOCK = "requirements.lock"
OLDEST_PYTHON = (3, 11)
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")


def install(extra: str = "") -> None:
    """Does nothing, and so needs no network, unless the dependencies have changed since it last ran."""
    make_venv()
    stamp = VENV / f"installed-{extra or 'base'}"
    if stamp.exists() and stamp.read_text() == _fingerprint():
        return
    print("Installing what swgm needs. This takes a minute, and happens once ...", flush=True)
    # The extras share packages, so this undoes what was installed from another commit's lock.
    for earlier in VENV.glob("installed-*"):
        if earlier.read_text() != _fingerprint():
            earlier.unlink()
    pip_install("--editable", f".[{extra}]" if extra else ".")
    stamp.write_text(_fingerprint())


def make_venv() -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"swgm needs Python 3.11 or newer, and this is {sys.version.split()[0]}. See python.org.")
    if not _works("import pip"):
        print("Making .venv ...", flush=True)
        if subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)]):
            sys.exit("Could not make .venv. On Debian or Ubuntu, run: sudo apt install python3-venv")


def pip_install(*arguments: str) -> None:
    """Installs into .venv, at the locked versions."""
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--constraint", LOCK, *arguments], cwd=ROOT):
        sys.exit("The installation failed. It needs the internet: check the connection and try again.")


def run(tool: str, *arguments: str) -> bool:
    """Runs one of .venv's commands in the clone, and tells whether it succeeded."""
    print(f"\n== {tool}", *arguments, flush=True)
    return subprocess.call([str(PYTHON.parent / tool), *arguments], cwd=ROOT) == 0


def _works(code: str) -> bool:
    """A .venv stops working when the Python that made it is removed or upgraded."""
    return PYTHON.exists() and subprocess.run([str(PYTHON), "-c", code], capture_output=True).returncode == 0


def _fingerprint() -> str:
    # The installation points at this folder, so moving the folder counts as a change.
    listed = b"".join((ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml", LOCK))
    return hashlib.sha256(bytes(ROOT) + listed).hexdigest()


def get_chromium() -> None:
    if any(map(shutil.which, CHROMIUM_NAMES)):
        return
    if sys.platform == "linux" and os.geteuid() == 0 and _install_debians_chromium():
        return
    if subprocess.call([str(PYTHON), "-m", "playwright", "install", "chromium"]):
        sys.exit("The browser tests need Chromium. Install it, put it on PATH and try again.")


def _install_debians_chromium() -> bool:
    # Not Ubuntu's, whose package is only a pointer to a snap.
    if not shutil.which("apt-get") or shutil.which("snap"):
        return False
    os.environ["DEBIAN_FRONTEND"] = "noninteractive"
    subprocess.call(["apt-get", "update", "-qq"])
    return subprocess.call(["apt-get", "install", "-qq", "--no-install-recommends", "chromium"]) == 0
