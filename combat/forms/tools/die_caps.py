"""The form for a roll across scales."""

import re

from catalog.stats.die_codes import NO_DICE
from catalog.stats.enums import Scale
from catalog.stats.value import NotationError, quoted
from combat.forms.tools.base import ToolForm
from combat.forms.tools.fields import Notation, choice, die_code, whole
from combat.rules.classic.scaling import Chart, scaled
from combat.rules.log_lines import plural
from combat.rules.pools import SIDES, Pool

MOST_TOTAL = 1000


def _faces(text: str) -> tuple[int, ...]:
    if not re.fullmatch(r"[1-6](?:[\s,+]+[1-6])*[\s,]*", text):
        raise NotationError(f"{quoted(text)} is not a list of faces from 1 to 6. Write them like 1, 3, 5.")
    return tuple(map(int, re.findall(r"\d", text)))


def _wild_faces(text: str) -> tuple[int, ...]:
    *earlier, last = faces = _faces(text)
    if last == SIDES or any(face != SIDES for face in earlier):
        raise NotationError(
            "The wild die is rolled again after a 6, and only then. Write it like 4, or 6, 6, 1."
        )
    return faces


class DieCapsForm(ToolForm):
    example = {
        "chart": "hit",
        "attacker": "walker",
        "target": "character",
        "code": "4D+1",
        "difficulty": "10",
    }
    legends = {"chart": "The roll", "faces": "Your own dice, as they fell"}
    wide = ("faces", "wild")

    chart = choice("Rolling to", Chart, required=True)
    attacker = choice("Weapon's scale", Scale)
    target = choice("Target's scale", Scale)
    code = die_code("Die code")
    difficulty = whole("Difficulty", 0, MOST_TOTAL)

    faces = Notation("The ordinary dice", _faces)
    wild = Notation("The wild die, with its re-rolls", _wild_faces)

    def scales(self) -> tuple[Scale, Scale]:
        given = self.given()
        return given.get("attacker", Scale.CHARACTER), given.get("target", Scale.CHARACTER)

    def pool(self) -> Pool | None:
        return scaled(
            self.cleaned_data["code"] or NO_DICE, self.cleaned_data["chart"], *self.scales(), self.rules
        )

    def check_together(self) -> None:
        given, pool = self.given(), self.pool()
        if pool is None:
            return
        if "code" not in given:
            if given.keys() & {"faces", "wild", "difficulty"}:
                self.add_error("code", "Give the code that is rolled, like 4D+1.")
        elif given.keys() & {"faces", "wild"}:
            shown = len(given.get("faces", ())) + ("wild" in given)
            if shown != pool.code.dice:
                wanted = f"{plural(pool.plain_dice, 'face')} here, and the wild die apart"
                self.add_error("faces", f"{pool.code} shows {wanted if pool.code.dice else 'no faces'}.")
