"""The button on the page that tells of damage."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from combat.services import party_sync, recovery
from combat.views.access import own_encounter
from combat.views.responses import gm_view


@gm_view
@require_POST
def recover(request: HttpRequest, pk: int) -> HttpResponse:
    encounter = own_encounter(request, pk)
    recovery.recover(encounter)
    return redirect(encounter.campaign if party_sync.is_party(encounter) else encounter)
