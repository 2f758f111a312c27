"""A campaign's party. Its sheets and harm are the state of `Campaign.party`, which these rows follow."""

from django.db import models

from catalog.kinds import LONGEST_NAME
from combat.encounter import storage
from combat.models.campaigns import Campaign
from combat.models.encounters import Encounter
from combat.rules.combatant import Combatant


class PartyMember(models.Model):
    """`Combatant.member` is its key. The row outlives a removal, so that the member can be brought back."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    name = models.CharField(max_length=LONGEST_NAME)
    is_character = models.BooleanField(default=True)
    present = models.BooleanField(default=False)  # in the party now
    # The position in the party's history at which they first joined. None if that is to come, or was undone.
    joined = models.PositiveIntegerField(null=True, blank=True, default=0)
    state = models.BinaryField(default=b"")  # a fight that holds only this member; empty until they join

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def combatant(self) -> Combatant:
        """Between fights, or as they were on leaving the party."""
        return storage.unpack_fight(bytes(self.state)).combatants[0]


class Homecoming(models.Model):
    """The members before and after a finished fight wrote to them, so that it can be taken back."""

    encounter = models.OneToOneField(Encounter, models.CASCADE, primary_key=True, related_name="homecoming")
    before = models.BinaryField()  # each is a fight that holds only those members
    after = models.BinaryField()

    def __str__(self) -> str:
        return f"Homecoming {self.pk}"
