"""The attack table and its modifiers, from plain figures."""

from collections.abc import Iterator
from functools import cached_property

from catalog.stats.die_codes import NO_DICE, ONE_DIE, DieCode
from catalog.stats.enums import Cover, Light, Scale, Smoke
from catalog.stats.house_rules import HouseRules
from catalog.stats.house_rules.shapes import row_for
from catalog.stats.ranges import Band
from catalog.stats.rolls import Roll
from catalog.stats.value import Value

D20 = Roll(1, 20)
NATURAL = D20.sides


def table_number(skill: DieCode, defence: DieCode, band: Band, rules: HouseRules) -> int:
    table = rules.to_hit
    skill, defence = max(skill, ONE_DIE), max(defence, ONE_DIE)
    row = table.per_dodge_die * (defence.dice - 1) + (table.for_two_pips if defence.pips == 2 else 0)
    return _on_the_die(table.base - table.per_skill_die * skill.dice + row + table.ranges[band])


def _on_the_die(number: int) -> int:
    return max(1, min(NATURAL, number))


def defence_by_length(length: float | None, rules: HouseRules) -> DieCode:
    rows = rules.to_hit.length
    return (row_for(rows, length or 0) or rows[0]).dodge


class Circumstances(Value, frozen=True, kw_only=True):
    attacker: Scale = Scale.CHARACTER
    target: Scale = Scale.CHARACTER
    speed: int = 0  # the difference, km/h
    manoeuvrability: DieCode = NO_DICE
    fire_control: DieCode = NO_DICE
    profile: bool = False
    cover: Cover = Cover.NONE
    smoke: Smoke = Smoke.NONE
    light: Light = Light.GOOD
    others: tuple[tuple[str, int], ...] = ()


class ToHit(Value, frozen=True, dict=True):
    table: int
    modifiers: tuple[tuple[str, int], ...]

    @property
    def modifier(self) -> int:
        return sum(points for _, points in self.modifiers)

    @cached_property
    def unbounded(self) -> int:
        """What the die and a Character Point must reach together."""
        return self.table - self.modifier

    @cached_property
    def needs(self) -> int:
        """The natural roll. A 20 always hits."""
        return _on_the_die(self.unbounded)

    @property
    def chance(self) -> float:
        return (NATURAL + 1 - self.needs) / NATURAL

    def hits(self, face: int, bought: int = 0) -> bool:
        return face == NATURAL or face + bought >= self.unbounded


def to_hit(skill: DieCode, defence: DieCode, band: Band, given: Circumstances, rules: HouseRules) -> ToHit:
    modifiers = tuple(modifier for modifier in _modifiers(given, rules) if modifier[1])
    return ToHit(table_number(skill, defence, band, rules), modifiers)


def _modifiers(given: Circumstances, rules: HouseRules) -> Iterator[tuple[str, int]]:
    table = rules.to_hit
    yield "scale", table.scale[given.attacker.for_points][given.target.for_points]
    if not given.attacker.is_starship and (row := row_for(table.speed, given.speed)):
        yield f"{given.speed} km/h apart", row.modifier
    if row := row_for(table.manoeuvrability, given.manoeuvrability.dice):
        yield "manoeuvrability", row.modifier
    yield "fire control", table.fire_control * max(0, given.fire_control.dice)
    yield "narrow profile", table.profile if given.profile else 0
    yield f"{given.cover} cover", table.cover[given.cover]
    yield f"{given.smoke.label.lower()} smoke", table.smoke[given.smoke]
    yield "poor light" if given.light is Light.POOR else given.light.value, table.light[given.light]
    yield from given.others
