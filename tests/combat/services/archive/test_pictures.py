"""Pictures travel in a campaign file, and are checked as they come in."""

import base64
import gzip
import json

import pytest
from django.contrib.auth.models import User
from msgspec.structs import replace
from PIL import Image

from catalog import lookup, stock
from catalog.models import Picture
from catalog.pictures import encoding, store
from catalog.pictures.encoding import name_of
from combat.encounter.commands.backdrops import SetBackdrop
from combat.encounter.commands.portraits import SetPortrait
from combat.models import Campaign
from combat.services import fights, history
from combat.services.archive import exporting, importing, validate_specs
from combat.services.archive.format import BadFileError
from tests.combat.campaign_scenario import ILSA, Evening, find, undo
from tests.pictures import name_for, plain, saved, stored_as


@pytest.fixture
def evening(gm):
    """Ilsa has been red and is blue, and a foe is green."""
    evening = Evening.of(gm)
    brawl = evening.prepared()
    for encounter, name, colour in (
        (evening.home, ILSA, "red"),
        (evening.home, ILSA, "blue"),
        (brawl, "Stormtrooper", "green"),
    ):
        picture = store.keep(stored_as(colour), gm.pk)
        fights.perform(encounter, SetPortrait((find(encounter, name).id,), picture))
    store.keep(stored_as("yellow"), gm.pk)
    return evening


@pytest.fixture
def other(db):
    return User.objects.create(username="other")


def with_pictures(evening, pictures):
    file = json.loads(gzip.decompress(exporting.export(evening.campaign)))
    file["pictures"] = {name: base64.b64encode(content).decode() for name, content in pictures.items()}
    return json.dumps(file).encode()


@pytest.mark.parametrize("quick_bytes", [importing.QUICK_BYTES, 0], ids=["at once", "in turns"])
def test_they_travel_with_those_that_undo_needs(evening, other, monkeypatch, quick_bytes):
    monkeypatch.setattr(importing, "QUICK_BYTES", quick_bytes)
    content = exporting.export(evening.campaign)
    Picture.objects.all().delete()
    copy = Evening(importing.import_campaign(other, content))
    assert Picture.objects.count() == 3
    for colour in ("red", "blue", "green"):
        assert store.read(name_for(colour), other.pk) == stored_as(colour)
        assert store.read(name_for(colour), evening.campaign.owner_id) is None
    assert find(copy.sample("Brawl"), "Stormtrooper").sheet.portrait == name_for("green")
    assert copy.member(ILSA).sheet.portrait == name_for("blue")
    undo(copy.home)
    assert copy.member(ILSA).sheet.portrait == name_for("red")


def test_a_name_without_its_picture_gives_initials_and_no_access(evening, other):
    copy = Evening(importing.import_campaign(other, with_pictures(evening, {})))
    assert copy.member(ILSA).sheet.portrait == ""
    assert store.read(name_for("blue"), other.pk) is None


def webp(side=9, **options):
    return saved(Image.new("RGB", (side, side)), "WEBP", **options)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"<script>alert(1)</script>", "not a picture"),
        (stored_as()[:-20], "cut short"),
        (plain(), "not as swgm saved it"),
        (webp(2561), "not as swgm saved it"),
        (webp(xmp=b"where it was taken"), "not as swgm saved it"),
        (webp(save_all=True, append_images=[Image.new("RGB", (9, 9), "red")]), "not as swgm saved it"),
    ],
    ids=range(6),
)
def test_a_bad_picture_refuses_the_file_and_leaves_nothing(evening, other, content, cause):
    file, before = with_pictures(evening, {name_of(content): content}), Picture.objects.count()
    with pytest.raises(BadFileError, match=cause):
        importing.import_campaign(other, file)
    assert Picture.objects.count() == before
    assert not Campaign.objects.filter(owner=other, name__contains="import")


def test_a_picture_cannot_come_in_under_anothers_name(evening, other):
    with pytest.raises(BadFileError, match="not as swgm saved it"):
        importing.import_campaign(other, with_pictures(evening, {name_for("blue"): stored_as("black")}))


def test_a_damaged_picture_is_left_out_and_told(evening, other):
    Picture.objects.filter(name=name_for("blue")).update(content=b"rubble")
    *_, done = exporting.progress(evening.campaign)
    assert done.left_out == ("Initials take the place of 1 damaged picture.",)
    assert Evening(importing.import_campaign(other, done.content)).member(ILSA).sheet.portrait == ""


def test_a_sheet_from_before_its_entry_had_tactics_still_follows_the_entry(stocked):
    thug = lookup.named("character", "Thug")
    assert stock.spec("Thug").tactics
    assert (
        validate_specs.Figures(validate_specs.local_keys()).spec(replace(thug, tactics="")).source
        == thug.source
    )


def test_a_maps_picture_travels_with_it(evening, other):
    ambush = evening.sample()
    content, proportion = encoding.as_map(saved(Image.new("RGB", (900, 300), "teal")))
    name = store.keep(content, evening.campaign.owner_id)
    fights.perform(ambush, SetBackdrop(name, 60, proportion))
    copy = Evening(importing.import_campaign(other, exporting.export(evening.campaign)))
    assert history.current(copy.sample()).map == history.current(ambush).map
    assert store.read(name, other.pk) == content
