"""Actions whose effects can be counted, so that one lost, doubled or half done shows."""

from combat.models import Encounter
from combat.services import campaigns, history, party
from tests.combat.campaign_scenario import DACE, ILSA, Evening, find
from tests.combat.fights import character

HP = 9000


def sturdy_party(gm):
    campaign = campaigns.create(gm, "Ledger")
    party.add(campaign, character(ILSA, hp=HP), character(DACE, hp=HP))
    return Evening(campaign)


def lost(encounter, name=ILSA):
    return find(encounter, name).harm.lost


def scratch(encounter):
    """The path and values of a request that takes a point from each of the party."""
    who = [find(encounter, name).id for name in (ILSA, DACE)]
    return f"{encounter.get_absolute_url()}do/quick/", {"who": who, "value": "1"}


def assert_whole(encounter):
    """Every position has its snapshot and its log entry, and the list's copy agrees with the fight."""
    stored, fight = Encounter.objects.get(pk=encounter.pk), history.current(encounter)
    assert sorted(stored.snapshots.values_list("position", flat=True)) == list(range(stored.top + 1))
    assert sorted(stored.log.values_list("position", flat=True)) == list(range(1, stored.top + 1))
    assert (stored.finished, stored.round) == (fight.finished, fight.round)
    assert lost(encounter, ILSA) == lost(encounter, DACE)
