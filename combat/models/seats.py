"""A player's claim on a member of the party. The secret is in a cookie; there is no account."""

from django.db import models

from catalog.stats.value import Choice
from combat.models.campaigns import new_token


class PlayerAttacks(Choice):
    APPROVE = "approve"
    AT_ONCE = "at-once"
    OFF = "off"

    @property
    def label(self) -> str:
        return {"approve": "Wait for my approval", "at-once": "Apply at once", "off": "Are off"}[self.value]


class Seat(models.Model):
    member = models.OneToOneField("PartyMember", models.CASCADE, related_name="seat")
    secret = models.CharField(max_length=40, unique=True, default=new_token)
    notice = models.CharField(max_length=200, blank=True)  # the GM's last answer, until the player acts again

    class Meta:
        ordering = ["member__name"]

    def __str__(self) -> str:
        return self.member.name


class SeatRequest(models.Model):
    """Another phone asks for this seat. If the GM agrees, the seat takes its secret."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="requests")
    secret = models.CharField(max_length=40, unique=True)

    def __str__(self) -> str:
        return f"Seat request {self.pk}"
