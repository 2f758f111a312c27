"""Notes, hazards, the order of encounters and keeping heroes, through the pages."""

import re

import pytest

from catalog.stats.enums import RuleSetName
from combat.encounter.commands.fight import Rename
from combat.models import Encounter
from combat.models.encounters import LONGEST_NOTES
from combat.services import campaigns, encounters, fights, history, notes, party
from combat.services.archive.exporting import export
from combat.services.archive.importing import import_campaign
from combat.views.notes_html import rendered
from combat.views.paging import PAGE_SIZE
from tests.combat.fights import hero
from tests.combat.tracker_client import BAD_INPUT, REFUSED, Desk, words
from tests.html_forms import FormData

SECRET = "The steward is the traitor"


@pytest.fixture
def desk(gm, gm_client):
    return Desk.of(gm, gm_client, hero("Kessa", hp=40), hero("Oren", hp=40), "2 Stormtrooper")


def write(desk, text, version=0, status=200):
    return desk.post("notes/edit/", {"text": text, "version": version}, status)


def drums(desk):
    desk.submit("hazard", called="Fuel drums", damage="2D")
    return desk.fight.hazards[-1].id


def test_a_roll_may_run_across_emphasis_and_lines():
    html = rendered("Make a **Moderate**\n*security* roll, *or* take 4D+2.").html
    assert re.findall(r"<button [^>]*?(data-.*?)>(.*?)</button>", html, re.DOTALL) == [
        ('data-check="security" data-difficulty="moderate"', "Moderate\nsecurity roll"),
        ('data-do="do/roll/" data-wanted="4D+2" data-secret="on"', "4D+2"),
    ]
    assert re.sub("<.*?>", "", html).split() == "Make a Moderate security roll, or take 4D+2.".split()  # noqa: SIM905
    assert html.count("<em>") == html.count("</em>") == 2


def test_markup_and_links_stay_harmless():
    html = rendered(
        '<script>x</script> <b data-do="undo/">6D</b> ![map](https://example.org/a.png) [a](javascript:x) '
        "[b](/sign-out/) <data:text/html,x> [take 5D](https://example.org) `3D`\n\n|a|\n|-:|\n|b|"
    ).html
    assert set(re.findall(r"<(\w+)", html)) == {
        "p",
        "a",
        "button",
        "code",
        "table",
        "thead",
        "tbody",
        "tr",
        "th",
        "td",
    }
    assert re.findall(r'href="(.*?)"', html) == ["https://example.org/a.png", "https://example.org"]
    assert (html.count("<button"), html.count("noopener"), html.count("style=")) == (1, 2, 0)


def test_a_table_of_countless_empty_cells_stays_text():
    assert "<td" not in rendered("|a" * 300 + "\n" + "|-" * 300 + "\n|" * 200).html


def test_notes_are_on_the_page_and_nowhere_in_play(desk):
    write(desk, SECRET)
    assert SECRET in desk.get().text
    assert SECRET in desk.get("notes/").text
    assert SECRET not in desk.do("next").text + repr(desk.fight) + desk.players_see()
    assert desk.steps == 1


def test_undo_and_a_slower_action_leave_an_edit_alone(desk):
    desk.next()
    read_earlier = Encounter.objects.get(pk=desk.encounter.pk)
    write(desk, SECRET)
    fights.perform(read_earlier, Rename("Brawl"))
    assert 'id="notes-version" data-version="1"' in " ".join(desk.undo().text.split())
    assert notes.of(desk.encounter).text == SECRET


def test_a_second_tab_is_shown_the_other_version_before_it_saves(desk):
    write(desk, "First tab")
    write(desk, "First tab")  # a repeat is no clash
    clash = write(desk, "Second tab", status=BAD_INPUT)
    assert "First tab" in words(clash)
    assert notes.of(desk.encounter).text == "First tab"
    desk.post("notes/edit/", FormData(clash.text).data)
    assert notes.of(desk.encounter).text == "Second tab"
    assert "before the last save First tab" in words(desk.get("notes/edit/"))


@pytest.mark.parametrize(
    ("text", "reason"), [("x" * (LONGEST_NOTES + 1), "up to 200,000"), ("a\0b", "Null")], ids=["long", "null"]
)
def test_refused_notes_come_back_whole(desk, text, reason):
    refused = write(desk, text, status=BAD_INPUT)
    assert reason in refused.text
    assert text in refused.text


def test_a_hazard_goes_off_on_a_selection_in_one_step(desk):
    hazard = drums(desk)
    assert "Fuel" not in desk.players_see()
    assert f'data-hazard="{hazard}"' in desk.get("selection/", "Kessa", "Oren").text
    desk.do("set-off", "Kessa", "Oren", hazard=hazard, damage="7")
    assert [desk.points(name)["HP"] for name in ("Kessa", "Oren")] == [33, 33]
    assert "Kessa is hit by Fuel drums" in desk.players_see()
    desk.undo()
    assert [desk.points(name)["HP"] for name in ("Kessa", "Oren")] == [40, 40]


@pytest.mark.parametrize("rule_set", RuleSetName)
def test_a_hazard_waits_for_the_chance_to_save_a_hero(gm, gm_client, rule_set):
    desk = Desk.of(gm, gm_client, hero("Kessa", hp=50, character_points=5), "Thug", rule_set=rule_set)
    desk.submit("hazard", called="Reactor", damage="12D")
    unhurt = desk["Kessa"].harm
    desk.do("set-off", "Thug", "Kessa", hazard=desk.fight.hazards[0].id, damage="52")
    assert (desk["Kessa"].harm, desk.encounter.pending.count()) == (unhurt, 1)
    desk.answer("no")
    assert desk["Kessa"].harm != unhurt
    assert (desk.steps, desk["Kessa"].character_points) == (2, 5)


def test_a_hazards_dialogs(desk):
    item = {"item": drums(desk)}
    desk.submit("hazard", query=item, damage="lots", status=BAD_INPUT)
    desk.submit("hazard", query=item, damage="3D+1")
    desk.submit("hazard-victims", query=item, caught=desk.ids("Oren"), damage="1 2 3")
    assert desk.points("Oren")["HP"] == 33
    desk.do("remove-hazard", **item)
    desk.get("do/set-off/", "Oren", status=REFUSED)


@pytest.mark.parametrize("copy", [encounters.duplicate, encounters.run_again])
def test_a_copy_has_the_notes_and_hazards_and_comes_next(desk, copy):
    write(desk, SECRET)
    drums(desk)
    last = encounters.create(desk.encounter.campaign, encounters.new_fight("Last"))
    made = copy(desk.encounter)
    assert (notes.of(made).text, history.current(made).hazards) == (SECRET, desk.fight.hazards)
    assert list(encounters.in_order([last.campaign])) == [desk.encounter, made, last]


def prepared(gm, names):
    campaign = campaigns.create(gm, "Heist")
    return {name: encounters.create(campaign, encounters.new_fight(name)) for name in names}


def listed(response):
    return re.findall(r'<a id="encounter-[^>]*>(.*?)</a>', response.text)


def move(client, encounter, **where):
    return client.post(f"{encounter.get_absolute_url()}move/", where, follow=True)


def test_the_order_is_the_gms_and_editing_keeps_it(gm, gm_client):
    made = prepared(gm, "ABC")
    assert listed(move(gm_client, made["C"], before=made["A"].pk)) == [*"CAB"]
    assert listed(move(gm_client, made["C"], before=made["A"].pk)) == [*"CAB"]
    fights.perform(made["B"], Rename("D"))
    assert (
        listed(gm_client.get("/")) == listed(gm_client.get(made["A"].campaign.get_absolute_url())) == [*"CAD"]
    )
    assert move(gm_client, made["A"], after=prepared(gm, "Z")["Z"].pk).status_code == REFUSED


def test_the_list_follows_an_encounter_to_the_next_page(gm, gm_client):
    *_, last_on_page, beyond = prepared(gm, map(str, range(PAGE_SIZE + 1))).values()
    assert re.search(rf'name="after"\s+value="{beyond.pk}"', gm_client.get("/").text)
    assert listed(move(gm_client, last_on_page, after=beyond.pk)) == [last_on_page.name]


def test_a_campaign_file_has_notes_hazards_and_order(gm, desk):
    write(desk, SECRET)
    drums(desk)
    first = encounters.create(desk.encounter.campaign, encounters.new_fight("First"))
    encounters.move(first, desk.encounter.pk, after=False)
    imported = encounters.in_order([import_campaign(gm, export(first.campaign))])
    assert [(each.name, notes.of(each).text) for each in imported] == [("First", ""), ("Skirmish", SECRET)]
    assert history.current(imported[1]).hazards == desk.fight.hazards


def members(desk):
    return [who.name for who in party.current(desk.encounter.campaign).combatants]


def test_the_finish_offers_to_keep_new_heroes(desk):
    desk.do("quick", "Kessa", value="5")
    assert "Keep all 2 Keep Kessa Keep Oren" in words(desk.do("finish"))
    assert "Keep Kessa" not in words(desk.do("keep-newcomers"))
    assert members(desk) == ["Kessa", "Oren"]
    assert party.current(desk.encounter.campaign).combatants[0].harm == desk["Kessa"].harm
    desk.do("keep-newcomers", status=REFUSED)
    desk.undo()
    assert members(desk) == []
    desk.do("keep-newcomers", "Oren")
    assert members(desk) == ["Oren"]


def test_a_namesake_of_a_member_is_not_offered(desk):
    party.add(desk.encounter.campaign, desk["Kessa"].sheet)
    assert "Keep Kessa" not in words(desk.do("finish"))
    assert "Keep Oren" in words(desk.get())
