"""The list of encounters, and what is done from it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from combat import samples
from combat.forms.encounters import EncounterForm
from combat.models import Campaign, Encounter
from combat.services import campaigns, encounters, party, party_sync
from combat.views.access import gm, own_encounter
from combat.views.paging import paged
from combat.views.responses import BAD_INPUT, gm_view


def listing(
    owned: Sequence[Campaign], form: EncounterForm | None = None, query: Mapping[str, Any] | None = None
) -> dict[str, Any]:
    """`query` says which page of each list is wanted."""
    every = encounters.of(owned).select_related("campaign")
    lists = {
        "open": every.filter(deleted=False, finished=False),
        "finished": every.filter(deleted=False, finished=True),
        "deleted": every.filter(deleted=True),
    }
    return {
        "form": form or EncounterForm(owned),
        **{name: paged(listed, query or {}, name) for name, listed in lists.items()},
        "campaigns": owned,
        "several_campaigns": len(owned) > 1,
    }


@gm_view
@require_http_methods(["GET", "HEAD", "POST"])
def index(request: HttpRequest) -> HttpResponse:
    owned = campaigns.latest_first(campaigns.of(gm(request)))
    form = EncounterForm(
        owned, request.POST if request.method == "POST" else None, initial=request.GET.dict()
    )
    if form.is_valid():
        given = form.cleaned_data
        fight = encounters.new_fight(given["name"], given["rule_set"], given["house_rules"])
        fight = party.expected(fight, characters=given["party"], craft=given["craft"])
        try:
            return redirect(encounters.create(form.chosen_campaign(), fight))
        except encounters.CampaignFull as refusal:
            form.add_error(None, refusal.reason)
    context = {**listing(owned, form, request.GET), "list_path": request.path, "samples": samples.names()}
    return render(request, "combat/encounters.html", context, status=BAD_INPUT if form.errors else 200)


def _opening(request: HttpRequest, make: Callable[[], Encounter]) -> HttpResponse:
    try:
        return redirect(make())
    except encounters.CampaignFull as refusal:
        messages.error(request, refusal.reason)
        return redirect("encounters")


@gm_view
@require_POST
def add_sample(request: HttpRequest) -> HttpResponse:
    name, owned = request.POST.get("sample", ""), campaigns.of(gm(request))
    if name not in samples.names():
        raise Http404
    chosen = next((each for each in owned if str(each.pk) == request.POST.get("campaign")), owned[0])
    return _opening(request, lambda: campaigns.add_sample(chosen, name))


def _own_fight(request: HttpRequest, pk: int) -> Encounter:
    encounter = own_encounter(request, pk)
    if party_sync.is_party(encounter):
        raise Http404
    return encounter


@gm_view
@require_POST
def duplicate(request: HttpRequest, pk: int) -> HttpResponse:
    return _opening(request, lambda: encounters.duplicate(_own_fight(request, pk)))


@gm_view
@require_POST
def run_again(request: HttpRequest, pk: int) -> HttpResponse:
    return _opening(request, lambda: encounters.run_again(_own_fight(request, pk)))


@gm_view
@require_POST
def set_deleted(request: HttpRequest, pk: int, deleted: bool) -> HttpResponse:
    encounter = _own_fight(request, pk)
    encounters.set_deleted(encounter, deleted)
    done = "is deleted. You can restore it under Deleted, below." if deleted else "is restored."
    messages.success(request, f"“{encounter.name}” {done}")
    return redirect(encounter.campaign if "from-campaign" in request.POST else "encounters")
