"""House rules that both rule sets use."""

from typing import Annotated

from msgspec import Meta

from catalog.stats.die_codes import ONE_DIE, DieCode
from catalog.stats.enums import Difficulty
from catalog.stats.house_rules.shapes import Positive, Section, keyed
from catalog.stats.value import Choice


class WildOne(Choice):
    COMPLICATION = "counts-with-a-complication"
    CANCELS = "removes-itself-and-the-highest-die"


class AskHeroes(Choice):
    TAKEN_OUT = "before-they-are-taken-out"
    ANY_WOUND = "before-any-wound"
    NEVER = "never"


class Ties(Choice):
    PERCEPTION = "higher-perception-then-the-party"
    PARTY = "the-party-first"
    FOES = "foes-first"


class GeneralRules(Section, frozen=True):
    round_seconds: Annotated[Positive, Meta(title="Seconds in a round")] = 5
    initiative_every_round: Annotated[
        bool, Meta(title="Roll initiative again every round", description="Otherwise it is rolled once.")
    ] = False
    crew_skill: Annotated[
        DieCode, Meta(title="Unlisted crew skill", description="For a craft whose sheet does not give it.")
    ] = DieCode.of(4)
    crew_perception: Annotated[
        DieCode, Meta(title="Crew's Perception", description="The initiative of a craft with no named pilot.")
    ] = DieCode.of(2)
    crew_dexterity: Annotated[
        DieCode, Meta(title="Crew's Dexterity", description="For the escape of a crew with no sheets.")
    ] = DieCode.of(2)
    parked_defence: Annotated[DieCode, Meta(title="Defence of a parked or crewless craft")] = ONE_DIE
    difficulties: Annotated[
        dict[Difficulty, Positive],
        Meta(title="Difficulty numbers", description="Meeting the number succeeds."),
    ] = keyed(Difficulty, (5, 10, 15, 20, 25, 31))
    band_starts: Annotated[
        dict[Difficulty, Positive],
        Meta(
            title="Difficulty bands",
            description="The lowest total in each. A failed command roll is read here.",
        ),
    ] = keyed(Difficulty, (1, 6, 11, 16, 21, 31))
    wild_one: Annotated[WildOne, Meta(title="A first 1 on the wild die")] = WildOne.COMPLICATION
    force_multiplier: Annotated[
        Annotated[int, Meta(ge=1, le=5)], Meta(title="A Force Point multiplies a character's dice by")
    ] = 2
    topple_difficulty: Annotated[
        Difficulty, Meta(title="Piloting roll to topple a walker", description="Made after a tow cable hits.")
    ] = Difficulty.DIFFICULT
    ask_heroes: Annotated[
        AskHeroes,
        Meta(
            title="Ask party members whether to spend Character Points",
            description="The attack pauses until they or the GM answer.",
        ),
    ] = AskHeroes.TAKEN_OUT
    ties: Annotated[
        Ties, Meta(title="On tied initiative", description="Within a side, the higher Perception acts first.")
    ] = Ties.PERCEPTION
    melee_reach: Annotated[
        Positive,
        Meta(title="Metres that a blow reaches", description="On a map. Half a craft's length is added."),
    ] = 2

    def rounds_in(self, minutes: int) -> int:
        return max(1, minutes * 60 // self.round_seconds)
