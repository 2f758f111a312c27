"""The calculators' fields. All are optional unless they say otherwise, and all are bounded."""

import copy
from collections.abc import Callable, Iterable
from html import escape
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString

from catalog import lookup
from catalog.fields import DieCodeField, NotationField, NumberField, RollField, WholeNumberField, WordField
from catalog.kinds import Spec
from catalog.stats.gear import WeaponSpec
from catalog.stats.rolls import Roll
from catalog.stats.value import Choice, NotationError, quoted

# Of dice x sides x shots, which is what the work of exact odds grows with.
MOST_FACES = 1000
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


class LongSelect(forms.Select):
    """Django renders a template for each option, which is too slow for a catalog of thousands."""

    def __init__(self, names: Iterable[str], blank: str) -> None:
        super().__init__()
        self.menu = f'<option value="">{escape(blank)}</option>' + "".join(
            f'<option value="{name}">{name}</option>' for name in map(escape, names)
        )

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        start = f'<option value="{escape(value or "")}"'
        options = SafeString(self.menu.replace(start, f"{start} selected", 1))
        return format_html(
            '<select name="{}"{}>{}</select>', name, flatatt(self.attrs | (attrs or {})), options
        )


class EntryField(NotationField):
    """An entry by any of its names. The form says what is on offer and how a name is found."""

    find: Callable[[str], Spec | None]

    def __init__(self, label: str, example: str, *, required: bool = False) -> None:
        self.example = example
        super().__init__(**_options(label, example if required else None))
        self.own_name: str | None = None

    def parse(self, text: str) -> Spec:
        found = self.find(text)
        if found is None:
            raise NotationError(f"There is no {quoted(text)} to choose. Name one like {self.example}.")
        self.own_name = found.name
        return found

    def bound_data(self, data: Any, initial: Any) -> Any:
        """So that the menu shows what another name stood for."""
        return self.own_name or data


class WeaponField(EntryField):
    def __init__(self, label: str, *, required: bool = False) -> None:
        super().__init__(label, "Blaster Rifle", required=required)
        self.find = lambda name: lookup.named("weapon", name)

    def validate(self, value: WeaponSpec | None) -> None:
        super().validate(value)
        if value is None:
            return
        rolls = (*value.damage, *value.structural, *map(Roll.of_code, value.code))
        if value.rate_of_fire * max((max(r.highest, r.dice.highest) for r in rolls), default=0) > MOST_FACES:
            limit = f"Dice × sides × shots may come to {MOST_FACES:,} at most."
            raise ValidationError(f"{value.name} has too many dice to work out here. {limit}")


def offer_weapons(fields: Iterable[forms.Field], blank: str) -> None:
    """The catalog's weapons are open to all, since players must know what they carry."""
    menu = LongSelect((name for _, name in lookup.entries("weapon")), blank)
    for field in fields:
        field.widget = copy.deepcopy(menu)
