"""The stock catalog, read from the files in `data/`."""

import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from django.contrib.auth.models import Group, Permission
from django.db import transaction

from catalog.kinds import KINDS, Spec
from catalog.lookup import folded_names
from catalog.models import MODELS, Condition, HouseRuleSet, StockMark
from catalog.spec_forms import FORMS, GunForm, SpecForm
from catalog.stats.conditions import ConditionSpec
from catalog.stats.skills import fold_name
from catalog.store import save_all

EDITORS = "Catalog editors"
DEFAULT_RULES = "Standard rules"
FILES = ("weapons", "armour", "characters", "craft", "structures", "conditions", "powers")

Table = dict[str, Any]


@cache
def _tables() -> dict[tuple[str, str], Table]:
    """By kind and name."""
    texts = ((files("catalog") / "data" / f"{name}.toml").read_text(encoding="utf-8") for name in FILES)
    read = {kind: tomllib.loads(text) for kind, text in zip(KINDS, texts, strict=True)}
    return {(kind, name): {"name": name, **table} for kind in KINDS for name, table in read[kind].items()}


def names(kind: str) -> list[str]:
    return [name for each, name in _tables() if each == kind]


def other_names(kind: str, name: str) -> list[str]:
    return list(_tables()[kind, name].get("other_names", ()))


def spec(name: str) -> Any:
    """The stock entry with this name or other name. It needs no database, and so has no `source`.

    Of a condition and a power that share a name, it is the condition.
    """
    return _entry(*_by_name()[fold_name(name)])


def all_specs(kind: str) -> list[Any]:
    return [_entry(kind, name) for name in names(kind)]


def conditions(names: Sequence[str]) -> tuple[ConditionSpec, ...]:
    """These stock conditions as the GM last left them, even under another name or deleted."""
    rows = Condition.objects.in_bulk([fold_name(name) for name in names], field_name="folded_name")
    found = {name: rows.get(fold_name(name)) or _once_called(name) for name in names}
    return tuple(row.stored if row else spec(name) for name, row in found.items())


def _once_called(name: str) -> Any:
    """The latest revision of the condition that last had this name."""
    revisions = Condition.history.order_by("-history_id")
    named = revisions.filter(name__iexact=name).first()
    return named and revisions.filter(id=named.id)[0].instance


@cache
def _by_name() -> dict[str, tuple[str, str]]:
    return {
        fold_name(name): (kind, own_name)
        for kind, own_name in reversed(_tables())
        for name in (own_name, *other_names(kind, own_name))
    }


@cache
def _entry(kind: str, name: str) -> Spec:
    return _spec(kind, _tables()[kind, name])


def _spec(kind: str, table: Table) -> Spec:
    parts: dict[str, Any] = {}
    if kind == "craft":
        parts["guns"] = tuple(_read(GunForm, gun) for gun in table.get("guns", ()))
    if kind == "character":
        parts["weapons"] = tuple(_gear("weapon", each) for each in table.get("weapons", ()))
        parts["armour"] = tuple(_gear("armour", each) for each in table.get("armour", ()))
    figures = {name: value for name, value in table.items() if name not in (*parts, "other_names")}
    found: Spec = _read(FORMS[kind], figures, FORMS[kind].spec_type(name="", **parts) if parts else None)
    return found


def _gear(kind: str, carried: str | Table) -> Spec:
    """A stock name, or a table of what differs from the entry that it is `like`."""
    changes = {"like": carried} if isinstance(carried, str) else dict(carried)
    return _spec(kind, _tables()[kind, changes.pop("like")] | changes)


def _read(form_class: type[SpecForm[Any]], table: Table, base: Any = None) -> Any:
    form = form_class(table)
    if unknown := table.keys() - form.fields.keys() or form.errors:
        raise ValueError(f"The stock entry {table['name']!r} is wrong: {unknown!r}")
    return form.spec(base)


def add_missing() -> None:
    """Adds whatever has never been added. An entry that was edited, renamed or deleted is left as it is."""
    entries = {f"{kind}:{name}": (kind, name) for kind, name in _tables()}
    others = {"house rules": _add_default_rules, "editors": _add_editors, "editors of powers": _allow_powers}
    if not _unmarked([*entries, *others]):
        return
    with transaction.atomic():
        missing = _unmarked([*entries, *others])
        StockMark.objects.bulk_create([StockMark(key) for key in missing], ignore_conflicts=True)
        _add_entries([entries[key] for key in missing if key in entries])
        for key in others.keys() & missing:
            others[key]()


def _unmarked(keys: list[str]) -> list[str]:
    marked = set(StockMark.objects.values_list("key", flat=True))
    return [key for key in keys if key not in marked]


def _add_entries(wanted: list[tuple[str, str]]) -> None:
    taken = folded_names()
    free = [(kind, name) for kind, name in wanted if fold_name(name) not in taken[kind]]
    others = {key: other_names(*key) for key in free}
    save_all([_entry(*key) for key in free], None, others, "From the stock catalog")


def _add_default_rules() -> None:
    if not HouseRuleSet.objects.exists():
        HouseRuleSet.objects.create(name=DEFAULT_RULES, is_default=True)


def _add_editors() -> None:
    models = [*MODELS, HouseRuleSet._meta.model_name]
    allowed = Permission.objects.filter(content_type__app_label="catalog", content_type__model__in=models)
    Group.objects.get_or_create(name=EDITORS)[0].permissions.add(*allowed)


def _allow_powers() -> None:
    """Accounts that date from before there were powers may do with them what they may with conditions."""
    catalog = Permission.objects.filter(content_type__app_label="catalog")
    for allowed in catalog.filter(content_type__model="power"):
        like = catalog.get(codename=allowed.codename.replace("power", "condition"))
        allowed.group_set.add(*like.group_set.all())
        allowed.user_set.add(*like.user_set.all())
