#!/usr/bin/env python3
"""Make requirements.lock agree with requirements.txt and pyproject.toml, changing as little as it can."""

import argparse
import itertools
import sys

from bootstrap import LOCK, make_venv, pip_install, run

PYTHONS = ("3.11", "3.12", "3.13", "3.14")
PLATFORMS = (
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
)
COMPILE = [
    *("pip", "compile", "pyproject.toml", "--quiet", "--all-extras", "--universal", "--no-annotate"),
    f"--python-version={PYTHONS[0]}",
    f"--output-file={LOCK}",
    "--custom-compile-command=python3 scripts/lock.py",
    # uv would otherwise remember the dependencies until pyproject.toml itself changes.
    "--refresh-package=swgm",
]
TRY_WITHOUT_COMPILER = [
    *("pip", "install", "--quiet", "--dry-run", "--reinstall", "--only-binary=:all:"),
    *("--requirements=requirements.txt", "psycopg[binary]", f"--constraints={LOCK}"),
]


def has_wheels(python: str, platform: str) -> bool:
    return run("uv", *TRY_WITHOUT_COMPILER, f"--python-version={python}", f"--python-platform={platform}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--upgrade", action="store_true", help="take the newest version of every package")
    parser.add_argument("packages", nargs="*", help="take the newest version of only these")
    options = parser.parse_args()
    upgrades = (
        ["--upgrade"] if options.upgrade else [f"--upgrade-package={name}" for name in options.packages]
    )
    # Only uv, because the whole project cannot be installed while it disagrees with the lock.
    make_venv()
    pip_install("uv")
    if not run("uv", *COMPILE, *upgrades):
        sys.exit(f"\nCould not make {LOCK}.")
    lacking = [" on ".join(pair) for pair in itertools.product(PYTHONS, PLATFORMS) if not has_wheels(*pair)]
    if lacking:
        sys.exit(f"\nA locked package would need a compiler with Python {', '.join(lacking)}.")
    print(f"\n{LOCK} is up to date.")


if __name__ == "__main__":
    main()
