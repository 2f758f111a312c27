"""A GM's open streams last no longer than the sign-in that opened them."""

from typing import Any

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.models import User
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from combat.models import Campaign
from combat.services import queries, topics


def holds(session_key: str, gm_id: int) -> bool:
    """What Django asks of every request: a live session, an active account and the same password."""
    return any(
        SessionStore().decode(data).get(HASH_SESSION_KEY) == User(password=password).get_session_auth_hash()
        for data, password in queries.session_and_password(session_key, gm_id)
    )


def _look_again(gm_id: int | None) -> None:
    for campaign_id in Campaign.objects.filter(owner=gm_id).values_list("pk", flat=True):
        topics.announce(campaign_id)


@receiver(post_delete, sender=Session)
def _signed_out(instance: Session, **_: Any) -> None:
    _look_again(instance.get_decoded().get(SESSION_KEY))


@receiver(post_save, sender=User)
def _account_changed(instance: User, created: bool, raw: bool, **_: Any) -> None:
    if not (created or raw):
        _look_again(instance.pk)
