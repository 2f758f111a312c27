import pytest

from catalog.transfer.catalog_snapshot import CatalogSnapshot
from catalog.transfer.files import decoded, plan_for

SHEET = "Name;Scale;Length;Hull\r\n{};walker;12,5;2D+1\r\nSkiff;speeder;1600;1D\r\n"
BLOCK = "{}. All stats are 2D except: Strength 3D+1, blaster 4D. Move: 10.\nBlaster pistol (4D), comlink.\n"
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
@pytest.mark.parametrize("layout", [SHEET, BLOCK, "Name,Hull\n{},2D\n"], ids=["sheet", "block", "row"])
def test_one_or_two_accents_are_enough(layout, encoding):
    for name in ("Café Barge", "Padmé’s guard", "Jäger", "Große Kanone", "Blaster ×2"):
        text, notes = layout.format(name), []
        assert decoded(text.encode(encoding), notes) == text
        assert bool(notes) == (encoding in ("cp1252", "utf-16-le", "utf-16-be"))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251", "cp866", "koi8-r", "iso8859-5"])
def test_cyrillic_is_read(encoding):
    text = SHEET.format("Имперский звездный разрушитель типа Победа")
    assert decoded(text.encode(encoding), []) == text


def test_a_pdfs_bullets_do_not_hide_that_it_is_utf_8():
    text = "\uf0a2 DOCK\n\uf0a2 GUARD\n\n" + BLOCK.format("Type: Guard") * 3
    assert decoded(text.encode(), []) == text


@pytest.mark.parametrize("name", ["Walker™", "Дроид", "\uf0a2 DOCK", "a→b", "✔️ Done", "🚀 Skiff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_file_too_short_to_tell_is_right_or_says_what_to_do(name, encoding):
    text, notes = f"Name,Hull\n{name},2D\n", []
    is_right = decoded(text.encode(encoding), notes) == text
    assert is_right or (encoding == "utf-8" and "byte-order mark" in notes[0])


@pytest.mark.parametrize("text", ["Café,Größe\nBarge,2\n", "Name,Hull\nCafé Barge,lots\n"])
def test_a_refusal_names_an_encoding_that_was_guessed(text):
    plan = plan_for(text.encode("cp1252"), CatalogSnapshot(), "craft", "barges.csv")
    assert len(plan.faults) == 2
    assert "read as cp1252" in plan.faults[1]
