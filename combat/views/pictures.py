"""Pictures through the players' link, which reaches only those that its page shows now."""

from collections.abc import Iterator

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from catalog.pictures.views import response
from combat.encounter.portraits import public_portrait
from combat.encounter.state import Fight
from combat.encounter.visibility.seat import character_of
from combat.models import Campaign, Seat
from combat.rules.combatant import Combatant
from combat.services import party
from combat.views.access import linked_campaign, own_seat
from combat.views.players import PlayerPage
from combat.views.responses import tells_refusals


@require_safe
@tells_refusals
def for_players(request: HttpRequest, token: str, picture: str) -> HttpResponse:
    campaign = linked_campaign(token)
    in_view = _in_view(campaign, own_seat(request, campaign))
    if not any(who and public_portrait(who).picture == picture for who in in_view):
        raise Http404
    return response(picture, campaign.owner_id)


def _in_view(campaign: Campaign, seat: Seat | None) -> Iterator[Combatant | None]:
    page = PlayerPage(campaign)
    fight = page.fight or Fight(name="")
    if page.public:
        yield from (fight.find(row.id) for row in page.public.rows)
    if seat:
        yield character_of(fight, seat.member_id)
        yield character_of(party.current(campaign), seat.member_id)
