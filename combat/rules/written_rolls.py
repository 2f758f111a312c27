"""Finds the rolls that a text calls for: "6D", "security, Moderate" or "a Difficult search roll"."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from catalog.stats.die_codes import DieCode
from catalog.stats.enums import Difficulty
from catalog.stats.rolls import Roll
from catalog.stats.skills import ATTRIBUTE_OF, COMBINED_SKILLS, FORCE_SKILLS, Attribute, fold_name, skill_name
from catalog.stats.value import NotationError


class WrittenDice(NamedTuple):
    start: int
    end: int
    dice: DieCode | Roll


class WrittenCheck(NamedTuple):
    start: int
    end: int
    skill: str
    difficulty: Difficulty | int


WrittenRoll = WrittenDice | WrittenCheck

# "Blaster (2)" counts blasters, so a smaller number in brackets is no difficulty unless the text says so.
LEAST_BARE_DIFFICULTY = 5

_SKILL_OF = {
    **{name: skill_name(name) for name in (*ATTRIBUTE_OF, *COMBINED_SKILLS, *Attribute, *FORCE_SKILLS)},
    **{name: skill_name(name) for name in ("demolition", "melee", "repulsorlift ops", "space transport")},
    **dict.fromkeys(("climbing", "jumping"), "climbing/jumping"),
    **dict.fromkeys(("computer programming", "computer repair"), "computer programming/repair"),
    **dict.fromkeys(("hide/sneak", "stealth"), "sneak"),
    "pickpocket": "pick pocket",
}


def _spellings(skill: str) -> str:
    words = skill.replace(" ", r"\s+").replace("/", r"\s?/\s?")
    return words.replace("armour", "armou?r").replace("sabre", "sab(?:re|er)")


_SKILL = rf"(?:{'|'.join(map(_spellings, sorted(_SKILL_OF, key=len, reverse=True)))})\b"
_BAND = r"(?:(?:very[\s-])?(?:easy|difficult)|moderate|heroic)\b"
_NUMBER = r"[1-9]\d{0,2}\b(?![/%]|[.,]\d)"
_ROLL = r"(?:\s(?:skill\s|attribute\s)?(?:roll|check|test|total)s?\b)"
_DIFFICULTY = r"(?:difficulty(?:\s(?:number|level))?(?:\sof|\sis|:)?|diff\.?|dn|tn)\s"


def _exactly(name: str) -> str:
    """The number that may follow a band, as in "Moderate (13)"."""
    return rf"(?:\s\((?:{_DIFFICULTY})?(?P<{name}>{_NUMBER})\))?"


_BAND_FIRST = re.compile(
    rf"\b(?:(?P<band>{_BAND}){_exactly('exact')}(?:\sdifficulty)?|{_DIFFICULTY}(?P<number>{_NUMBER}))"
    rf"\s(?P<skill>{_SKILL})(?:(?:\sor\s|\sand\s|\s?/\s?)(?P<other>{_SKILL}))?"
    rf"(?P<roll>{_ROLL})?{_exactly('later')}",
    re.IGNORECASE,
)
_SKILL_FIRST = re.compile(
    rf"\b(?P<skill>{_SKILL})(?P<roll>{_ROLL})?"
    r"(?:\s?(?P<bracket>\()|[,:]\s|\s?[\u2013\u2014-]\s?|\s(?P<link>at|against|versus|vs\.?|of|with|is)\s|\s)"
    rf"(?:an?\s)?(?P<named>{_DIFFICULTY})?"
    rf"(?:(?P<band>{_BAND})(?!\s{_SKILL})(?:\sdifficulty)?(?:[,:]?\s(?P<exact>{_NUMBER})(?=\)))?{_exactly('later')}"
    rf"|(?P<number>{_NUMBER}))(?(bracket)(?P<closed>\))?)",
    re.IGNORECASE,
)
# After a sign, dice are a modifier. With no count, a capital D is the game's name or part of a droid's.
_DICE = re.compile(
    r"(?<![\w+\u2212\u2013-])(?:(?P<roll>(?:\d{1,3}[dD]|d)\d{1,3}(?:[+-]\d{1,3})?)|\d{1,2}[dD](?:\s?\+\s?[12]|\+\d)?)(?!\w)",
    re.ASCII,
)
_ENDS_A_PHRASE = re.compile(r"\s?(?:[^\w\s]|$)")


def _check(match: re.Match[str], start: int, end: int, skill: str = "skill") -> Iterator[WrittenCheck]:
    # Letters of other alphabets can match when case is ignored, and then name nothing.
    name = _SKILL_OF.get(re.sub(r" ?/ ?", "/", fold_name(match[skill])))
    number = match["number"] or match["exact"] or match["later"]
    band = "-".join((match["band"] or "").lower().split())
    if name and (number or band in tuple(Difficulty)):
        yield WrittenCheck(start, end, name, int(number) if number else Difficulty(band))


def _band_first(text: str) -> Iterator[WrittenCheck]:
    """A capital letter or a word like "roll" tells a check from prose, such as "an easy con"."""
    for match in _BAND_FIRST.finditer(text):
        if not (match["roll"] or match["number"] or match["band"][0].isupper()):
            continue
        yield from _check(match, match.start(), match.end("skill") if match["other"] else match.end())
        if match["other"]:
            yield from _check(match, match.start("other"), match.end(), "other")


def _is_meant(match: re.Match[str]) -> bool:
    if match["named"]:
        return True
    if match["number"]:
        is_bare = match["closed"] and int(match["number"]) >= LEAST_BARE_DIFFICULTY
        return bool(is_bare or (match["roll"] and (match["link"] or match["closed"])))
    is_set_apart = match.string[match.end("skill")] in ",:" and _ENDS_A_PHRASE.match(
        match.string, match.end()
    )
    return bool(match["band"][0].isupper() or match["roll"] or match["closed"] or is_set_apart)


def _skill_first(text: str) -> Iterator[WrittenCheck]:
    for match in filter(_is_meant, _SKILL_FIRST.finditer(text)):
        yield from _check(match, *match.span())


def _dice(text: str) -> Iterator[WrittenDice]:
    for match in _DICE.finditer(text):
        with suppress(NotationError):
            if dice := (Roll if match["roll"] else DieCode).parse(match[0]):
                yield WrittenDice(*match.span(), dice)


def rolls_in(text: str) -> list[WrittenRoll]:
    """In the order of the text. Of two that overlap, the one that begins first counts."""
    found: list[WrittenRoll] = [*_band_first(text), *_skill_first(text), *_dice(text)]
    kept: list[WrittenRoll] = []
    for roll in sorted(found, key=lambda roll: roll.start):
        if not kept or kept[-1].end <= roll.start:
            kept.append(roll)
    return kept
