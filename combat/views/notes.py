"""Reading and editing the GM's notes. They are fetched when they change, and never sent with an action."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_http_methods, require_safe

from combat.forms.notes import NotesForm
from combat.models import Encounter
from combat.services import notes
from combat.views import notes_html
from combat.views.access import own_encounter
from combat.views.responses import BAD_INPUT, gm_view, parts

EDITOR = "combat/notes/editor.html"


def text_html(encounter: Encounter) -> str:
    context = {"notes": notes_html.rendered(notes.of(encounter).text), "encounter": encounter}
    return render_to_string("combat/notes/text.html", context)


@gm_view
@require_safe
def text(request: HttpRequest, pk: int) -> HttpResponse:
    return parts(text_html(own_encounter(request, pk)))


@gm_view
@require_http_methods(["GET", "POST"])
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    encounter = own_encounter(request, pk)
    if request.method == "GET":
        stored = notes.of(encounter)
        return _editor(text=stored.text, version=encounter.notes_version, earlier=stored.earlier)
    form = NotesForm(request.POST)
    typed = request.POST.get("text", "")
    if not form.is_valid():
        errors = " ".join(str(error) for errors in form.errors.values() for error in errors)
        return _editor(text=typed, version=form.cleaned_data.get("version", 0), error=errors)
    try:
        notes.save(encounter, **form.cleaned_data)
    except notes.ChangedElsewhere as refusal:
        # With the newer version, so that the next save is the GM's decision.
        theirs = notes.of(encounter).text
        return _editor(
            text=typed, version=encounter.notes_version, error=refusal.reason, theirs=theirs, clash=True
        )
    return parts(text_html(encounter), render_to_string(EDITOR))


def _editor(**context: Any) -> HttpResponse:
    html = render_to_string(EDITOR, {"is_open": True, **context})
    return parts(html, status=BAD_INPUT if "error" in context else 200)
