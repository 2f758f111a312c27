"""A file of each released format must always import. With SWGM_FREEZE=1, this writes the current format's."""

import os
from pathlib import Path

import pytest

from catalog import stock
from catalog.stats.enums import RuleSetName
from catalog.stats.house_rules.classic import Wound
from combat.encounter.commands.fight import Finish, Reopen
from combat.encounter.commands.roster import Remove
from combat.encounter.commands.set_wounds import SetWounds
from combat.services import encounters, fights, history, party
from combat.services.archive import exporting, format, importing
from tests.combat.campaign_scenario import (
    DACE,
    ILSA,
    SHIP,
    TARRUK,
    Evening,
    find,
    harm,
    keep,
    names,
    redo,
    undo,
)

HERE = Path(__file__).parent


def freeze(evening):
    brawl, ambush = evening.fight(RuleSetName.CLASSIC), evening.sample()
    fights.perform(brawl, SetWounds(find(brawl, TARRUK).id, Wound.WOUNDED))
    fights.perform(brawl, Finish())
    harm(ambush, ILSA, 5)
    keep(ambush, find(ambush, "Stormtrooper 1"))
    fights.perform(ambush, Finish())
    fights.perform(evening.home, Remove((evening.member(DACE).id,)))
    harm(ridge := evening.sample("Walkers at the ridge"), "AT-ST", 20)
    undo(ridge)
    (HERE / f"format-{format.FORMAT}.swgm").write_bytes(exporting.export(evening.campaign))


@pytest.mark.parametrize("number", range(1, format.FORMAT + 1))
def test_each_format_imports_and_plays_on(gm, gm_client, number):
    if os.environ.get("SWGM_FREEZE") and number == format.FORMAT:
        stock.add_missing()
        freeze(Evening.of(gm))
    old = Evening(importing.import_campaign(gm, (HERE / f"format-{number}.swgm").read_bytes()))
    assert names(old.home) == [ILSA, TARRUK, SHIP, "Stormtrooper 1"]
    assert [member.name for member in party.former(old.campaign)] == [DACE]
    assert find(old.fight(RuleSetName.CLASSIC), TARRUK).harm.wound is Wound.WOUNDED

    assert "Ilsa Marrek is hit for 5" in str(history.every_event(old.sample())[0])
    assert old.member(ILSA).harm.lost == 5
    fights.perform(old.sample(), Reopen())
    assert old.member(ILSA).harm.lost == 0
    redo(ridge := old.sample("Walkers at the ridge"))
    assert find(ridge, "AT-ST").harm.lost == 20

    pages = [each.get_absolute_url() for each in (old.campaign, *encounters.of([old.campaign]))]
    assert [gm_client.get(page).status_code for page in pages] == [200] * 8
