"""Names as people type them: in any case or spelling, singular or plural, with or without the hyphen."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from catalog.kinds import LONGEST_NAME
from catalog.stats.skills import fold_name
from catalog.stats.value import NotationError, quoted

MOST_OTHER_NAMES = 50
NO_FIT = 4  # the first figure of a `closeness` in which none of the tests holds

_PLURALS = (
    (r"(?<=ni)ves$", "fe"),
    (r"(?<=\w\w\w)ies$", "y"),
    (r"(?<=ss|ch|sh)es$", ""),
    (r"(?<=\w[^s])s$", ""),
)
_SINGULARS = [(re.compile(ending), singular) for ending, singular in _PLURALS]
_ADVANCED = re.compile(r"^\((?:a|adv|advanced)\) ?| ?\((?:a|adv|advanced)\)(?= ?:|$)", re.I)
_ACCENTS = re.compile("[\u0300-\u036f]")
_UNSTORABLE = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")  # in a database or a workbook


def tidy(name: str) -> str:
    """As it is stored, so that a name from a Mac, a PDF or a sheet is the same as one that was typed."""
    words = (_UNSTORABLE.sub("", word) for word in name.split())
    return unicodedata.normalize("NFC", " ".join(filter(None, words)))


def advanced_first(skill: str) -> str:
    """An advanced skill's mark is written on either side of its name. Its key is like `(a) medicine`."""
    name, marks = _ADVANCED.subn("", skill.strip())
    return f"(a) {name}" if marks and name else skill


def other_names(typed: Iterable[str]) -> list[str]:
    """Tidy, and each once."""
    others = list(dict.fromkeys(filter(None, map(tidy, typed))))
    if long := next((name for name in others if len(name) > LONGEST_NAME), None):
        raise NotationError(f"{quoted(long)} is too long. A name has at most {LONGEST_NAME} characters.")
    if len(others) > MOST_OTHER_NAMES:
        raise NotationError(f"That is {len(others)} other names. The most is {MOST_OTHER_NAMES}.")
    return others


def _singular(word: str) -> str:
    if word.endswith("s"):
        for ending, singular in _SINGULARS:
            word, found = ending.subn(singular, word)
            if found:
                break
    return word


def words(text: str) -> list[str]:
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", fold_name(text)))
    return [_singular(word) for word in re.findall(r"[^\W_]+", plain)]


def search_text(names: Iterable[str]) -> str:
    """A line for each name: its words, then the same run together, so that `xwing` finds the X-wing."""
    return "\n".join(f"{' '.join(each)}|{''.join(each)}" for each in map(words, names))


def closeness(asked: Sequence[str], text: str) -> tuple[int, int, int]:
    """How well the words fit an entry's `search_text`. Lower is better, and a name beats another name."""
    return min(_fit(asked, line, is_other_name=n > 0) for n, line in enumerate(text.split("\n")))


def _fit(asked: Sequence[str], line: str, *, is_other_name: bool) -> tuple[int, int, int]:
    spaced, _, joined = line.partition("|")
    tests = (
        joined == "".join(asked),
        spaced.startswith(" ".join(asked)),
        all(f" {word}" in f" {spaced}" for word in asked),
        joined.startswith("".join(asked)),
        True,
    )
    return tests.index(True), is_other_name, len(joined)


def first_few(names: Sequence[str], most: int = 5) -> str:
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def repeated(names: Iterable[str]) -> str | None:
    """The first name that comes twice."""
    seen = set()
    for name in names:
        if fold_name(name) in seen:
            return name
        seen.add(fold_name(name))
    return None
