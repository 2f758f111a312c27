"""A file that is wrong is refused with the reason, and leaves nothing behind."""

import gzip
import json
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from msgspec.structs import replace

from catalog.stats.house_rules import HouseRules
from combat.encounter.commands.fight import Finish
from combat.encounter.party.links import PartyLinks
from combat.models import Campaign, Encounter, PartyMember
from combat.services import campaigns, encounters, fights, history
from combat.services.archive import exporting, format, importing
from combat.services.archive.format import BadFileError
from combat.services.archive.validate_specs import Figures
from tests.combat.campaign_scenario import ILSA, Evening, harm
from tests.combat.encounter.random_commands import playthrough

EDITS = 40


@pytest.fixture
def content(gm):
    evening = Evening.of(gm)
    harm(evening.sample(), ILSA, 3)
    fights.perform(evening.sample(), Finish())
    return exporting.export(evening.campaign)


def counts():
    return [model.objects.count() for model in (Campaign, Encounter, PartyMember)]


def refusal(gm, content):
    before = counts()
    with pytest.raises(BadFileError) as refused:
        importing.import_campaign(gm, content)
    assert counts() == before
    return str(refused.value)


def edited(content, path, value):
    place = file = json.loads(gzip.decompress(content))
    *inner, last = (int(key) if key.lstrip("-").isdigit() else key for key in path.split("/"))
    for key in inner:
        place = place[key]
    place[last] = value
    return json.dumps(file).encode()


def test_what_is_not_a_whole_campaign_file_is_refused(gm, content, monkeypatch):
    text = gzip.decompress(content)
    cases = [
        (content[:-200], "cut short"),
        (content[:500] + bytes([content[500] ^ 1]) + content[501:], "damaged"),
        (text[:-200], "damaged"),
        (b"name,damage\nBlaster,4D\n", "not a campaign file"),
        (b'{"name": "Another tracker"}', "not a campaign file"),
        (b"[1, 2]", "not a campaign file"),
        (b"\x89PNG\r\n\x1a\n\xff\xfe", "not a campaign file"),
        (b'{"a":' * 100_000, "not a campaign file"),
        (text.replace(b"Ilsa", b"\xc9lsa"), "not UTF-8"),
        (b"PK\x03\x04", "zip file"),
        (gzip.compress(b" " * (format.MOST_UNZIPPED + 1), 1), "unzips to more than 128 MB"),
    ]
    for bad, reason in cases:
        assert reason in refusal(gm, bad), bad[:30]
    monkeypatch.setattr(format, "MOST_STATE", 10_000)
    assert "larger than any export" in refusal(gm, content)


def test_each_wrong_edit_is_refused_with_its_place_and_reason(gm, content):
    state = "encounters/-1/steps/0/changes"
    who = f"{state}/combatants/0"
    member = json.loads(gzip.decompress(content))["members"][0]["member"]
    cases = [
        ("format", format.FORMAT + 1, "from a newer swgm"),
        ("state_format", 99, "from a newer swgm"),
        ("name", "", "$.name"),
        ("colour", "red", "unknown field `colour`"),
        ("player_attacks", "o\0n", "Invalid enum value"),
        (f"{who}/sheet/name", "Il\0sa", "for “Ilsa”"),
        ("shown", 99, "shows an encounter that it lacks"),
        ("joined", [0], "when each member joined"),
        ("joined/0", 999, "yet to join"),
        ("party_floor", 999, "undone past"),
        ("encounters/-1/position", 999, "past its last action"),
        ("encounters/-1/after_finish", [], "not the same"),
        ("party/steps/0/changes/round", 1, "in the party, step 0: it is a fight"),
        ("members/1/member", "one", "its members"),
        (f"{state}/rule_set", "classic", "does not fit its sheet or the rules"),
        (f"{state}/round", -1, "“round” cannot be -1"),
        (f"{state}/name", "a\0b", "is not text"),
        (f"{state}/rules/general/round_seconds", 0, "round_seconds"),
        (f"{state}/rules/general/difficulties", {}, "a cell is missing"),
        (f"{state}/rules/craft/fates", [], "at least one row"),
        (f"{state}/rules/damage/medpac", [2, 0, 0], "house rule"),
        (f"{state}/rules/craft/rear_share", 61, "more than all of a ship's batteries"),
        (f"{who}/id", '"><b>', "id is not letters and digits"),
        (f"{who}/member", 987654, "never had a member 987654"),
        (f"{who}/harm/lost", -5, "for “Ilsa Marrek”, “lost” cannot be -5"),
        (f"{who}/harm", {"type": "struct"}, "does not fit"),
        (
            f"{state}/party",
            {"shelved": {member: [{"type": "craft-damage", "level": "shields-blown"}]}},
            "not a level of damage",
        ),
        (f"{who}/berth", {"craft": "nowhere", "role": "pilot"}, "aboard no craft"),
        (f"{who}/sheet/strength", [3000], "too many dice"),
        (f"{who}/sheet/hp", 0, "in “Ilsa Marrek”, “hp” cannot be 0"),
        (f"{who}/sheet/dexterity", [-3], "“dexterity” is below 0D"),
        (f"{who}/sheet/weapons/0/damage", [[10**9, 6, 0]], "“damage” is not a roll"),
        (f"{who}/sheet/skills", {str(n): [3] for n in range(10_001)}, "lists more than 10,000"),
        (f"{who}/sheet/name", "I" * 101, "name is over 100 characters"),
        ("encounters/-1/steps/1/changes/combatants/0", ["nobody", {}], "(“Docking bay ambush”), step 1"),
        (f"{who}/sheet/weapons/0/rate_of_fire", 10**9, "rate_of_fire"),
        (f"{who}/mishap", {"lost_rounds": 10**9}, "lost_rounds"),
        (
            f"{who}/conditions",
            [{"spec": {"name": "X"}, "expiry": {"anchor": "gone", "edge": "end"}}],
            "waits on",
        ),
    ]
    wrong = [
        (path, got)
        for path, value, reason in cases
        if reason not in (got := refusal(gm, edited(content, path, value)))
    ]
    assert wrong == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_file_unzipped_and_saved_by_an_editor_is_read(gm, content, encoding):
    text = json.dumps(json.loads(edited(content, "name", "Édition")), indent=2, ensure_ascii=False)
    assert importing.import_campaign(gm, text.replace("\n", "\r\n").encode(encoding)).name == "Édition"


def test_names_that_look_like_noise_do_not_mislead_the_reading(gm):
    campaign = campaigns.create(gm, "ÿþ§¶Ж中Ã©\u200b" * 11)
    copy = importing.import_campaign(gm, exporting.export(campaign))
    assert copy.name.startswith(campaign.name[:80])


def test_a_failure_while_saving_leaves_nothing(gm, content, monkeypatch):
    monkeypatch.setattr(importing.party_sync, "list_members", lambda *_: 1 / 0)
    before = counts()
    with pytest.raises(ZeroDivisionError):
        importing.import_campaign(gm, content)
    assert counts() == before


def test_the_page_gives_the_reason_by_the_field(gm_client):
    reply = gm_client.post(
        "/campaigns/import/", {"file": SimpleUploadedFile("notes.txt", b"Kessa owes Jabba")}
    )
    assert reply.status_code == 422
    assert "not a campaign file" in reply.context["importing"].errors["file"][0]


def test_an_import_counts_towards_the_most_campaigns(gm_client, content, monkeypatch):
    monkeypatch.setattr(campaigns, "MOST_CAMPAIGNS", 1)
    reply = gm_client.post("/campaigns/import/", {"file": SimpleUploadedFile("a.swgm", content)})
    assert "Delete one to make room" in reply.context["importing"].errors["file"][0]
    assert Campaign.objects.count() == 1


def places(data, path=""):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield f"{path}{key}", value
        if isinstance(value, dict | list):
            yield from places(value, f"{path}{key}/")


def lived_in(campaign, name):
    """A sample with some play in it, less the members that plays make up."""
    fight = history.current(campaign.encounters.get(name=name))
    for _, _, step in playthrough(fight, 1, 40):
        fight = step.fight
    alone = tuple(replace(who, member=None) for who in fight.combatants)
    return replace(fight, combatants=alone, party=PartyLinks(), finished=False)


@pytest.mark.parametrize("name", ["Walkers at the ridge", "Battle over the shipyards (wings)"])
def test_any_edit_is_refused_or_leaves_a_fight_that_shows_and_plays(gm, gm_client, name):
    fight, random = lived_in(campaigns.of(gm)[0], name), Random(0)
    campaign = campaigns.create(gm, "Edited")
    encounters.create(campaign, fight)
    content, accepted = exporting.export(campaign), 0
    every = list(places(json.loads(gzip.decompress(content))))
    paths = [path for path, _ in every if "/rules/" not in path or random.random() < 0.1]
    for path in random.sample(paths, EDITS):
        value = random.choice([None, 0, -1, 7, 999_999_999, "", "x", [], {}, True, random.choice(every)[1]])
        try:
            imported = importing.import_campaign(gm, edited(content, path, value))
        except BadFileError:
            continue
        accepted += 1
        assert gm_client.get(imported.get_absolute_url()).status_code == 200, (path, value)
        for fight in encounters.of([imported]):
            assert gm_client.get(fight.get_absolute_url()).status_code == 200, (path, value)
            list(playthrough(history.current(fight), 0, 25))
    assert 0 < accepted < EDITS


def test_a_power_or_a_jump_that_could_not_be_played_is_refused(gm, content):
    who = "encounters/-1/steps/0/changes/combatants/0"
    rolls = [{"skill": "alter", "cases": [{"difficulty": "easy"}]}]
    power = {"type": "power", "name": "Wrath", "rolls": rolls, "dark_side_points": 10**12}
    cases = [
        (f"{who}/sheet/powers", [power], "too many Dark Side Points"),
        (f"{who}/plot", {"navigator": "a", "rounds": 1, "points": 10**12}, "too many Character Points"),
        (f"{who}/plot", {"navigator": "a", "rounds": 1}, "only a single craft plots a jump"),
    ]
    for path, value, reason in cases:
        assert reason in refusal(gm, edited(content, path, value)), path


def test_the_stock_house_rules_pass_the_checks_that_a_file_meets():
    assert Figures({}, ()).rules_source(HouseRules()) is None
