"""A phone that is watching learns nothing of a fight's preparation."""

from playwright.sync_api import expect

from combat.services import campaigns, encounters
from tests.combat.services.test_showing import Stored, prepare


def test_a_phone_sees_the_fight_only_as_it_stands_at_the_start(gm, gm_page, phone):
    campaign = campaigns.create(gm, "Outer Rim")
    game = prepare(Stored(encounters.create(campaign, encounters.new_fight("Ambush"))))
    player = phone(campaign.player_path)
    gm_page.goto(game.encounter.get_absolute_url())
    gm_page.get_by_role("button", name="Start").first.click()
    seen = player.locator("body")
    expect(seen).to_contain_text("Stormtrooper 2")
    for secret in ("Stormtrooper 3", "hunter", "Aiming", "AT-ST", "join"):
        expect(seen).not_to_contain_text(secret)
    gm_page.get_by_role("button", name="Undo").click()
    expect(gm_page.get_by_text("Not shown to players")).to_be_attached()
    expect(seen).not_to_contain_text("Stormtrooper")
    gm_page.get_by_role("button", name="Redo").click()
    expect(seen).to_contain_text("Stormtrooper 2")
