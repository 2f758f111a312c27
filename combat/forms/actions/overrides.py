"""Dialogs that set figures outright. Only what the GM changes is set, whatever has happened meanwhile."""

from typing import Any

from django import forms
from django.http import QueryDict

from combat.encounter.table import Table
from combat.forms.actions.base import Action
from combat.models import Encounter


def keep_untouched(form: forms.Form) -> None:
    """Each field carries the value that it was drawn with. One that comes back the same takes today's."""
    for field in form.fields.values():
        field.show_hidden_initial = True
    if not form.is_bound:
        return
    data: Any = form.data
    untouched = [
        each for each in form if each.html_initial_name in data and each.name not in form.changed_data
    ]
    form.data = data = data.copy()
    for each in untouched:
        today = each.field.prepare_value(each.initial)
        data[each.html_name] = data[each.html_initial_name] = "" if today is None else str(today)


class Override(Action):
    def __init__(
        self, encounter: Encounter, table: Table, params: QueryDict, data: QueryDict | None = None
    ) -> None:
        super().__init__(encounter, table, params, data)
        keep_untouched(self)
