"""A spreadsheet's rows as checked entries. An entry takes a row for each gun or piece of gear."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from catalog.fields import NumberField
from catalog.kinds import GEAR, MOST_PARTS
from catalog.spec_forms import FORMS
from catalog.statblocks.characters import equipment_in
from catalog.statblocks.delimited import Row, Spreadsheet
from catalog.statblocks.drafts import Draft, Flag, Notes, Unreadable
from catalog.statblocks.normalise import one_form
from catalog.stats.characters import CharacterSpec
from catalog.stats.skills import fold_name
from catalog.stats.value import NotationError, quoted
from catalog.transfer import cells
from catalog.transfer.catalog_snapshot import CatalogSnapshot
from catalog.transfer.columns import (
    EQUIPMENT,
    OTHER_NAMES,
    Column,
    column_for,
    is_tactics_skill,
    likeliest_kinds,
    skill_column,
)
from catalog.transfer.known_powers import with_known_powers
from catalog.transfer.matching import matched
from catalog.transfer.merging import Texts, merged
from catalog.transfer.plan import ImportRow, Plan
from catalog.transfer.validation import GROUPS, Checker, FormClass, Group, assembled, labelled, parts_of


@dataclass
class _Rows:
    """What the rows of one name say."""

    first: Row
    own: Texts
    parts: list[tuple[Group, Row, Texts]] = field(default_factory=list)


class SheetReader:
    def __init__(self, table: Spreadsheet, shelf: CatalogSnapshot, plan: Plan, expected: str = "") -> None:
        self.table, self.shelf, self.plan, self.checker = table, shelf, plan, Checker()
        self.kind = _kind_of(table, expected)
        self.columns = self._columns()
        numbers = [at for at, column in self.columns.items() if isinstance(column.field, NumberField)]
        self.mark = cells.decimal_mark(
            (row.cells[at] for row in table.rows for at in numbers), table.delimiter
        )

    def read(self) -> None:
        for rows in self._by_name():
            if imported := self._import_row(rows):
                self.plan.arrivals.append(imported)

    def _columns(self) -> dict[int, Column]:
        found: dict[int, Column] = {}
        for at, heading in enumerate(self.table.headings):
            column = column_for(self.kind, heading)
            filled = (row.cells[at] for row in self.table.rows)
            if self.kind == "character" and (column is None or is_tactics_skill(heading, filled)):
                column = skill_column(heading, (row.cells[at] for row in self.table.rows))
            if column in found.values():
                raise Unreadable(f"The column {quoted(heading)} comes twice in the header. Keep one.")
            if column:
                found[at] = column
            elif any(row.cells[at] for row in self.table.rows):
                name = quoted(heading) if heading else f"{at + 1}, which has no heading,"
                self.plan.notes.append(f"Column {name} is not used.")
        return found

    def _texts(self, row: Row) -> dict[Group | None, Texts] | None:
        texts: dict[Group | None, Texts] = {}
        faults = []
        for at, column in self.columns.items():
            try:
                texts.setdefault(column.group, {})[column.name] = cells.to_field(
                    row.cells[at], column, self.mark
                )
            except NotationError as error:
                faults.append(f"{self.table.place(row, at)}: {error}")
        self.plan.faults += faults
        return None if faults else texts

    def _by_name(self) -> list[_Rows]:
        entries: dict[str, _Rows] = {}
        name = ""
        for row in self.table.rows:
            texts = self._texts(row)
            if texts is None:
                continue
            own = texts.pop(None)
            parts = [(group, row, part) for group, part in texts.items() if group and any(part.values())]
            # A row with only a gun or gear goes on from the one above, as when the name's cells are merged.
            name = fold_name(own["name"]) or (name if parts and not any(own.values()) else f"\0{row.number}")
            entry = entries.setdefault(name, _Rows(row, own))
            if entry.first is not row and not self._joins(entry, row, own, bool(parts)):
                self.plan.faults.append(
                    f"{self.table.place(row)}: {quoted(own['name'])} is also in row {entry.first.number}, "
                    "with other figures. Rename one, or keep one."
                )
            entry.parts += parts
        return list(entries.values())

    def _joins(self, entry: _Rows, row: Row, own: Texts, has_parts: bool) -> bool:
        """Whether a later row of the same name agrees. Sorting may have put it before the figures."""
        filled = {name: text for name, text in own.items() if text and name != "name"}
        if not any(text for name, text in entry.own.items() if name != "name"):
            entry.own, entry.first = entry.own | filled, row if filled else entry.first
        agrees = all(entry.own[name] == text for name, text in filled.items())
        return agrees and (has_parts or bool(entry.parts) or own | {"name": ""} == entry.own | {"name": ""})

    def _import_row(self, rows: _Rows) -> ImportRow | None:
        if not rows.parts and not any(text for name, text in rows.own.items() if name != "name"):
            what = (
                f"{quoted(rows.own['name'])} has no figures"
                if rows.own["name"]
                else "it has no name or figures"
            )
            self.plan.faults.append(
                f"{self.table.place(rows.first)}: {what}. Give it some, or delete the row."
            )
            return None
        flags: list[Flag] = []
        present = self.shelf.entry(self.kind, rows.own["name"])
        own = self._check(FORMS[self.kind], None, rows.first, rows.own, present, flags)
        if isinstance(own, CharacterSpec):
            own, unknown = with_known_powers(self._with_belongings(own, rows.own), self.shelf.powers)
            flags += unknown
        parts = list(self._parts(rows, present, flags))
        others, place = self._other_names(rows), self.table.place(rows.first)
        if any(count > MOST_PARTS for count in Counter(group for group, _ in parts).values()):
            self.plan.faults.append(
                f"{place}: an entry has at most {MOST_PARTS} each of guns, weapons and armour."
            )
        elif own is not None and all(part is not None for _, part in parts):
            whole = assembled(own, parts)
            self.plan.faults += [f"{place}: {error}" for error in whole.errors.values()]
            return whole.spec and ImportRow(Draft(whole.spec, tuple(flags), place=place), others)
        return None

    def _with_belongings(self, sheet: CharacterSpec, own: Texts) -> CharacterSpec:
        """What an Equipment column lists besides gear. The Items and Credits columns stand over it."""
        listed = equipment_in(one_form(own.get(EQUIPMENT, "")), Notes())
        found = {
            name: listed[name] for name in ("items", "credits") if listed.get(name) and not own.get(name)
        }
        return replace(sheet, **found)

    def _other_names(self, rows: _Rows) -> list[str] | None:
        try:
            return cells.split_names(rows.own[OTHER_NAMES]) if OTHER_NAMES in rows.own else None
        except NotationError as error:
            self.plan.faults.append(f"{self.table.place(rows.first)}, Other names: {error}")
            return None

    def _parts(self, rows: _Rows, present: Any, flags: list[Flag]) -> Iterator[tuple[Group, Any]]:
        for group, row, texts in rows.parts:
            held = getattr(present, group.name, ())
            known = next(
                (part for part in held if fold_name(part.name) == fold_name(texts.get("name", ""))), None
            )
            if group.label.lower() in GEAR:
                stocked = self.shelf.gear(group.label.lower(), texts.get("name", ""))
                known = known or stocked
                if stocked and not any(
                    text for name, text in texts.items() if name not in ("name", "quantity")
                ):
                    known, texts = stocked, {"quantity": texts.get("quantity", "")}
            yield group, self._check(group.form, group, row, texts, known, flags)
        if EQUIPMENT in rows.own:
            notes = Notes()
            sheet = CharacterSpec(name="-", **equipment_in(one_form(rows.own[EQUIPMENT]), notes))
            draft = matched(notes.draft(sheet), self.shelf)
            flags += draft.flags
            for group, _, texts in parts_of(draft):
                yield group, self._check(group.form, group, rows.first, texts, None, flags)
            return
        in_file = {column.group for column in self.columns.values()}
        for group in GROUPS.get(self.kind, ()):
            yield from ((group, part) for part in getattr(present, group.name, ()) if group not in in_file)

    def _check(
        self, form: FormClass, group: Group | None, row: Row, texts: Texts, present: Any, flags: list[Flag]
    ) -> Any:
        kept = form.data_for(present) if present else {}
        checked = self.checker.check(form, merged(form, texts, kept))
        for name, error in checked.errors.items():
            at = next(
                (at for at, one in self.columns.items() if (one.group, one.name) == (group, name)), None
            )
            where = self.table.place(row, at) + ("" if at is not None else f", {labelled(form, name)}")
            self.plan.faults.append(f"{where}: {error}")
        flags += checked.flags
        return checked.spec


def _kind_of(table: Spreadsheet, expected: str) -> str:
    kinds = likeliest_kinds(table.headings)
    if expected in kinds:
        return expected
    if len(kinds) > 1:
        raise Unreadable(f"These columns could be for {' or '.join(kinds)}. Add a column that only one has.")
    return kinds[0]
