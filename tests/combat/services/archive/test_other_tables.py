"""Play goes on during an export or an import."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from combat.encounter.commands.fight import Finish
from combat.models import Campaign, Encounter, Snapshot
from combat.services import campaigns, fights, history
from combat.services.archive import exporting, importing
from tests.combat.campaign_scenario import ILSA, Evening, find, harm

pytestmark = pytest.mark.django_db(transaction=True)


def elsewhere(work):
    """On a connection of its own. It fails if this one holds a lock that it needs."""

    def run():
        try:
            return work()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(run).result()


def test_an_export_lets_its_own_campaign_play_on_and_shows_it_as_it_began(gm):
    evening = Evening.of(gm)
    fight = evening.fight()
    export = exporting.progress(evening.campaign)
    next(export)
    elsewhere(lambda: (harm(fight, ILSA, 5), fights.perform(fight, Finish())))
    *_, done = export
    copy = Evening(importing.import_campaign(gm, done.content))
    assert evening.member(ILSA).harm.lost == 5
    assert (copy.member(ILSA).harm.lost, find(copy.sample("Brawl"), ILSA).harm.lost) == (0, 0)
    assert not history.current(copy.sample("Brawl")).finished


def test_an_abandoned_export_leaves_the_connection_free_to_write(gm):
    evening = Evening.of(gm)
    export = exporting.progress(evening.campaign)
    next(export)
    export.close()
    harm(evening.home, ILSA, 1)
    assert elsewhere(lambda: evening.member(ILSA)).harm.lost == 1


@pytest.fixture
def in_turns(monkeypatch):
    monkeypatch.setattr(importing, "QUICK_BYTES", 0)
    monkeypatch.setattr(importing, "BATCH", 2)
    monkeypatch.setattr(importing, "in_subprocess", lambda work, *arguments, when: work(*arguments))


def test_a_large_import_lets_others_write_and_is_not_listed_until_it_is_whole(gm, in_turns, monkeypatch):
    evening, listed = Evening.of(gm), []

    def another_table(_):
        elsewhere(lambda: (harm(evening.sample(), ILSA, 1), listed.append(len(campaigns.of(gm)))))

    content = exporting.export(evening.campaign)
    monkeypatch.setattr(importing, "sleep", another_table)
    copy = importing.import_campaign(gm, content)
    assert len(listed) > 5
    assert set(listed) == {1}
    assert [each.name for each in campaigns.of(gm)] == ["My campaign", "My campaign (imported)"]
    assert copy.encounters.count() == evening.campaign.encounters.count()


def test_a_large_import_that_fails_leaves_nothing(gm, in_turns, monkeypatch):
    content = exporting.export(Evening.of(gm).campaign)
    before = [model.objects.count() for model in (Campaign, Encounter, Snapshot)]
    monkeypatch.setattr(importing.party_sync, "list_members", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        importing.import_campaign(gm, content)
    assert [model.objects.count() for model in (Campaign, Encounter, Snapshot)] == before
