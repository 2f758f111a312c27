"""Taking it with you: campaign files, and a fight's log as Markdown."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from combat.encounter import log_markdown
from combat.forms.campaigns import CampaignForm, ImportForm
from combat.rules.refusal import Refusal
from combat.services import history
from combat.services.archive import exporting, importing
from combat.services.archive.format import BadFileError
from combat.views.access import gm, own_campaign, own_encounter
from combat.views.campaigns import list_page
from combat.views.responses import gm_view


def _download(content: bytes | str, content_type: str, name: str, ending: str) -> HttpResponse:
    response = HttpResponse(content, content_type=content_type)
    filename = (slugify(name, allow_unicode=True) or "swgm") + ending
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    return response


@gm_view
@require_safe
@never_cache
def export(request: HttpRequest, pk: int) -> HttpResponse:
    campaign = own_campaign(request, pk)
    try:
        content = exporting.export(campaign)
    except Refusal as refusal:
        messages.error(request, refusal.reason)
        return redirect("campaigns")
    return _download(content, "application/octet-stream", campaign.name, ".swgm")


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
