"""The numbers and tables of the hit-point rules."""

from typing import Annotated

from msgspec import Meta

from catalog.stats.die_codes import DieCode
from catalog.stats.enums import Cover, Difficulty, Light, Scale, Smoke
from catalog.stats.house_rules.shapes import Count, Modifier, Percent, Positive, Section, Span, grid, keyed
from catalog.stats.ranges import Band
from catalog.stats.rolls import Roll
from catalog.stats.value import Choice

SCALES = tuple(Scale)[:-1]


class PointRules(Section, frozen=True):
    strength_die: Annotated[Count, Meta(title="HP per die of Strength")] = 8
    strength_pip: Annotated[Count, Meta(title="HP per pip of Strength")] = 2
    stamina_die: Annotated[
        Count, Meta(title="HP per die of Stamina", description="Only when the sheet lists the skill.")
    ] = 3
    stamina_pip: Annotated[Count, Meta(title="HP per pip of Stamina")] = 0
    dexterity_die: Annotated[
        Count, Meta(title="HP per die of Dexterity", description="After armour's penalty.")
    ] = 1
    dexterity_pip: Annotated[Count, Meta(title="HP per pip of Dexterity")] = 0
    energy_die: Annotated[Count, Meta(title="AHP per die against energy")] = 10
    energy_pip: Annotated[Count, Meta(title="AHP per pip against energy")] = 3
    physical_die: Annotated[Count, Meta(title="AHP per die against physical attacks")] = 3
    physical_pip: Annotated[Count, Meta(title="AHP per pip against physical attacks")] = 1
    hull_die: Annotated[
        dict[Scale, Count],
        Meta(title="Struct or shield points per die", description="A Death Star counts as capital."),
    ] = keyed(SCALES, (5, 5, 100, 100, 500))
    hull_pip: Annotated[dict[Scale, Count], Meta(title="Struct or shield points per pip")] = keyed(
        SCALES, (1, 1, 25, 25, 100)
    )
    per_metre: Annotated[Count, Meta(title="Struct points per metre of a capital ship")] = 1


class ModifierRow(Span, frozen=True):
    modifier: Annotated[Modifier, Meta(title="Adds to the roll")]


class LengthRow(Span, frozen=True):
    dodge: Annotated[DieCode, Meta(title="Defends at")]


class ToHitRules(Section, frozen=True):
    base: Annotated[
        Modifier,
        Meta(
            title="Attack table base",
            description="A cell is this, minus the skill's dice, plus the defence row and the range.",
        ),
    ] = 7
    per_skill_die: Annotated[Count, Meta(title="Easier by, per die of skill")] = 1
    per_dodge_die: Annotated[Count, Meta(title="Harder by, per die of defence after the first")] = 2
    for_two_pips: Annotated[Count, Meta(title="Harder by, for two pips of defence")] = 1
    ranges: Annotated[dict[Band, Modifier], Meta(title="Harder by, for range")] = keyed(Band, (0, 1, 2, 3))
    speed: Annotated[
        tuple[ModifierRow, ...],
        Meta(title="Speed difference, km/h", description="Starships' guns ignore it."),
    ] = (
        ModifierRow(0, 9, 0),
        ModifierRow(10, 50, -1),
        ModifierRow(51, 100, -2),
        ModifierRow(101, 200, -3),
        ModifierRow(201, 500, -4),
        ModifierRow(501, 1000, -5),
        ModifierRow(1001, None, -6),
    )
    scale: Annotated[
        dict[Scale, dict[Scale, Modifier]],
        Meta(title="Scale adds to the roll", description="The row shoots at the column."),
    ] = grid(SCALES, SCALES, ([target - shooter for target in range(5)] for shooter in range(5)))
    manoeuvrability: Annotated[
        tuple[ModifierRow, ...],
        Meta(title="Target's manoeuvrability, whole dice", description="Ignored for a stationary craft."),
    ] = (
        ModifierRow(0, 1, 0),
        ModifierRow(2, 2, -1),
        ModifierRow(3, 3, -2),
        ModifierRow(4, 4, -3),
        ModifierRow(5, 5, -4),
        ModifierRow(6, None, -5),
    )
    fire_control: Annotated[Modifier, Meta(title="Added to the roll, per die of fire control")] = 1
    profile: Annotated[Modifier, Meta(title="Added to the roll, against a craft's front or rear")] = -1
    cover: Annotated[dict[Cover, Modifier], Meta(title="Cover adds to the roll")] = keyed(
        Cover, (0, -1, -2, -3)
    )
    smoke: Annotated[dict[Smoke, Modifier], Meta(title="Smoke adds to the roll")] = keyed(
        Smoke, (0, -1, -2, -3)
    )
    light: Annotated[dict[Light, Modifier], Meta(title="Light adds to the roll")] = keyed(
        Light, (0, -1, -2, -3, -4)
    )
    length: Annotated[
        tuple[LengthRow, ...],
        Meta(
            title="Defence by length, metres",
            description="For capital ships and structures. With no length, the first row counts.",
        ),
    ] = (
        LengthRow(0, 99, DieCode.of(6)),
        LengthRow(100, 299, DieCode.of(5)),
        LengthRow(300, 899, DieCode.of(4)),
        LengthRow(900, 1599, DieCode.of(3)),
        LengthRow(1600, None, DieCode.of(2)),
    )
    throw_defence: Annotated[DieCode, Meta(title="A grenade is thrown against Dodge")] = DieCode.of(2)
    character_point: Annotated[Roll, Meta(title="A Character Point adds to one d20")] = Roll(1, 6)


class DamageRules(Section, frozen=True):
    criticals: Annotated[bool, Meta(title="A natural 20 is a critical hit")] = False
    critical_multiplier: Annotated[
        Annotated[int, Meta(ge=1, le=10)], Meta(title="A critical multiplies damage by")
    ] = 2
    non_energy_divisor: Annotated[
        Positive, Meta(title="Armour divides non-energy damage by", description="Rounded down, at least 1.")
    ] = 2
    stun_divisor: Annotated[Positive, Meta(title="Armour divides stun by")] = 2
    strength_bonus_from: Annotated[
        Positive, Meta(title="Strength bonus in melee starts at this many dice")
    ] = 4
    strength_bonus: Annotated[Count, Meta(title="Strength bonus, per die from there on")] = 1
    strength_bonuses_stack: Annotated[
        bool,
        Meta(
            title="A blade's own Strength bonus adds to the usual one",
            description="Otherwise the larger counts.",
        ),
    ] = True
    fists: Annotated[Roll, Meta(title="Stun from fists, per die of Strength")] = Roll(1, 4)
    helmet_points: Annotated[
        Count,
        Meta(title="Points of a helmet that count against body hits", description="Head hits meet all."),
    ] = 1
    medpac: Annotated[Roll, Meta(title="A medpac heals")] = Roll(2, 6)
    repair_per_die: Annotated[Count, Meta(title="AHP repaired per die of Armour Repair, each period")] = 1
    repair_hours: Annotated[Positive, Meta(title="Hours in a repair period")] = 3
    slug_chance: Annotated[Percent, Meta(title="Chance in 100 that a slug harms a structure")] = 25
    slug_points: Annotated[Count, Meta(title="Struct points lost to such a slug")] = 1
    multiplier: Annotated[dict[Scale, Count], Meta(title="Craft weapons multiply their dice by")] = keyed(
        SCALES, (1, 1, 2, 3, 4)
    )
    missile_multiplier: Annotated[Count, Meta(title="Missiles and torpedoes multiply their dice by")] = 4
    against_characters: Annotated[
        Count, Meta(title="Craft weapons multiply again, against a character, by")
    ] = 5
    character_point: Annotated[Roll, Meta(title="A Character Point takes off the damage of a hit")] = Roll(
        1, 6
    )
    most_points: Annotated[Count, Meta(title="Most Character Points against one hit")] = 5


class Fate(Choice):
    EXPLODES = "explodes"
    CONTAINMENT_LEAK = "containment-leak"
    CASCADE_FAILURE = "cascade-failure"
    HULLED = "hulled"


class FateRow(Span, frozen=True):
    fate: Annotated[Fate, Meta(title="Result")]
    starship_minutes: Annotated[Count, Meta(title="Minutes left, starship")] = 0
    vehicle_minutes: Annotated[Count, Meta(title="Minutes left, speeder or walker")] = 0
    escape: Annotated[Difficulty | None, Meta(title="Escape check")] = None


class UseFates(Choice):
    WHEN_BOARDED = "when-characters-have-boarded"
    ALWAYS = "always"
    NEVER = "never"


class CraftRules(Section, frozen=True):
    printed_arcs: Annotated[
        bool,
        Meta(
            title="Capital ships use their printed arcs",
            description="Otherwise batteries split by the shares.",
        ),
    ] = False
    side_share: Annotated[
        Annotated[int, Meta(ge=0, le=50)], Meta(title="Percent of batteries on each side")
    ] = 20
    rear_share: Annotated[
        Percent, Meta(title="Percent of batteries to the rear", description="The front has the rest.")
    ] = 10
    shield_facings: Annotated[
        bool, Meta(title="Shields have four facings", description="Otherwise they are one pool.")
    ] = False
    generator_chance: Annotated[
        Percent, Meta(title="Chance in 100 that falling shields blow the generator")
    ] = 30
    recharge_points: Annotated[Count, Meta(title="Shield points regained per stretch of hyperspace")] = 100
    recharge_light_years: Annotated[Positive, Meta(title="Light-years in a stretch")] = 5
    use_fates: Annotated[
        UseFates, Meta(title="Roll on the destruction table", description="Otherwise 0 struct destroys.")
    ] = UseFates.WHEN_BOARDED
    fates: Annotated[
        tuple[FateRow, ...],
        Meta(
            title="Destruction, d100",
            description="A leak or failure with 0 minutes explodes at once.",
            extra={"covers": (1, 100)},
        ),
    ] = (
        FateRow(1, 40, Fate.EXPLODES),
        FateRow(41, 60, Fate.CONTAINMENT_LEAK, 6, 2, Difficulty.MODERATE),
        FateRow(61, 80, Fate.CASCADE_FAILURE, 9, 4, Difficulty.DIFFICULT),
        FateRow(81, 100, Fate.HULLED, escape=Difficulty.DIFFICULT),
    )
