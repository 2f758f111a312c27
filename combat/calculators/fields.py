"""The calculators' fields. All are optional unless they say otherwise, and all are bounded."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from catalog.fields import DieCodeField, NotationField, NumberField, RollField, WholeNumberField, WordField
from catalog.stats.value import Choice

MOST_ROLLED = 200  # the highest total of a damage roll in another game
MOST_METRES = 1_000_000
MOST_TOTAL = 1000  # of a roll, or its difficulty


class Mode(Choice):
    SEMI = "semi"
    AUTO = "auto"

    @property
    def label(self) -> str:
        return "Automatic" if self is Mode.AUTO else "Single"


def _options(label: str, example: object) -> dict[str, Any]:
    """A field is required when it has an example to ask for."""
    needed = {"required": f"Fill this in, like {example}."}
    return {"label": label, "required": example is not None, "error_messages": needed}


def whole(label: str, least: int, most: int, *, required: int | None = None) -> forms.Field:
    return WholeNumberField(least, most, **_options(label, required))


def number(label: str, least: float, most: float, *, required: int | None = None) -> forms.Field:
    return NumberField(least, most, **_options(label, required))


def die_code(label: str, *, required: str | None = None) -> forms.Field:
    return DieCodeField(**_options(label, required))


def choice(
    label: str, words: type[Choice], *, blank: str | None = None, required: bool = False
) -> forms.Field:
    """With no `blank`, the first word should be the one that has no effect."""
    return WordField(words, blank=blank, **_options(label, next(iter(words)) if required else None))


class Notation(NotationField):
    def __init__(self, label: str, read: Callable[[str], Any], *, required: str | None = None) -> None:
        self.read = read
        super().__init__(**_options(label, required))

    def parse(self, text: str) -> Any:
        return self.read(text)


def small_roll(label: str) -> forms.Field:
    return RollField(most=MOST_ROLLED, **_options(label, None))


class Tick(forms.CheckboxInput):
    """Django's own box counts any text at all, even 0, as ticked."""

    WORDS = {"1": True, "on": True, "true": True, "": False, "0": False, "off": False, "false": False}

    def __init__(self) -> None:
        super().__init__({"value": "1"}, check_test=lambda value: value is True)

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        return self.WORDS.get(data.get(name, "").lower())


class TickField(forms.BooleanField):
    widget = Tick

    def __init__(self, label: str) -> None:
        super().__init__(label=label, required=False)

    def to_python(self, value: Any) -> bool:
        if value is None:
            raise ValidationError("Write 1 for yes, or leave this out.", "invalid")
        return bool(value)
