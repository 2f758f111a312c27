"""Sending a picture to a browser."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from catalog.pictures import store

# A name never comes to mean other bytes. No cache but the browser's may keep it, since not all may see it.
_FOR_GOOD = "private, max-age=31536000, immutable"


def response(name: str, gm_id: int) -> HttpResponse:
    content = store.read(name, gm_id)
    if content is None:
        raise Http404
    return HttpResponse(content, content_type="image/webp", headers={"Cache-Control": _FOR_GOOD})


@login_required
@require_safe
def picture(request: HttpRequest, picture: str) -> HttpResponse:
    assert request.user.pk is not None
    return response(picture, request.user.pk)
