"""History in the admin: what each revision changed, going back to one, and restoring what was deleted."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Max
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.views.decorators.http import require_POST

from catalog.admin.ticked_rows import ChecksTickedRows
from catalog.bulk import DELETED
from catalog.stats.value import quoted

PER_PAGE = 25
REVISION = "revision"  # the field in which a page posts the newest revision that it showed
OVERTAKEN = "Nothing was changed: this was edited after you opened the page. Check that edit, then try again."


class Change(NamedTuple):
    label: str
    before: str
    after: str


def changes(before: dict[str, str], after: dict[str, str]) -> list[Change]:
    compared = (Change(label, before.get(label, ""), after.get(label, "")) for label in after | before)
    return [change for change in compared if change.before != change.after]


class RevisionsAdmin(ChecksTickedRows):
    """django-simple-history keeps the records. Its pages compare columns, but a row is one document."""

    revised: tuple[str, ...] = ("name", "figures")

    def compare(self, before: Any, after: Any) -> list[Change]:
        raise NotImplementedError

    def url(self, page: str, *args: Any) -> str:
        return reverse(f"admin:catalog_{self.opts.model_name}_{page}", args=args)

    def route(self, pattern: str, view: Callable[..., HttpResponse], page: str) -> URLPattern:
        return path(pattern, self.admin_site.admin_view(view), name=f"catalog_{self.opts.model_name}_{page}")

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("deleted/", self.deleted_view, "deleted"),
            self.route("revert/<int:revision>/", require_POST(self.revert_view), "revert"),
            *super().get_urls(),
        ]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would pass any column's lookup in the address to the database, which fails on a bad one."""
        return lookup in (getattr(each, "parameter_name", None) for each in self.list_filter)

    def construct_change_message(
        self, request: HttpRequest, form: Any, formsets: Any, add: bool = False
    ) -> Any:
        """Django's own log gets no list of fields: the history has the details."""
        return [{"added": {}}] if add else "Changed."

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        latest = obj.history.order_by("history_id").last() if change else None
        if latest and self._is_as(obj, latest):
            obj.save_without_historical_record()
        else:
            obj.save()

    def latest_revision(self, row: Any) -> int:
        latest = row and row.history.order_by("history_id").last()
        return latest.history_id if latest else 0

    def unseen_edit(self, request: HttpRequest, row: Any) -> Any:
        """The row's newest record, if the posting page is older. Holds the row until the transaction ends."""
        self.model.objects.select_for_update().filter(pk=row.pk).first()
        latest, seen = row.history.order_by("history_id").last(), request.POST.get(REVISION)
        return latest if latest and seen and seen != str(latest.history_id) else None

    def _is_as(self, row: Any, record: Any) -> bool:
        return all(getattr(row, name) == getattr(record, name) for name in self.revised)

    def _as_it_was(self, record: Any) -> Any:
        return self.model(pk=record.id, **{name: getattr(record, name) for name in self.revised})

    def _page(self, request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
        if not self.has_view_or_change_permission(request):
            raise PermissionDenied
        context |= {"title": title, "opts": self.opts, **self.admin_site.each_context(request)}
        return TemplateResponse(request, f"admin/catalog/{template}.html", context)

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        row = self.get_object(request, object_id)
        if row is None:
            raise Http404
        latest = self.latest_revision(row)
        records = row.history.select_related("history_user").order_by("-history_id")
        page = Paginator(records, PER_PAGE).get_page(request.GET.get("page"))
        # One more than the page, for its last revision to be compared with.
        shown = list(records[max(0, page.start_index() - 1) : page.end_index() + 1])
        states = [self._as_it_was(record) for record in shown]
        revisions = [
            {
                "record": record,
                "changes": self.compare(states[n + 1], states[n]) if n + 1 < len(states) else [],
                "is_present": self._is_as(row, record),
            }
            for n, record in enumerate(shown[:PER_PAGE])
        ]
        context = {"row": row, "page": page, "revisions": revisions, "latest": latest}
        may_revert = self.has_change_permission(request, row)
        return self._page(request, "history", f"History of {row}", may_revert=may_revert, **context)

    def deleted_view(self, request: HttpRequest) -> HttpResponse:
        deletions = self.model.history.filter(history_type=DELETED).exclude(
            id__in=self.model.objects.values("pk")
        )
        latest = deletions.order_by().values("id").annotate(last=Max("history_id")).values("last")
        records = self.model.history.filter(history_id__in=latest).select_related("history_user")
        page = Paginator(records, PER_PAGE).get_page(request.GET.get("page"))
        title = f"Deleted {self.opts.verbose_name_plural}"
        return self._page(request, "deleted", title, page=page, may_revert=self.has_add_permission(request))

    @transaction.atomic
    def revert_view(self, request: HttpRequest, revision: int) -> HttpResponse:
        record = get_object_or_404(self.model.history.all(), history_id=revision)
        present = self.model.objects.filter(pk=record.id).first()
        if not (
            self.has_change_permission(request, present) if present else self.has_add_permission(request)
        ):
            raise PermissionDenied
        row = present or self.model(pk=record.id)
        if refusal := self._why_not_revert(request, row, record):
            messages.error(request, refusal)
            return redirect(self.url("history", row.pk) if present else self.url("deleted"))
        for name in self.revised:
            setattr(row, name, getattr(record, name))
        row._change_reason = "Reverted" if present else "Restored"
        row.save()
        self.log_change(request, row, row._change_reason)
        messages.success(request, f"{row._change_reason} {quoted(row.name, 100)}.")
        return redirect(self.url("change", row.pk))

    def _why_not_revert(self, request: HttpRequest, row: Any, record: Any) -> str:
        if row.namesake(record.name):
            return f"Another is now called {quoted(record.name)}. Rename that one first."
        return OVERTAKEN if self.unseen_edit(request, row) else ""
