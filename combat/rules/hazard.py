"""Something in the scene that does damage without an attack, such as fuel drums or a live cable."""

from typing import Annotated

from catalog.stats.die_codes import DieCode
from catalog.stats.enums import Scale
from catalog.stats.value import Choice, Value
from combat.rules.bounds import Rollable, Text
from combat.rules.combatant import Combatant
from combat.rules.log_lines import Who
from combat.rules.scene import Scene

LONGEST_HAZARD_NAME = 60


class HazardKind(Choice):
    ENERGY = "energy"
    PHYSICAL = "physical"
    STUN = "stun"


class Hazard(Value, frozen=True):
    id: str
    name: Annotated[str, Text(LONGEST_HAZARD_NAME, "The name")]
    damage: Annotated[DieCode, Rollable("The damage")]
    kind: HazardKind = HazardKind.ENERGY
    scale: Scale | None = None  # None is each victim's own
    direct: bool = False  # past armour

    @property
    def figures(self) -> str:
        """Such as "6D" or "4D stun, speeder scale"."""
        kind = "" if self.kind is HazardKind.ENERGY else f" {self.kind}"
        return f"{self.damage}{kind}" + (f", {self.scale.label.lower()} scale" if self.scale else "")

    @property
    def roll_label(self) -> str:
        return f"{self.name}: damage"

    @property
    def hits(self) -> str:
        """What the log says after a victim's name."""
        return f" is hit by {self.name}"

    def spares(self, scene: Scene, who: Combatant) -> None:
        scene.say(Who(who.id), f" is not harmed by {self.name}")
