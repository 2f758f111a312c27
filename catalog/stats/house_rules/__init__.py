"""Every number, table and option of the rules, as one frozen value. `HouseRules()` is the stock set."""

from typing import Annotated

from msgspec import Meta, field

from catalog.stats.enums import Difficulty
from catalog.stats.house_rules.aftermath import AftermathRules
from catalog.stats.house_rules.classic import ClassicRules, ScaleRules
from catalog.stats.house_rules.force import ForceRules
from catalog.stats.house_rules.general import GeneralRules
from catalog.stats.house_rules.hit_points import CraftRules, DamageRules, PointRules, ToHitRules
from catalog.stats.house_rules.movement import MovementRules
from catalog.stats.house_rules.shapes import Section
from catalog.stats.house_rules.stations import StationRules
from catalog.stats.house_rules.wings import WingRules


class HouseRules(Section, frozen=True):
    general: Annotated[GeneralRules, Meta(title="Both rule sets")] = field(default_factory=GeneralRules)
    points: Annotated[PointRules, Meta(title="Hit points: formulas")] = field(default_factory=PointRules)
    to_hit: Annotated[ToHitRules, Meta(title="Hit points: to hit")] = field(default_factory=ToHitRules)
    damage: Annotated[DamageRules, Meta(title="Hit points: damage")] = field(default_factory=DamageRules)
    craft: Annotated[CraftRules, Meta(title="Hit points: craft")] = field(default_factory=CraftRules)
    classic: Annotated[ClassicRules, Meta(title="Classic D6")] = field(default_factory=ClassicRules)
    scales: Annotated[ScaleRules, Meta(title="Classic D6: scales")] = field(default_factory=ScaleRules)
    wings: Annotated[WingRules, Meta(title="Wings")] = field(default_factory=WingRules)
    movement: Annotated[MovementRules, Meta(title="Movement")] = field(default_factory=MovementRules)
    force: Annotated[ForceRules, Meta(title="The Force")] = field(default_factory=ForceRules)
    stations: Annotated[StationRules, Meta(title="Stations")] = field(default_factory=StationRules)
    aftermath: Annotated[AftermathRules, Meta(title="The aftermath")] = field(default_factory=AftermathRules)

    def harder(self, difficulty: Difficulty, levels: int) -> tuple[Difficulty, int]:
        """The band that is so many levels up, and its number, which goes on rising past Heroic."""
        bands = tuple(Difficulty)
        level = max(0, bands.index(difficulty) + levels)
        band = bands[min(level, len(bands) - 1)]
        return band, self.general.difficulties[band] + (level - bands.index(band)) * self.movement.past_heroic
