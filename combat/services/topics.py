"""Who listens to a campaign's changes."""

from functools import partial

from django.db import transaction

from combat import live


def topic(campaign_id: int) -> str:
    return f"campaign-{campaign_id}"


def campaign_of(topic_name: str) -> int:
    return int(topic_name.removeprefix("campaign-"))


def announce(campaign_id: int) -> None:
    transaction.on_commit(partial(live.announce, topic(campaign_id)))
