"""Two people edit one row at once: whoever saves second gets a form with both edits in it, to check."""

from copy import copy
from typing import Any

import msgspec
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from msgspec.structs import replace

from catalog.admin.revisions import REVISION, RevisionsAdmin
from catalog.kinds import row_id
from catalog.stats.house_rules.shapes import Section
from catalog.stats.parts import by_old_name
from catalog.stats.value import Value

DELETED_MEANWHILE = (
    "This was deleted after you opened it, so nothing was saved. Save adds it again as you have it here."
)


def combined(base: Any, theirs: Any, mine: Any) -> Any:
    """Both edits of `base`. Where they changed the same figure, mine stands."""
    if mine == base:
        return theirs
    if theirs == base or not type(base) is type(theirs) is type(mine):
        return mine
    if isinstance(mine, Value | Section):
        return replace(mine, **combined(*map(msgspec.structs.asdict, (base, theirs, mine))))
    if isinstance(mine, dict):
        absent, three = msgspec.UNSET, (base, theirs, mine)
        each = {key: combined(*(one.get(key, absent) for one in three)) for key in mine | theirs}
        return {key: value for key, value in each.items() if value is not absent}
    if isinstance(mine, tuple) and all(hasattr(part, "name") for part in (*base, *theirs, *mine)):
        return tuple(combined(*(by_old_name(base, parts) for parts in (base, theirs, mine))).values())
    return mine


class _Overtaken(Exception):
    """Leaves Django's view, which has no other way to stop the save of a valid form."""

    def __init__(self, row: Any, latest: Any) -> None:
        self.row, self.latest = row, latest


class TwoEditorsAdmin(RevisionsAdmin):
    def combine(self, base: Any, theirs: Any, mine: Any) -> None:
        """Gives `mine` the other's edits too, without saving."""
        raise NotImplementedError

    def changeform_view(
        self,
        request: HttpRequest,
        object_id: str | None = None,
        form_url: str = "",
        extra_context: Any = None,
    ) -> HttpResponse:
        if object_id is None or "_saveasnew" in request.POST:
            return super().changeform_view(request, object_id, form_url, extra_context)
        row = self.get_object(request, object_id)
        if row is None and REVISION in request.POST and self.has_add_permission(request):
            messages.warning(request, DELETED_MEANWHILE)
            return self._unsaved(request, self.get_form(request)(request.POST), None, self.url("add"), {})
        # A form that is shown again with its mistakes still dates from when it was opened.
        revision = request.POST.get(REVISION) or self.latest_revision(row)
        try:
            context = {REVISION: revision, **(extra_context or {})}
            return super().changeform_view(request, object_id, form_url, context)
        except _Overtaken as overtaken:
            return self._with_both_edits(request, overtaken.row, overtaken.latest)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        if change and (latest := self.unseen_edit(request, obj)) and not self._is_as(obj, latest):
            raise _Overtaken(obj, latest)
        super().save_model(request, obj, form, change)

    def _with_both_edits(self, request: HttpRequest, row: Any, latest: Any) -> HttpResponse:
        opened = row.history.filter(history_id=row_id(request.POST[REVISION]) or 0).first()
        base, theirs = self._as_it_was(opened or latest), self._as_it_was(latest)
        self.combine(base, theirs, row)
        context = {REVISION: latest.history_id, "later_edit": latest, "changes": self.compare(base, theirs)}
        form = self.get_form(request, row, change=True)(instance=row)
        return self._unsaved(request, form, str(row.pk), "", context)

    def _unsaved(
        self, request: HttpRequest, form: Any, object_id: str | None, form_url: str, context: dict[str, Any]
    ) -> HttpResponse:
        """Django's page as it is first opened, with this form in it."""
        opening = copy(request)
        opening.method = "GET"
        page = super().changeform_view(opening, object_id, form_url, context)
        if isinstance(page, TemplateResponse) and page.context_data:
            page.context_data["adminform"].form = form
        return page
