"""Sets up a sample with the same commands that a GM would use."""

from collections.abc import Callable
from random import Random
from typing import Any

from msgspec.structs import replace

from catalog import lookup, stock
from catalog.kinds import kind_of
from catalog.stats.characters import CharacterSpec
from catalog.stats.die_codes import DieCode
from catalog.stats.skills import Attribute
from combat.encounter import typed_places
from combat.encounter.command import Command, apply
from combat.encounter.commands.order import NextTurn
from combat.encounter.commands.places import DrawPlace, Outline
from combat.encounter.commands.positions import SetPosition
from combat.encounter.commands.roster import Add, Recruit
from combat.encounter.state import Fight
from combat.rules.combatant import Sheet, Side
from combat.rules.dice import Dice
from combat.rules.map.values import Shape

Script = Callable[["Stage"], None]
SAMPLES: dict[str, tuple[int, Script]] = {}
NOTES: dict[str, str] = {}


def sample(name: str, place: int, notes: str = "") -> Callable[[Script], Script]:
    def register(script: Script) -> Script:
        SAMPLES[name] = place, script
        NOTES[name] = notes
        return script

    return register


def entry(name: str, /, **changes: Any) -> Any:
    """The catalog's entry, or the stock one if a GM has deleted it."""
    spec = stock.spec(name)
    return replace(lookup.named(kind_of(spec), spec.name) or spec, **changes)


def hero(name: str, attributes: str, skills: str, weapons: list[Any], armour: list[Any]) -> CharacterSpec:
    """Attributes are in the order of the sheet, and skills like `blaster 5D, dodge 4D`."""
    codes: dict[str, Any] = dict(zip(Attribute, map(DieCode.parse, attributes.split()), strict=True))
    listed = (skill.rsplit(" ", 1) for skill in skills.split(", "))
    return CharacterSpec(
        name=name,
        **{str(attribute): code for attribute, code in codes.items()},
        skills={skill: DieCode.parse(code) for skill, code in listed},
        weapons=tuple(weapons),
        armour=tuple(armour),
        character_points=5,
        force_points=1,
    )


class Stage:
    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self._dice = Dice(Random())

    def do(self, command: Command) -> None:
        self.fight = apply(self.fight, command, self._dice).fight

    def add(
        self, sheet: Sheet, initiative: int | None, count: int = 1, side: Side = Side.FOE, **how: Any
    ) -> str:
        """Returns the id of the first."""
        known = {who.id for who in self.fight.combatants}
        self.do(Add((Recruit(sheet, count),), side=side, initiative=initiative, **how))
        return next(who.id for who in self.fight.combatants if who.id not in known)

    def place(self, typed: str, x: float, y: float, width: float, height: float | None = None) -> None:
        """With no height it is a circle."""
        shape = Shape.RECTANGLE if height else Shape.CIRCLE
        self.do(DrawPlace(typed_places.read(typed).features, Outline(x, y, width, height or width, shape)))

    def put(self, first: str, *spots: tuple[float, float], heading: float | None = None) -> None:
        """Those who were added with `first`, each on one of the spots."""
        joined = next(who.joined for who in self.fight.combatants if who.id == first)
        together = [who for who in self.fight.combatants if who.joined == joined]
        for who, (x, y) in zip(together, spots, strict=True):
            self.do(SetPosition(who.id, x, y, heading))

    def started(self) -> Fight:
        self.do(NextTurn(self.fight.round, self.fight.turn))
        return self.fight
