"""The numbers and tables of the classic D6 rules."""

from typing import Annotated, Any

from msgspec import Meta

from catalog.stats.die_codes import ONE_DIE, DieCode
from catalog.stats.enums import Cover, Difficulty, Light, Scale, Smoke
from catalog.stats.house_rules.shapes import Count, Few, Positive, Section, Span, grid, keyed
from catalog.stats.ranges import Band
from catalog.stats.rolls import Roll
from catalog.stats.value import Choice

Cap = Annotated[int, Meta(ge=1, le=6)] | None  # None is a dash on the chart: it cannot be done
Chart = dict[Scale, dict[Scale, Cap]]


class Wound(Choice):
    """From the least to the worst."""

    UNHURT = "unhurt"
    STUNNED = "stunned"
    WOUNDED = "wounded"
    WOUNDED_TWICE = "wounded-twice"
    INCAPACITATED = "incapacitated"
    MORTALLY_WOUNDED = "mortally-wounded"
    KILLED = "killed"


class Damage(Choice):
    """From the least to the worst."""

    UNDAMAGED = "undamaged"
    SHIELDS_BLOWN = "shields-blown"
    LIGHT = "lightly-damaged"
    HEAVY = "heavily-damaged"
    SEVERE = "severely-damaged"
    DESTROYED = "destroyed"


class Fault(Choice):
    MANOEUVRABILITY = "manoeuvrability-lost"
    SHIELDS = "shields-lost"
    MOVES = "moves-lost"
    WEAPON_DESTROYED = "weapon-destroyed"
    WEAPON_DISABLED = "weapon-disabled"
    WEAPON_SYSTEM = "weapon-system-disabled"
    WEAPONS_OFF = "weapons-off"
    HYPERDRIVE_OFF = "hyperdrive-off"
    DEAD_IN_SPACE = "dead-in-space"
    POWER_PLANT = "power-plant-destroyed"
    CONTROLS_DEAD = "controls-dead"
    EXPLODES = "explodes"
    BREAKS_UP = "breaks-up"
    DESTROYED = "destroyed"


class WoundRow(Span, frozen=True):
    wound: Annotated[Wound, Meta(title="Result")]


class DamageRow(Span, frozen=True):
    damage: Annotated[Damage, Meta(title="Result")]
    aboard: Annotated[DieCode, Meta(title="Those aboard take")]


class SystemRow(Span, frozen=True):
    fault: Annotated[Fault, Meta(title="Result")]
    amount: Annotated[Few, Meta(title="Dice or moves lost")] = 0


SystemTable = tuple[SystemRow, ...]
_ON_1D = {"covers": (1, 6)}


def _dice(*counts: int) -> list[DieCode]:
    return [DieCode.of(count) for count in counts]


class ClassicRules(Section, frozen=True):
    ranges: Annotated[dict[Band, Difficulty], Meta(title="Difficulty by range")] = keyed(
        Band, tuple(Difficulty)[:4]
    )
    melee: Annotated[
        Difficulty, Meta(title="Difficulty in melee", description="Unless the weapon has its own.")
    ] = Difficulty.EASY
    cover: Annotated[dict[Cover, DieCode], Meta(title="Cover adds to the difficulty")] = keyed(
        Cover, _dice(0, 1, 2, 4)
    )
    smoke: Annotated[dict[Smoke, DieCode], Meta(title="Smoke adds to the difficulty")] = keyed(
        Smoke, _dice(0, 1, 2, 4)
    )
    light: Annotated[dict[Light, DieCode], Meta(title="Light adds to the difficulty")] = keyed(
        Light, _dice(0, 1, 2, 3, 4)
    )
    per_action: Annotated[DieCode, Meta(title="Skills lose, per action after the first")] = ONE_DIE
    declared_dodges: Annotated[
        bool,
        Meta(
            title="Only declared dodges count",
            description="They cost an action and stand even when low. Otherwise all targets dodge free.",
        ),
    ] = False
    attack_points: Annotated[Few, Meta(title="Most Character Points on an attack or damage")] = 2
    defence_points: Annotated[Few, Meta(title="Most Character Points on a dodge or resistance")] = 5

    wounds: Annotated[tuple[WoundRow, ...], Meta(title="Wounds, by damage minus resistance")] = (
        WoundRow(0, 3, Wound.STUNNED),
        WoundRow(4, 8, Wound.WOUNDED),
        WoundRow(9, 12, Wound.INCAPACITATED),
        WoundRow(13, 15, Wound.MORTALLY_WOUNDED),
        WoundRow(16, None, Wound.KILLED),
    )
    stun_penalty: Annotated[DieCode, Meta(title="Skills lose, per fresh stun")] = ONE_DIE
    stun_rounds: Annotated[Positive, Meta(title="Rounds that a stun is fresh, this one included")] = 2
    stun_minutes: Annotated[
        Positive,
        Meta(
            title="Minutes that a stun counts",
            description="As many stuns as Strength dice knock a character out.",
        ),
    ] = 30
    knockout_margin: Annotated[Count, Meta(title="A stun setting knocks out from a margin of")] = 4
    knockout_minutes: Annotated[DieCode, Meta(title="Minutes unconscious")] = DieCode.of(2)
    wound_penalty: Annotated[DieCode, Meta(title="Skills lose, per wound")] = ONE_DIE
    wounded_twice: Annotated[
        bool,
        Meta(title="A second wound gives “wounded twice”", description="Otherwise it incapacitates."),
    ] = False
    death_roll: Annotated[
        DieCode,
        Meta(
            title="The mortally wounded roll each round",
            description="They die on less than the rounds spent so.",
        ),
    ] = DieCode.of(2)
    first_aid: Annotated[dict[Wound, Difficulty], Meta(title="First Aid with a medpac")] = keyed(
        tuple(Wound)[1:-1],
        (Difficulty.VERY_EASY, Difficulty.EASY, Difficulty.EASY, Difficulty.MODERATE, Difficulty.DIFFICULT),
    )

    damage: Annotated[tuple[DamageRow, ...], Meta(title="Craft, by damage minus resistance")] = (
        DamageRow(0, 3, Damage.SHIELDS_BLOWN, DieCode.of(0)),
        DamageRow(4, 8, Damage.LIGHT, DieCode.of(1)),
        DamageRow(9, 12, Damage.HEAVY, DieCode.of(3)),
        DamageRow(13, 15, Damage.SEVERE, DieCode.of(6)),
        DamageRow(16, None, Damage.DESTROYED, DieCode.of(11)),
    )
    shields_blown: Annotated[
        Few, Meta(title="Dice lost when shields are blown", description="With none left, it is ionised.")
    ] = 1
    ion_penalty: Annotated[
        DieCode,
        Meta(
            title="Lost for each ionisation",
            description="From manoeuvrability, fire control, damage and shields.",
        ),
    ] = ONE_DIE
    ion_rounds: Annotated[Positive, Meta(title="Rounds that ionisation lasts, this one included")] = 2
    ion_step: Annotated[Positive, Meta(title="An ion cannon ionises once per margin of")] = 5
    ion_kills: Annotated[
        Annotated[int, Meta(ge=1, le=100)], Meta(title="An ion cannon kills the controls from a margin of")
    ] = 21
    doom_rounds: Annotated[Roll, Meta(title="Rounds until a craft explodes or breaks up")] = Roll(1, 6)
    structure_hull: Annotated[DieCode, Meta(title="Body of a structure that lists none")] = DieCode.of(4)

    vehicle_light: Annotated[SystemTable, Meta(title="Vehicle lightly damaged, 1D", extra=_ON_1D)] = (
        SystemRow(1, 3, Fault.MANOEUVRABILITY, 1),
        SystemRow(4, 4, Fault.WEAPON_DESTROYED),
        SystemRow(5, 6, Fault.MOVES, 1),
    )
    vehicle_heavy: Annotated[SystemTable, Meta(title="Vehicle heavily damaged, 1D", extra=_ON_1D)] = (
        SystemRow(1, 3, Fault.MANOEUVRABILITY, 2),
        SystemRow(4, 6, Fault.MOVES, 2),
    )
    vehicle_severe: Annotated[SystemTable, Meta(title="Vehicle severely damaged, 1D", extra=_ON_1D)] = (
        SystemRow(1, 2, Fault.POWER_PLANT),
        SystemRow(3, 3, Fault.EXPLODES),
        SystemRow(4, 4, Fault.WEAPONS_OFF),
        SystemRow(5, 5, Fault.BREAKS_UP),
        SystemRow(6, 6, Fault.DESTROYED),
    )
    starship_light: Annotated[SystemTable, Meta(title="Starship lightly damaged, 1D", extra=_ON_1D)] = (
        SystemRow(1, 2, Fault.MANOEUVRABILITY, 1),
        SystemRow(3, 3, Fault.WEAPON_DESTROYED),
        SystemRow(4, 4, Fault.WEAPON_DISABLED),
        SystemRow(5, 5, Fault.SHIELDS, 1),
        SystemRow(6, 6, Fault.MOVES, 1),
    )
    starship_heavy: Annotated[SystemTable, Meta(title="Starship heavily damaged, 1D", extra=_ON_1D)] = (
        SystemRow(1, 2, Fault.MANOEUVRABILITY, 2),
        SystemRow(3, 4, Fault.WEAPON_SYSTEM),
        SystemRow(5, 5, Fault.SHIELDS, 2),
        SystemRow(6, 6, Fault.MOVES, 2),
    )
    starship_severe: Annotated[SystemTable, Meta(title="Starship severely damaged, 1D", extra=_ON_1D)] = (
        SystemRow(1, 1, Fault.DEAD_IN_SPACE),
        SystemRow(2, 2, Fault.EXPLODES),
        SystemRow(3, 3, Fault.HYPERDRIVE_OFF),
        SystemRow(4, 4, Fault.WEAPONS_OFF),
        SystemRow(5, 5, Fault.BREAKS_UP),
        SystemRow(6, 6, Fault.DESTROYED),
    )


def _chart(*rows: str) -> Any:
    cells = ([None if cell == "-" else int(cell) for cell in row] for row in rows)
    return grid(tuple(Scale), tuple(Scale), cells)


class ScaleRules(Section, frozen=True):
    use_dice: Annotated[
        bool, Meta(title="Use the Revised edition's scale dice", description="Otherwise die caps apply.")
    ] = False
    to_hit: Annotated[
        Chart,
        Meta(title="Die caps to hit", description="The row shoots at the column. With no cap, it cannot."),
    ] = _chart("666666", "466666", "356666", "245666", "-22366", "----36")
    to_dodge: Annotated[
        Chart,
        Meta(title="Die caps to dodge", description="The row dodges the column. With no cap, it cannot."),
    ] = _chart("6553--", "66542-", "-262--", "666666", "---264", "----36")
    to_damage: Annotated[
        Chart,
        Meta(
            title="Die caps on damage",
            description="The row's weapon hits the column. With no cap, it does no harm.",
        ),
    ] = _chart("6322--", "66331-", "66631-", "66663-", "666661", "666666")
    to_resist: Annotated[
        Chart,
        Meta(
            title="Die caps on resistance",
            description="The column resists the row's weapon. With no cap, it cannot.",
        ),
    ] = _chart("666666", "366666", "236666", "233666", "-11366", "----16")
    dice: Annotated[
        dict[Scale, DieCode],
        Meta(
            title="Scale dice",
            description="The smaller adds the difference to hit and dodge; the larger, to damage and resist.",
        ),
    ] = keyed(Scale, _dice(0, 2, 4, 6, 12, 24))
