"""The `swgm` command. Alone it serves; anything else is a management command."""

import io
import os
import sys

from django.core.management import execute_from_command_line

from swgm import __version__
from swgm.host_errors import HostError, explain
from swgm.serving.serve import serve


def manage(argv: list[str]) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "swgm.settings")
    # On Windows, output to a file or pipe is in a code page that lacks "→" and many names' letters.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        match argv[1:]:
            case ["--version" | "version"]:
                print(f"swgm {__version__}")
            # Not a management command, because its options decide some of the settings.
            case ["serve", *options]:
                serve(options)
            case _:
                execute_from_command_line(argv)
    except KeyboardInterrupt:
        sys.exit(130)
    except HostError as error:
        sys.exit(str(error))
    except Exception as error:
        if not (sentence := explain(error)):
            raise
        sys.exit(f"{sentence} ({str(error).splitlines()[0]})")


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments != ["--version"]):
        arguments.insert(0, "serve")
    manage(["swgm", *arguments])
