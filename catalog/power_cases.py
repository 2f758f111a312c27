"""The field for one Force skill's difficulties: a case a line, like `when calm: Easy`."""

import re
import unicodedata
from collections.abc import Iterable

from django import forms

from catalog import names
from catalog.fields import NotationField
from catalog.kinds import LONGEST_NAME
from catalog.stats.enums import Difficulty
from catalog.stats.powers import PowerCase
from catalog.stats.skills import ATTRIBUTE_OF, FORCE_SKILLS, Attribute, skill_name
from catalog.stats.value import NotationError, quoted

MOST_CASES = 30

_DIFFICULTIES = {each.label.lower(): each for each in Difficulty}
_RESISTING = {*ATTRIBUTE_OF, *FORCE_SKILLS, *(each.value for each in Attribute)}


class CasesField(NotationField):
    """A semicolon also ends a case, since a spreadsheet's cell is easier to keep on one line."""

    longest = 5000
    widget = forms.Textarea(attrs={"rows": 3})

    def parse(self, text: str) -> tuple[PowerCase, ...] | None:
        cases = tuple(map(_case, filter(None, map(names.tidy, re.split(r"[\n\r;]", text)))))
        if len(cases) > MOST_CASES:
            raise NotationError(f"That is {len(cases)} cases. The most is {MOST_CASES}.")
        if len(cases) > 1 and (bare := next((case for case in cases if not case.label), None)):
            raise NotationError(f"Say when each case applies, like when calm: {bare}.")
        if twice := names.repeated(case.label for case in cases):
            raise NotationError(f"The case {quoted(twice)} is listed twice. Keep one.")
        return cases or None

    def show(self, value: Iterable[PowerCase]) -> str:
        return "\n".join(map(str, value))


def _case(line: str) -> PowerCase:
    label, _, needs = (part.strip() for part in line.removesuffix(".").rpartition(":"))
    if len(label) > LONGEST_NAME:
        raise NotationError(f"{quoted(label)} is too long. The most is {LONGEST_NAME} characters.")
    if not needs:
        raise NotationError(f"{quoted(line)} has no difficulty. Write it like when calm: Easy.")
    needs = unicodedata.normalize("NFKC", needs)
    first, *added = (part.strip() for part in re.split(r"\+| plus ", needs, maxsplit=1))
    difficulty = _DIFFICULTIES.get(first.lower().replace("-", " "))
    if added and not difficulty:
        raise NotationError(f"{quoted(first)} is not a difficulty. Write it like Moderate + control.")
    resisting = added if difficulty else [first]
    return PowerCase(label, difficulty, _skills(resisting[0]) if resisting else ())


def _skills(text: str) -> tuple[str, ...]:
    typed = re.split(" or ", text, flags=re.I)
    if unknown := [each for each in typed if skill_name(each) not in _RESISTING]:
        raise NotationError(
            f"{quoted(unknown[0])} is neither a difficulty, from Very Easy to Heroic, "
            "nor a skill or attribute to resist with, like control or perception."
        )
    return tuple(dict.fromkeys(map(skill_name, typed)))
