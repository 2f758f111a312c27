"""One change can reach a fight, the party, the fights that wait for it and the seats. So writers queue for
the whole campaign before they touch any of those, and cannot deadlock."""

from django.db import connection

from combat.services import queries


def hold_campaign(campaign_id: int) -> None:
    """Until the transaction ends. On SQLite a transaction holds the whole database already."""
    if connection.features.has_select_for_update:
        queries.lock_campaign(campaign_id)
