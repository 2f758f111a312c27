"""The paste page, and the preview that any form with a paste in it asks for."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from catalog.later_edits import EditedMeanwhile
from catalog.names import first_few
from catalog.store import save_all
from catalog.transfer.paste import Paste
from catalog.transfer.permissions import kinds_to_add, refusals

NAMES_TOLD = 5


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def paste(request: HttpRequest) -> HttpResponse:
    kinds = kinds_to_add(request.user)
    if not kinds:
        raise PermissionDenied
    pasted = Paste(request.POST, kinds=kinds, saving=True)
    errors = []
    if request.method == "POST":
        errors = pasted.errors or refusals(request.user, (entry.spec for entry in pasted.kept))
        errors = errors or _save(request, pasted)
        if not errors:
            return redirect("catalog-paste")
    return render(request, "catalog/paste/page.html", {"paste": pasted, "errors": errors})


def _save(request: HttpRequest, pasted: Paste) -> list[str]:
    """Why it was not saved, if it was not."""
    specs = [spec for _, spec in pasted.counted()]
    try:
        save_all(specs, request.user, reason="Pasted", seen=pasted.seen)
    except EditedMeanwhile as edited:
        return [f"{edited} Leave out what should stay, or save again to replace it. History keeps both."]
    messages.success(request, f"Saved {first_few([spec.name for spec in specs], NAMES_TOLD)}.")
    return []


@login_required
@require_POST
def preview(request: HttpRequest) -> HttpResponse:
    return render(request, "catalog/paste/preview.html", {"paste": Paste.as_posted(request.POST)})
