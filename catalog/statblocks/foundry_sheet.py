"""The weapons sheet of Foundry's Star Wars D6 system, whose damage is in two columns."""

import re
from dataclasses import replace

from catalog.statblocks.delimited import Row, Spreadsheet, heading_key, plain_number
from catalog.statblocks.drafts import Draft, Notes, Unreadable
from catalog.statblocks.labels import fields_in
from catalog.statblocks.titles import cleaned
from catalog.statblocks.weapons import WEAPON_WORDS, read_weapon
from catalog.stats.die_codes import MOST_DICE, DieCode
from catalog.stats.numbers import parse_whole
from catalog.stats.value import NotationError, quoted

HEADINGS = frozenset({"name", "damagedice", "damagepips"})
_MARKS = re.compile(r"\( ?\+ ?STR ?\)|innermost radius", re.I)


def read_weapons(table: Spreadsheet) -> list[Draft]:
    drafts = []
    faults: list[str] = []
    for row in table.rows:
        try:
            drafts.append(_weapon(table, row))
        except Unreadable as error:
            faults += error.faults
    if faults:
        raise Unreadable(*faults)
    return drafts


def _weapon(table: Spreadsheet, row: Row) -> Draft:
    columns = {heading_key(heading): at for at, heading in enumerate(table.headings)}
    cells = {key: row.cells[at] for key, at in columns.items()}

    def whole(key: str, *, needed: bool = False) -> int:
        text = plain_number(cells.get(key, ""))
        try:
            number = parse_whole(text) if text or needed else 0
            if abs(number) > MOST_DICE:
                raise NotationError(f"{quoted(text)} is too many. The most is {MOST_DICE}.")
        except NotationError as error:
            raise Unreadable(f"{table.place(row, columns[key])}: {error}") from None
        return number

    printed, notes = " ".join(cells["name"].split()), Notes()
    name = cleaned(_MARKS.sub("", printed))
    code = DieCode.of(whole("damagedice", needed=True), whole("damagepips"))
    lines = [f"Damage: {'STR+' if re.search(r'[+] ?STR', printed, re.I) else ''}{code}"]
    # The sheet files grenades under Melee and slugthrowers under Blaster, so a telling name outranks it.
    if not WEAPON_WORDS.search(name) and cells.get("attackskill"):
        lines.append(f"Skill: {cells['attackskill']}")
    if cells.get("range"):
        lines.append(f"Range: {cells['range']}")
    if bonus := whole("weaponbonus"):
        notes.passed_over(f"weaponBonus {bonus}")
    weapon = read_weapon(name, fields_in("\n".join(lines)), notes)
    notes.flags[:] = [flag for flag in notes.flags if flag.field != "skill"]
    return replace(notes.draft(weapon), place=table.place(row))
