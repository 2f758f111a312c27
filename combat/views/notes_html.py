"""Notes in Markdown as HTML, with a button for each roll that they call for."""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

from combat.rules.written_rolls import WrittenDice, WrittenRoll, rolls_in

MOST_CELLS = 30_000  # past this, tables stay text
# The page has its own first two levels of heading.
_HEADINGS = {"h1": "h3", "h2": "h4", "h3": "h5"}
_UNREAD = "\0"  # stands for a link or code, in which nothing is rolled


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        """A link may only lead out of the app."""
        return url.lower().startswith(("http://", "https://"))


def _parser(text: str) -> MarkdownIt:
    parser = _Markdown("commonmark", {"html": False, "breaks": True}).enable("strikethrough")
    # Text from a PDF is often indented, which is not code, and "[Guard]: Halt" is not a reference.
    parser.disable(["image", "code", "reference"])
    return parser.enable("table") if _most_cells(text) <= MOST_CELLS else parser


def _most_cells(text: str) -> int:
    """Short rows are filled up to the widest, so a small text could otherwise ask for millions of cells."""
    blocks = (block.splitlines() for block in text.split("\n\n"))
    return sum(len(lines) * max((line.count("|") for line in lines), default=0) for lines in blocks)


class NotesHtml(NamedTuple):
    html: SafeString
    headings: tuple[str, ...]


@lru_cache(maxsize=16)
def rendered(text: str) -> NotesHtml:
    parser = _parser(text)
    tokens, headings = parser.parse(text), []
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.type in ("heading_open", "heading_close"):
            token.tag = _HEADINGS.get(token.tag, "h6")
        # The content security policy allows no style attribute, which is how a column is aligned.
        if style := token.attrs.pop("style", None):
            token.attrSet("class", str(style).replace("text-align:", "aligned-"))
        if before and before.type == "heading_open":
            headings.append("".join(child.content for child in token.children or ()))
        if token.children:
            token.children = list(_with_buttons(token.children))
    return NotesHtml(mark_safe(parser.renderer.render(tokens, parser.options, {})), tuple(headings))


def _words(tokens: list[Token]) -> Iterator[str]:
    """What each token adds to the paragraph's text. A roll may run across emphasis and lines."""
    in_link = False
    for token in tokens:
        in_link = token.type == "link_open" or (in_link and token.type != "link_close")
        if in_link or token.type == "code_inline":
            yield _UNREAD
        else:
            yield "\n" if token.type in ("softbreak", "hardbreak") else token.content


def _with_buttons(tokens: list[Token]) -> Iterator[Token]:
    """A button replaces its words where they begin. The tags among them stay, and so pair up."""
    words = list(_words(tokens))
    text = "".join(words)
    rolls, end, done = deque(rolls_in(text)), 0, 0
    for token, own in zip(tokens, words, strict=True):
        start, end = end, end + len(own)
        if token.type == "link_open":
            token.attrs |= {"target": "_blank", "rel": "noopener noreferrer"}
        if own in ("", _UNREAD) or (token.type != "text" and done <= start):
            yield token
            continue
        done = max(done, start)
        while rolls and rolls[0].start < end:
            roll = rolls.popleft()
            yield Token("text", "", 0, content=text[done : roll.start])
            yield Token("html_inline", "", 0, content=_button(roll, text[roll.start : roll.end]))
            done = roll.end
        yield Token("text", "", 0, content=text[done:end])


def _button(roll: WrittenRoll, words: str) -> str:
    if isinstance(roll, WrittenDice):
        does = format_html('data-do="do/roll/" data-wanted="{}" data-secret="on"', roll.dice)
    else:
        does = format_html('data-check="{}" data-difficulty="{}"', roll.skill, roll.difficulty)
    return format_html('<button type="button" class="written-roll" {}>{}</button>', does, words)
