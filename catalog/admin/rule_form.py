"""The form for a set of house rules, generated from their layout."""

from copy import deepcopy
from typing import Any, NamedTuple

import msgspec
from django import forms
from django.http import QueryDict

from catalog.admin.row_formsets import NEW_ROW, posted_rows
from catalog.fields import NameField
from catalog.models import HouseRuleSet
from catalog.rule_tables import checks
from catalog.rule_tables.cells import Path, show, value_at
from catalog.rule_tables.layout import Setting, Shape, groups
from catalog.stats.house_rules import HouseRules


class Row(NamedTuple):
    number: str
    title: str
    cells: list[forms.BoundField]


class TableEditor:
    """One setting's fields in the form."""

    most_rows = checks.MOST_ROWS

    def __init__(self, form: "HouseRuleSetForm", setting: Setting, rules: HouseRules) -> None:
        self.form, self.setting = form, setting
        self.faults: list[str] = []
        saved = value_at(rules, setting.path)
        self.differs = saved != setting.stock
        self.example = setting.cells(setting.stock)[0]
        values = {str(n): row for n, row in enumerate(setting.cells(saved))}
        numbers = list(values)
        if setting.shape is Shape.LIST and isinstance(form.data, QueryDict) and form.is_bound:
            numbers = posted_rows(form.data, setting.name)
        titles = list(setting.row_titles.values()) or [""] * len(numbers)
        self.rows = [self._row(n, title, values.get(n)) for n, title in zip(numbers, titles, strict=True)]
        for row in self.rows:
            form.fields |= {cell.name: cell.field for cell in row.cells}

    def _row(self, number: str, title: str, values: list[Any] | None) -> Row:
        setting, cells = self.setting, []
        for n, (_, note) in enumerate(setting.columns):
            field = setting.field(note)
            field.initial = values[n] if values else None
            field.label = ", ".join(dict.fromkeys(filter(None, (setting.note.title, title, note.title))))
            field.error_messages["required"] = f"Fill this in, like {show(self.example[n])}."
            if setting.shape is Shape.SINGLE:
                field.help_text = note.help
            else:
                field.widget.attrs["aria-label"] = field.label
            name = setting.name if setting.shape is Shape.SINGLE else f"{setting.name}-{number}-{n}"
            cells.append(field.get_bound_field(self.form, name))
        return Row(number, title, cells)

    @property
    def new_row(self) -> Row:
        return self._row(NEW_ROW, "", None)

    @property
    def stock_if_changed(self) -> str:
        return show(self.setting.stock) if self.differs else ""

    @property
    def errors(self) -> list[tuple[str, str]]:
        """Each message that names its place, and the id that its cell points at."""
        found = [(fault, "") for fault in self.faults]
        for n, row in enumerate(self.rows, 1):
            title = f"Row {n}" if self.setting.shape is Shape.LIST else row.title
            for heading, cell in zip(self.setting.headings, row.cells, strict=True):
                place = ", ".join(filter(None, (title, heading)))
                found += [(f"{place}: {error}", f"{cell.auto_id}_error") for error in cell.errors]
        return found

    def write(self, rules: dict[str, Any]) -> None:
        """Puts what was typed into the rules' plain data, unless something is wrong with it."""
        if any(cell.errors for row in self.rows for cell in row.cells):
            return
        setting = self.setting
        rows = checks.in_order(
            setting, [[self.form.cleaned_data[c.name] for c in row.cells] for row in self.rows]
        )
        self.faults = list(checks.faults(setting, rows))
        if setting.shape is Shape.LIST:
            pattern = value_at(rules, setting.path)[0]
            _put(rules, setting.path, [deepcopy(pattern) for _ in rows])
        for row_path, row in zip(setting.row_paths(rows), rows, strict=True):
            for (column, _), value in zip(setting.columns, row, strict=True):
                _put(rules, setting.path + row_path + column, msgspec.to_builtins(value))


def _put(data: Any, path: Path, value: Any) -> None:
    value_at(data, path[:-1])[path[-1]] = value


def _editable(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _editable(value) for key, value in data.items()}
    return [_editable(item) for item in data] if isinstance(data, list | tuple) else data


class Section(NamedTuple):
    title: str
    editors: list[TableEditor]

    @property
    def singles(self) -> list[TableEditor]:
        return [editor for editor in self.editors if editor.setting.shape is Shape.SINGLE]

    @property
    def tables(self) -> list[TableEditor]:
        return [editor for editor in self.editors if editor.setting.shape is not Shape.SINGLE]

    @property
    def has_errors(self) -> bool:
        return any(editor.errors for editor in self.editors)

    @property
    def differences(self) -> int:
        return sum(editor.differs for editor in self.editors)


class HouseRuleSetForm(forms.ModelForm[HouseRuleSet]):
    # Declared, so that they are there for someone who may only view.
    name = NameField()
    is_default = forms.BooleanField(
        label="Default", required=False, help_text="New encounters start with it."
    )

    class Meta:
        model = HouseRuleSet
        fields = ("name",)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.initial.update(name=self.instance.name, is_default=self.instance.is_default)
        if HouseRuleSet.objects.filter(pk=self.instance.pk, is_default=True).exists():
            self.fields["is_default"].disabled = True
            self.fields["is_default"].help_text = "To change the default, tick this in another set."
        self.sections = [
            Section(
                group.title, [TableEditor(self, setting, self.instance.rules) for setting in group.settings]
            )
            for group in groups()
        ]

    def clean(self) -> None:
        super().clean()
        # Not a field of the model form, which would refuse a second default. Saving takes it from the first.
        self.instance.is_default = self.cleaned_data["is_default"]
        typed = _editable(msgspec.to_builtins(HouseRules()))
        for section in self.sections:
            for editor in section.editors:
                editor.write(typed)
                for fault in editor.faults:
                    self.add_error(None, f"{editor.setting.note.title}: {fault}")
        self._check_shares()
        if not self.errors:
            self.instance.hold(msgspec.convert(typed, HouseRules))

    def _check_shares(self) -> None:
        side, rear = (self.cleaned_data.get(f"craft-{arc}_share", 0) for arc in ("side", "rear"))
        if fault := checks.shares_fault(side, rear):
            self.add_error("craft-rear_share", fault)
