"""The admin for sets of house rules."""

from collections.abc import Callable
from itertools import count
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, reverse
from django.utils.html import format_html
from django.views.decorators.http import require_POST

from catalog import as_text
from catalog.admin.revisions import OVERTAKEN, Change, changes
from catalog.admin.rule_form import HouseRuleSetForm
from catalog.admin.two_editors import TwoEditorsAdmin, combined
from catalog.kinds import LONGEST_NAME
from catalog.models import HouseRuleSet
from catalog.rule_tables.cells import value_at
from catalog.rule_tables.layout import every_setting
from catalog.stats.house_rules import HouseRules

MOST_LISTED = 4


@admin.register(HouseRuleSet)
class HouseRuleSetAdmin(TwoEditorsAdmin):
    form = HouseRuleSetForm
    fields = ("name",)
    list_display = ("name", "is_default", "differs_from_stock", "screen")
    search_fields = ("name",)

    @admin.display(description="Differs from stock in")
    def differs_from_stock(self, row: HouseRuleSet) -> str:
        titles = [each.note.title for each in every_setting() if value_at(row.rules, each.path) != each.stock]
        more = [f"and {len(titles) - MOST_LISTED} more"] if len(titles) > MOST_LISTED else []
        return "; ".join(titles[:MOST_LISTED] + more) or "Nothing"

    @admin.display(description="To print")
    def screen(self, row: HouseRuleSet) -> str:
        return format_html('<a href="{}?rules={}">GM screen</a>', reverse("gm-screen"), row.pk)

    def has_delete_permission(self, request: HttpRequest, obj: HouseRuleSet | None = None) -> bool:
        return super().has_delete_permission(request, obj) and not (obj and obj.is_default)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Says why the default stays, where Django would blame the user's permissions."""
        doomed, counts, lacking, protected = super().get_deleted_objects(objs, request)
        kept = [
            f"{row} is the default. Make another set the default first." for row in objs if row.is_default
        ]
        return doomed, counts, set() if kept else lacking, [*protected, *kept]

    def compare(self, before: HouseRuleSet, after: HouseRuleSet) -> list[Change]:
        return changes(*({"Name": row.name, **as_text.settings(row.rules)} for row in (before, after)))

    def combine(self, base: HouseRuleSet, theirs: HouseRuleSet, mine: HouseRuleSet) -> None:
        mine.name = combined(base.name, theirs.name, mine.name)
        mine.hold(combined(base.rules, theirs.rules, mine.rules))

    def get_urls(self) -> list[URLPattern]:
        steps: dict[str, Callable[..., HttpResponse]] = {
            "duplicate": self.duplicate_view,
            "reset": self.reset_view,
        }
        ours = [self.route(f"<int:pk>/{step}/", require_POST(view), step) for step, view in steps.items()]
        return [*ours, *super().get_urls()]

    @transaction.atomic
    def duplicate_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        original = get_object_or_404(HouseRuleSet, pk=pk)
        copy = HouseRuleSet(figures=original.figures)
        endings = (" (copy)" if n == 1 else f" (copy {n})" for n in count(1))
        names = (original.name[: LONGEST_NAME - len(ending)] + ending for ending in endings)
        copy.name = next(name for name in names if not copy.namesake(name))
        return self._save(request, copy, "Duplicated", f"This is a copy of “{original}”.")

    @transaction.atomic
    def reset_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        row = get_object_or_404(HouseRuleSet, pk=pk)
        if self.unseen_edit(request, row):
            messages.error(request, OVERTAKEN)
            return redirect(self.url("change", row.pk))
        row.hold(HouseRules())
        return self._save(
            request, row, "Reset to stock", "Every figure is stock again. History has the old ones."
        )

    def _save(self, request: HttpRequest, row: Any, reason: str, message: str) -> HttpResponse:
        row._change_reason = reason
        row.save()
        self.log_change(request, row, reason)
        messages.success(request, message)
        return redirect(self.url("change", row.pk))
