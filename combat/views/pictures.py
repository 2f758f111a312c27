"""Pictures through the players' link, which reaches only those that its page shows now."""

from collections.abc import Iterator

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from catalog.pictures.views import response
from combat.encounter.portraits import public_portrait
from combat.encounter.state import Fight
from combat.encounter.visibility.seat import character_of
from combat.models import Seat
from combat.rules.combatant import Combatant
from combat.services import party
from combat.views.access import linked_campaign, own_seat
from combat.views.players import PlayerPage
from combat.views.responses import tells_refusals


@require_safe
@tells_refusals
def for_players(request: HttpRequest, token: str, picture: str) -> HttpResponse:
    campaign = linked_campaign(token)
    page = PlayerPage(campaign)
    names = {public_portrait(who).picture for who in _in_view(page, own_seat(request, campaign)) if who}
    if page.public and page.public.map and page.public.map.backdrop:
        names.add(page.public.map.backdrop.picture)
    if picture not in names:
        raise Http404
    return response(picture, campaign.owner_id)


def _in_view(page: PlayerPage, seat: Seat | None) -> Iterator[Combatant | None]:
    fight = page.fight or Fight(name="")
    if page.public:
        yield from (fight.find(row.id) for row in page.public.rows)
    if seat:
        yield character_of(fight, seat.member_id)
        yield character_of(party.current(page.campaign), seat.member_id)
