import pytest

from combat.encounter.events import Event, Span
from combat.encounter.log_markdown import log

EVENTS = [
    Event((Span("Round 1"),), divider=True),
    Event((Span("Sniper", True), Span(" aims"))),
    Event((Span("Round 2"),), divider=True),
    Event(
        (Span("Kessa", True), Span(" hits for 9")),
        (Span("Kessa", True), Span(" hits")),
        "d20: 15",
        ("2d8: 4 5",),
    ),
]


def test_the_gm_reads_every_line_and_die():
    assert log("Brawl", EVENTS, for_players=False) == (
        "# Brawl\n\n## Round 1\n\n- **Sniper** aims\n\n## Round 2\n\n"
        "- **Kessa** hits for 9\n  - d20: 15\n  - 2d8: 4 5\n"
    )


def test_players_read_only_their_own_wording():
    assert log("Brawl", EVENTS, for_players=True) == "# Brawl\n\n## Round 2\n\n- **Kessa** hits\n"


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("<img src=x> *R2* _D2_", r"\<img src=x\> \*R2\* \_D2\_"),
        ("![a](http://b) www.c.org", r"!\[a\](http\://b) www\.c.org"),
        ("one\n\n# two", r"one \# two"),
        ("1. First", r"1\. First"),
        ("--- `x` &amp; \\", r"\--- \`x\` \&amp; \\"),
    ],
)
def test_what_people_typed_stays_text(typed, written):
    assert log("Log", [Event((Span(typed),))], for_players=False) == f"# Log\n\n- {written}\n"
