"""What the commands that set a password share."""

import getpass
import sys

from django.forms import BaseForm

from swgm.host_errors import HostError


def ask_twice() -> tuple[str, str]:
    """From the keyboard, or from one line of piped input. Never an argument, which other users can see."""
    if sys.stdin.isatty():
        return getpass.getpass("New password: "), getpass.getpass("Again: ")
    password = sys.stdin.readline().rstrip("\r\n")
    if not password:
        raise HostError("No password was given. Run this in a terminal, or pipe the password in.")
    return password, password


def require_valid(form: BaseForm) -> None:
    if not form.is_valid():
        raise HostError(" ".join(str(message) for messages in form.errors.values() for message in messages))
