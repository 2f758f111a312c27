"""The ids that a list posts with a bulk action."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import BadRequest
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from catalog.kinds import row_id


class ChecksTickedRows(admin.ModelAdmin[Any]):
    def response_action(self, request: HttpRequest, queryset: QuerySet[Any]) -> HttpResponse | None:
        """Django would pass the ticked ids to the database unread."""
        if not all(map(row_id, request.POST.getlist(ACTION_CHECKBOX_NAME))):
            raise BadRequest("Those rows are not in the list. Reload it, and tick them again.")
        return super().response_action(request, queryset)
