"""The list of encounters, and what is done from it."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from django.contrib import messages
from django.core.paginator import Page
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from combat import samples
from combat.forms.encounters import EncounterForm
from combat.models import Campaign, Encounter
from combat.services import campaigns, encounters, party, party_sync
from combat.views.access import gm, own_encounter
from combat.views.paging import PAGE_SIZE, paged
from combat.views.responses import BAD_INPUT, gm_view, whole_number


class Movable(NamedTuple):
    """An open encounter, with the keys of those above and below it in its campaign."""

    encounter: Encounter
    above: int | None
    below: int | None


def _with_neighbours(page: "Page[Encounter]", every: QuerySet[Encounter]) -> list[Movable]:
    """A neighbour may be on another page."""
    near = every.values_list("campaign", "pk")[max(0, page.start_index() - 2) : page.end_index() + 1]
    below = {upper: lower for (campaign, upper), (other, lower) in pairwise(near) if campaign == other}
    above = {lower: upper for upper, lower in below.items()}
    return [Movable(each, above.get(each.pk), below.get(each.pk)) for each in page]


def listing(
    owned: Sequence[Campaign], form: EncounterForm | None = None, query: Mapping[str, Any] | None = None
) -> dict[str, Any]:
    """`query` says which page of each list is wanted."""
    every = encounters.of(owned).select_related("campaign")
    lists = {
        "open": encounters.in_order(owned).select_related("campaign"),
        "finished": every.filter(deleted=False, finished=True),
        "deleted": every.filter(deleted=True),
    }
    pages = {name: paged(listed, query or {}, name) for name, listed in lists.items()}
    return {
        "form": form or EncounterForm(owned),
        **pages,
        "movable": _with_neighbours(pages["open"], lists["open"]),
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
def move(request: HttpRequest, pk: int) -> HttpResponse:
    """Leads back to the page of the list that now has it."""
    encounter, side = _own_fight(request, pk), "after" if "after" in request.POST else "before"
    encounters.move(encounter, whole_number(request, side), after=side == "after")
    if "from-campaign" in request.POST:
        path, listed = encounter.campaign.get_absolute_url(), [encounter.campaign]
    else:
        path, listed = reverse("encounters"), campaigns.of(gm(request))
    order = list(encounters.in_order(listed).values_list("pk", flat=True))
    return redirect(f"{path}?open={order.index(pk) // PAGE_SIZE + 1 if pk in order else 1}")


@gm_view
@require_POST
def set_deleted(request: HttpRequest, pk: int, deleted: bool) -> HttpResponse:
    encounter = _own_fight(request, pk)
    encounters.set_deleted(encounter, deleted)
    done = "is deleted. You can restore it under Deleted, below." if deleted else "is restored."
    messages.success(request, f"“{encounter.name}” {done}")
    return redirect(encounter.campaign if "from-campaign" in request.POST else "encounters")
