"""The players' log, and the party's last roll."""

from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from combat.encounter import storage
from combat.encounter.events import Span
from combat.encounter.visibility.public_log import PublicLine, for_players
from combat.models import Campaign
from combat.rules.shown_rolls import HIT, SUCCESS
from combat.services import history

ACTIONS_READ = 20
MOST_LINES = 30
MOST_LARGE_ROLLS = 6


def of_party(campaign: Campaign) -> list[PublicLine]:
    """Its rolls since it came back from a fight. The rest of its log is the GM's bookkeeping."""
    entries = history.recent(campaign.party, ACTIONS_READ, public=True) if campaign.party else []
    since = (storage.unpack_events(events) for position, events in entries if position > campaign.party_floor)
    return [line for events in since for line in for_players(events) if line.rolls]


def latest_about(lines: list[PublicLine], who: str, name: str) -> PublicLine | None:
    """A medic's roll is in a line that names only the patient."""
    named = Span(name, is_name=True)
    return next((it for it in lines if named in it.spans or any(roll.who == who for roll in it.rolls)), None)


@lru_cache(maxsize=4096)
def line_html(line: PublicLine) -> SafeString:
    return render_to_string("play/line.html", {"line": line})


def log_html(lines: list[PublicLine]) -> SafeString:
    return render_to_string("play/log.html", {"log": mark_safe("".join(map(line_html, lines[:MOST_LINES])))})


@lru_cache(maxsize=256)
def last_roll_html(line: PublicLine | None) -> SafeString:
    rolls = line.rolls if line else ()
    verdicts = [roll.verdict for roll in rolls if roll.verdict]
    context = {
        "line": line,
        "rolls": rolls[:MOST_LARGE_ROLLS],
        "more": rolls[MOST_LARGE_ROLLS:],
        "verdict": verdicts[0] if len(verdicts) == 1 else "",  # the line sums up several shots
        "has_succeeded": not {HIT, SUCCESS}.isdisjoint(verdicts),
    }
    return render_to_string("play/last_roll.html", context)
