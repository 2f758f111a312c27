"""Links between the pages of a list."""

from typing import Any

from django import template
from django.core.paginator import Page

register = template.Library()


@register.inclusion_tag("combat/parts/pages.html", takes_context=True)
def page_links(context: template.Context, page: "Page[Any]", name: str, label: str) -> dict[str, Any]:
    """`name` is the list's key in the query, so that the page's other lists stay where they are."""

    def link(number: int) -> str:
        query = context["request"].GET.copy()
        query[name] = str(number)
        return f"{context['list_path']}?{query.urlencode()}#{name}"

    return {
        "page": page,
        "label": label,
        "previous": page.has_previous() and link(page.previous_page_number()),
        "next": page.has_next() and link(page.next_page_number()),
    }
