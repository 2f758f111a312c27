"""What advancement costs, and how wounds and damage mend between fights."""

from typing import Annotated

from msgspec import Meta

from catalog.stats.die_codes import ONE_DIE, DieCode
from catalog.stats.enums import Difficulty
from catalog.stats.house_rules.classic import Damage, Wound
from catalog.stats.house_rules.shapes import Count, Few, Positive, Section, keyed
from catalog.stats.rolls import Roll

_LASTING = (Wound.WOUNDED, Wound.WOUNDED_TWICE, Wound.INCAPACITATED, Wound.MORTALLY_WOUNDED)
_PER_DIE = "Character Points for one pip, times the number before the D."


class AftermathRules(Section, frozen=True):
    skill_cost: Annotated[Positive, Meta(title="Raising a skill", description=_PER_DIE)] = 1
    specialisation_divisor: Annotated[
        Positive, Meta(title="A specialisation divides that by", description="Rounded up.")
    ] = 2
    advanced_cost: Annotated[Positive, Meta(title="Raising an advanced skill", description=_PER_DIE)] = 2
    first_advanced: Annotated[Count, Meta(title="An advanced skill's first 1D costs")] = 2
    taught_cost: Annotated[
        Positive, Meta(title="Raising a Force skill with a teacher", description=_PER_DIE)
    ] = 1
    untaught_cost: Annotated[
        Positive, Meta(title="Raising a Force skill without one", description=_PER_DIE)
    ] = 2
    first_force: Annotated[Count, Meta(title="A Force skill's first 1D costs")] = 10
    attribute_cost: Annotated[Positive, Meta(title="Raising an attribute", description=_PER_DIE)] = 10
    move_cost: Annotated[Positive, Meta(title="Raising Move by a metre costs the present Move, times")] = 1
    rest_days: Annotated[dict[Wound, Positive], Meta(title="Days of rest before a Strength roll")] = keyed(
        _LASTING, (3, 3, 14, 35)
    )
    worsens_to: Annotated[dict[Wound, Count], Meta(title="The wound worsens on a roll of up to")] = keyed(
        _LASTING, (4, 4, 6, 6)
    )
    improves_from: Annotated[dict[Wound, Count], Meta(title="It improves on a roll of at least")] = keyed(
        _LASTING, (7, 7, 9, 9)
    )
    active_penalty: Annotated[DieCode, Meta(title="The roll loses, for staying active")] = ONE_DIE
    long_rest_bonus: Annotated[DieCode, Meta(title="The roll gains, after twice the rest")] = ONE_DIE
    bacta_time: Annotated[dict[Wound, Roll], Meta(title="Time in bacta")] = keyed(
        _LASTING, (Roll(1, 6), Roll(1, 6), Roll(4, 6), Roll(1, 6))
    )
    bacta_hours: Annotated[dict[Wound, Positive], Meta(title="Hours for each point of that time")] = keyed(
        _LASTING, (1, 1, 1, 24)
    )
    bacta_points: Annotated[Roll, Meta(title="Hit points for an hour of bacta")] = Roll(1, 6)
    further_medpac: Annotated[Few, Meta(title="Levels harder that each further medpac in a day is")] = 1
    own_medpac: Annotated[DieCode, Meta(title="First Aid loses, on oneself")] = ONE_DIE
    repair_tries: Annotated[Few, Meta(title="Repair rolls on a craft in a day")] = 4
    hull_repair: Annotated[dict[Damage, Difficulty], Meta(title="Repairing a level of hull damage")] = keyed(
        (Damage.LIGHT, Damage.HEAVY, Damage.SEVERE),
        (Difficulty.EASY, Difficulty.MODERATE, Difficulty.DIFFICULT),
    )
    daily_repair: Annotated[
        Difficulty,
        Meta(title="A day's roll to repair armour or a droid", description="Under the hit-point rules."),
    ] = Difficulty.MODERATE
