"""A single value of the house rules: how it is typed and how it is shown."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django import forms
from msgspec import Struct, inspect

from catalog.fields import DieCodeField, RollField, WholeNumberField, WordField
from catalog.stats.die_codes import DieCode
from catalog.stats.rolls import Roll
from catalog.stats.value import Choice

Path = tuple[Any, ...]

BLANK = "–"
LARGEST = 1_000_000
MOST_ROLLED = 200  # the highest total of a roll, which fists then multiply by Strength


@dataclass(frozen=True)
class Note:
    """A type, and what its annotations say of it."""

    type: inspect.Type
    title: str
    help: str
    extra: dict[str, Any]
    optional: bool

    @classmethod
    def of(cls, info: inspect.Type, title: str = "") -> "Note":
        schema: dict[str, Any] = {}
        extra: dict[str, Any] = {}
        optional = False
        while isinstance(info, inspect.Metadata | inspect.UnionType):
            if isinstance(info, inspect.Metadata):
                schema, extra, info = (
                    (info.extra_json_schema or {}) | schema,
                    (info.extra or {}) | extra,
                    info.type,
                )
            else:
                optional, info = True, next(t for t in info.types if not isinstance(t, inspect.NoneType))
        return cls(info, schema.get("title", title), schema.get("description", ""), extra, optional)

    @property
    def is_cell(self) -> bool:
        if isinstance(self.type, inspect.StructType):
            return self.type.cls in (DieCode, Roll)
        return not isinstance(self.type, inspect.DictType | inspect.VarTupleType)

    def parts(self, value: Any) -> Iterator[tuple[Any, "Note"]]:
        """The key and note of each thing directly inside `value`."""
        match self.type:
            case inspect.StructType(fields=fields):
                yield from ((field.name, Note.of(field.type, label(field.name))) for field in fields)
            case inspect.DictType(value_type=inner):
                yield from ((key, Note.of(inner).titled(label(key))) for key in value)
            case inspect.VarTupleType(item_type=inner):
                yield from ((n, Note.of(inner).titled(label(n + 1))) for n in range(len(value)))

    def titled(self, title: str) -> "Note":
        return Note(self.type, title, self.help, self.extra, self.optional)

    def field(self, *, signed: bool) -> forms.Field:
        """`signed` says whether a die code may be a penalty."""
        options: dict[str, Any] = {"required": not self.optional}
        match self.type:
            case inspect.BoolType():
                return forms.BooleanField(required=False)
            case inspect.IntType(ge=least, le=most):
                return WholeNumberField(
                    -LARGEST if least is None else least, LARGEST if most is None else most, **options
                )
            case inspect.EnumType(cls=words) if issubclass(words, Choice):
                return WordField(words, blank=BLANK if self.optional else None, **options)
            case inspect.StructType(cls=cls) if cls is DieCode:
                return DieCodeField(signed=signed, **options)
            case inspect.StructType(cls=cls) if cls is Roll:
                return RollField(most=MOST_ROLLED, **options)
        raise TypeError(f"House rules cannot hold a {self.type}.")


def label(key: Any) -> str:
    if isinstance(key, Choice):
        return key.label
    text = str(key).replace("_", " ")
    return text[:1].upper() + text[1:]


def show(value: Any) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, Choice):
        return value.label
    return BLANK if value is None else str(value)


def value_at(value: Any, path: Path) -> Any:
    for key in path:
        value = getattr(value, key) if isinstance(value, Struct) else value[key]
    return value


def cells_in(note: Note, value: Any, path: Path = ()) -> Iterator[tuple[Path, Note]]:
    """Every cell inside `value`, however deep, each under its innermost title."""
    if note.is_cell:
        yield path, note
        return
    for key, part in note.parts(value):
        yield from cells_in(part, value_at(value, (key,)), (*path, key))
