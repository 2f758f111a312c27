"""Campaign files, and a fight's log as Markdown."""

from collections.abc import Iterator
from contextlib import closing
from typing import Any

import msgspec
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from combat.encounter import log_markdown
from combat.forms.campaigns import CampaignForm, ImportForm
from combat.models import Campaign
from combat.rules.refusal import Refusal
from combat.services import history
from combat.services.archive import exporting, importing
from combat.services.archive.format import BadFileError
from combat.views.access import gm, own_campaign, own_encounter
from combat.views.campaigns import list_page
from combat.views.responses import gm_view


def _filename(name: str, ending: str) -> str:
    return (slugify(name, allow_unicode=True) or "swgm") + ending


def _download(content: bytes | str, content_type: str, name: str, ending: str) -> HttpResponse:
    response = HttpResponse(content, content_type=content_type)
    response["Content-Disposition"] = content_disposition_header(True, _filename(name, ending)) or ""
    return response


@gm_view
@require_safe
@never_cache
def export(request: HttpRequest, pk: int) -> Any:
    """The file. A browser that has to wait, or to be told something, gets a page that fetches it."""
    campaign = own_campaign(request, pk)
    if "progress" in request.GET:
        # Without the header, nginx would hold the lines back.
        return StreamingHttpResponse(
            _progress_lines(campaign),
            content_type="application/x-ndjson",
            headers={"X-Accel-Buffering": "no"},
        )
    # A browser asks for this type when it follows a link. Some programs ask for text/html, and mean anything.
    takes_page = "application/xhtml+xml" in request.headers.get("Accept", "") and "file" not in request.GET
    if takes_page and not exporting.is_quick(campaign):
        return _export_page(request, campaign)
    try:
        *_, done = exporting.progress(campaign)
    except Refusal as refusal:
        messages.error(request, refusal.reason)
        return redirect("campaigns")
    if done.left_out and takes_page:
        return _export_page(request, campaign)
    if done.left_out:
        messages.warning(
            request, " ".join([f"The export of “{campaign.name}” is not whole.", *done.left_out])
        )
    return _download(done.content, "application/octet-stream", campaign.name, ".swgm")


def _export_page(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    context = {"campaign": campaign, "filename": _filename(campaign.name, ".swgm")}
    return render(request, "export/page.html", context)


def _progress_lines(campaign: Campaign) -> Iterator[bytes]:
    """A line of JSON for each encounter. The last holds the file, so the server has nothing to keep."""
    try:
        with closing(exporting.progress(campaign)) as export:
            for progress in export:
                yield msgspec.json.encode(progress._asdict()) + b"\n"
    except Refusal as refusal:
        yield msgspec.json.encode({"refusal": refusal.reason}) + b"\n"


@gm_view
@require_http_methods(["GET", "POST"])
def import_file(request: HttpRequest) -> HttpResponse:
    if request.method == "GET":
        return redirect("campaigns")
    form = ImportForm(request.POST, request.FILES)
    if form.is_valid():
        try:
            campaign = importing.import_campaign(gm(request), form.cleaned_data["file"].read())
        except BadFileError as fault:
            form.add_error("file", f"{fault} Nothing was imported.")
        except Refusal as refusal:
            form.add_error("file", refusal.reason)
        else:
            messages.success(request, f"“{campaign.name}” is imported. It has a new link for the players.")
            return redirect(campaign)
    return list_page(request, CampaignForm(), form)


@gm_view
@require_safe
@never_cache
def log(request: HttpRequest, pk: int, for_players: bool) -> HttpResponse:
    encounter = own_encounter(request, pk)
    text = log_markdown.log(encounter.name, history.every_event(encounter), for_players)
    ending = "-players.md" if for_players else "-gm.md"
    return _download(text, "text/markdown; charset=utf-8", encounter.name, ending)
