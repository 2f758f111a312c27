"""Long lists, a page at a time."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet

PAGE_SIZE = 25


def paged(items: Sequence[Any] | QuerySet[Any], query: Mapping[str, Any], name: str) -> "Page[Any]":
    """The page that the query asks for under this name. Nonsense gives the first, and too high the last."""
    return Paginator(items, PAGE_SIZE).get_page(query.get(name))
