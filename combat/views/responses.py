"""What the tracker's requests get back: parts of the page by their ids, or one plain sentence."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse

from combat.rules.refusal import Refusal

BAD_INPUT = 422
REFUSED = 409
LONGEST_KEY = 64

View = Callable[..., HttpResponse]


def parts(*html: str, status: int = 200) -> HttpResponse:
    return HttpResponse("".join(html), status=status)


def sentence(text: str, status: int = REFUSED) -> HttpResponse:
    return HttpResponse(text, content_type="text/plain; charset=utf-8", status=status)


def request_key(request: HttpRequest) -> str | None:
    """The browser's name for one action, so that sending it twice does it once."""
    key = request.headers.get("X-Request-Key", "")
    return key[:LONGEST_KEY] if key and key.isprintable() else None


def whole_number(request: HttpRequest, name: str) -> int:
    text = request.POST.get(name, "")
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise Refusal("The page is out of date. Reload it and try again.")
    return int(text)


def tells_refusals(view: View) -> View:
    @wraps(view)
    def telling(request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        try:
            return view(request, *args, **options)
        except Refusal as refusal:
            return sentence(refusal.reason)

    return telling


def gm_view(view: View) -> View:
    return login_required(tells_refusals(view))
