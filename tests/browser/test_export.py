"""The page that follows an export."""

from playwright.sync_api import expect

from combat.encounter.commands.fight import Rename
from combat.services import fights
from combat.services.archive import importing
from tests.combat.campaign_scenario import ILSA, Evening, harm


def test_a_damaged_campaign_is_saved_and_the_gm_is_told_what_is_missing(gm_page, gm, axe):
    page, fight = gm_page, Evening.of(gm).sample()
    fights.perform(fight, Rename("<b>Ambush</b>"))
    harm(fight, ILSA, 5)
    fight.snapshots.filter(position=fight.position).update(state=b"\x01damaged")

    page.route("**/export/?progress", lambda route: route.fulfill(body='{"done": 1, "steps": 9}\n'), times=1)
    page.goto("/campaigns/")
    page.get_by_role("link", name="Export").click()
    expect(page.locator("#export-status")).to_contain_text("no file was made")
    with page.expect_download() as download:
        page.get_by_role("link", name="Try again").click()
    expect(page.get_by_role("alert")).to_contain_text("“<b>Ambush</b>”: its current state is damaged")
    axe(page)
    assert download.value.suggested_filename == "my-campaign.swgm"
    copy = importing.import_campaign(gm, download.value.path().read_bytes())
    assert copy.encounters.count() == fight.campaign.encounters.count()
