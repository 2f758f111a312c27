"""The figures of Force powers' effects, under either rule set."""

from typing import Annotated

from msgspec import Meta

from catalog.stats.die_codes import ONE_DIE, DieCode
from catalog.stats.enums import Difficulty
from catalog.stats.house_rules.shapes import Count, Few, Modifier, Positive, Section, Span, keyed
from catalog.stats.rolls import Roll
from catalog.stats.value import Choice


class Proximity(Choice):
    TOUCHING = "touching"
    IN_SIGHT = "in-sight"
    UNSEEN = "unseen-within-100-m"
    NEAR = "within-10-km"
    FAR = "within-1000-km"
    PLANET = "on-the-same-planet"
    SYSTEM = "in-the-same-system"
    BEYOND = "in-another-system"


class Relationship(Choice):
    FAMILY = "close-family"
    CLOSE_FRIEND = "close-friend"
    FRIEND = "friend"
    ACQUAINTANCE = "acquaintance"
    SLIGHT = "slight-acquaintance"
    MET_ONCE = "met-once"
    REPUTATION = "known-by-reputation"
    STRANGER = "stranger"
    ALIEN = "stranger-of-another-species"


class EnhancementRow(Span, frozen=True):
    dice: Annotated[DieCode, Meta(title="Adds")]
    rounds: Annotated[Positive, Meta(title="Rounds, with this one")]


class PushRow(Span, frozen=True):
    metres: Annotated[Count, Meta(title="Metres back")]
    damage: Annotated[DieCode, Meta(title="Damage, if something solid is in the way")]


class ForceRules(Section, frozen=True):
    proximity: Annotated[dict[Proximity, Count], Meta(title="Proximity adds to a power's difficulty")] = (
        keyed(Proximity, (0, 2, 5, 7, 10, 15, 20, 30))
    )
    relationship: Annotated[
        dict[Relationship, Count], Meta(title="Relationship adds to a power's difficulty")
    ] = keyed(Relationship, (0, 2, 5, 7, 10, 12, 15, 20, 30))
    upkeep_penalty: Annotated[
        DieCode,
        Meta(
            title="Checks lose, per power that is kept up",
            description="Under the hit-point rules. Under the classic rules it costs actions.",
        ),
    ] = ONE_DIE
    turning_roll: Annotated[
        Roll,
        Meta(
            title="Rolled for each Dark Side Point", description="Under the new total, the character turns."
        ),
    ] = Roll(1, 6)
    bolt_actions: Annotated[
        Few, Meta(title="Actions to parry a bolt and send it on", description="Under the classic rules.")
    ] = 2
    bolts_a_round: Annotated[
        Few, Meta(title="Bolts that can be sent on in a round", description="Under the hit-point rules.")
    ] = 1
    absorbing: Annotated[
        Difficulty, Meta(title="Control to absorb a hit", description="It must also beat the damage.")
    ] = Difficulty.MODERATE
    enhancement: Annotated[tuple[EnhancementRow, ...], Meta(title="An enhanced attribute, by margin")] = (
        EnhancementRow(0, 13, DieCode.of(1), 3),
        EnhancementRow(14, 25, DieCode.of(2), 2),
        EnhancementRow(26, None, DieCode.of(3), 1),
    )
    push_metres: Annotated[Positive, Meta(title="A push is harder for each distance of, in metres")] = 5
    push_step: Annotated[Count, Meta(title="Each such distance adds")] = 3
    push_per_target: Annotated[DieCode, Meta(title="A push loses, per further target")] = ONE_DIE
    push: Annotated[tuple[PushRow, ...], Meta(title="A push, by margin")] = (
        PushRow(0, 5, 2, DieCode.of(2)),
        PushRow(6, 10, 3, DieCode.of(3)),
        PushRow(11, 15, 5, DieCode.of(4)),
        PushRow(16, 20, 10, DieCode.of(5)),
        PushRow(21, None, 15, DieCode.of(6)),
    )
    hurled: Annotated[
        dict[Difficulty, DieCode],
        Meta(title="A hurled object's damage", description="By the difficulty of lifting its weight."),
    ] = keyed(Difficulty, map(DieCode.of, (1, 2, 4, 4, 4, 4)))
    hurling: Annotated[
        Difficulty, Meta(title="Control to hit with it", description="Under the classic rules.")
    ] = Difficulty.EASY
    hurling_points: Annotated[Few, Meta(title="Dark Side Points for hurling it")] = 1
    lightning_dice: Annotated[Positive, Meta(title="Dice of Alter for each 1D of lightning")] = 2
    margin_points: Annotated[
        Positive,
        Meta(title="Damage for each point of an injuring margin", description="Under the hit-point rules."),
    ] = 2
    pain_rounds: Annotated[Few, Meta(title="Rounds that pain costs its victim, with this one")] = 2
    healing_rolls: Annotated[Few, Meta(title="Natural healing rolls that a power gives")] = 2
    healing_bonus: Annotated[Modifier, Meta(title="Each of them adds")] = 2
