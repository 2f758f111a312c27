#!/usr/bin/env python3
"""Check everything from a clone: lint, types and every test. With other arguments, run just pytest with them.

--quick runs lint and the pure tests, and --format applies the formatters.
"""

import os
import sys
import tempfile

from bootstrap import get_chromium, install, run

FORMATTERS = [
    ["ruff", "check", "--select=I", "--fix"],
    ["ruff", "format"],
    ["djlint", "templates", "--reformat", "--quiet", "--warn"],
    ["deno", "fmt", "--config", ".deno.json"],
]
LINT = [
    ["ruff", "check"],
    ["ruff", "format", "--check"],
    ["djlint", "templates", "--lint"],
    ["djlint", "templates", "--check"],
    ["deno", "fmt", "--check", "--config", ".deno.json"],
    ["lint-imports"],
]
CHECKS = [*LINT, ["mypy"], ["swgm", "makemigrations", "--check", "--dry-run"]]
IN_PARALLEL = ["pytest", "--numprocesses=auto", "--maxprocesses=4"]
EVERY_TEST = [*IN_PARALLEL, "--dist=loadfile"]
# Random play takes longer than all the other pure tests together.
PURE_TESTS = [*IN_PARALLEL, "--dist=worksteal", "--quiet", "-m", "pure and not random_play"]


def main() -> None:
    install("dev")
    arguments = sys.argv[1:]
    if arguments == ["--format"]:
        steps = FORMATTERS
    elif arguments[:1] == ["--quick"]:
        steps = [*LINT, [*PURE_TESTS, *arguments[1:]]]
    else:
        get_chromium()
        steps = [["pytest", *arguments]] if arguments else [*CHECKS, EVERY_TEST]
    with tempfile.TemporaryDirectory() as scratch:
        # Without bytecode on disk, each of pytest's processes would compile every module again.
        os.environ.update(SWGM_DATA_DIR=scratch, PYTHONDONTWRITEBYTECODE="")
        failed = [" ".join(step) for step in steps if not run(*step)]
    if failed:
        sys.exit(f"\nFailed: {'; '.join(failed)}")
    print("\nAll passed.")


if __name__ == "__main__":
    main()
