"""A sample with the Force in it."""

from typing import Any

from msgspec.structs import replace

from catalog import lookup, stock
from catalog.stats.characters import CharacterSpec
from catalog.stats.enums import RuleSetName
from combat.encounter.commands.places import ShowMap
from combat.rules.combatant import Side
from combat.samples import heroes
from combat.samples.builder import Stage, entry, hero, sample

_DUEL = """\
Maro Veyl has waited in the foundry for the last of the lantern keepers. Sefa Anwe has come anyway.

- **Raise lightsabre combat first:** press `P`, or click the power on the sheet. It drops if its user is hurt.
  It is a hard pair of rolls, so put a Character Point on each, or roll one skill a round.
- **The troopers** fire at Sefa from the gantry. `B` sends a parried bolt back.
- **Veyl** pushes people into the crucible, and uses lightning once he is losing.
- **Turning him** takes a Heroic persuasion roll, or Very Difficult once he is wounded.
"""


def _adept(sheet: CharacterSpec, powers: tuple[str, ...], **changes: Any) -> CharacterSpec:
    """Each power is the catalog's, or the stock one if a GM has deleted it."""
    known = {power.name: power for power in (*stock.all_specs("power"), *lookup.powers())}
    return replace(sheet, powers=tuple(known[name] for name in powers), force_sensitive=True, **changes)


def jedi() -> CharacterSpec:
    sheet = hero(
        "Sefa Anwe",
        "3D+1 3D 2D+1 3D+1 3D 2D",
        "lightsabre 5D, dodge 4D, stamina 4D, persuasion 4D, control 5D, sense 4D+2, alter 4D",
        [entry("Lightsabre")],
        [],
    )
    powers = (
        "Lightsabre Combat",
        "Force Push",
        "Telekinesis",
        "Absorb/Dissipate Energy",
        "Concentration",
        "Control Pain",
        "Accelerate Healing",
    )
    return _adept(sheet, powers, force_points=2, credits=120, items={"Medpac": 2})


def _dark_adept() -> CharacterSpec:
    sheet = hero(
        "Maro Veyl",
        "3D 3D+1 2D 3D+2 3D 2D",
        "lightsabre 4D+2, dodge 4D, stamina 4D, intimidation 5D, control 5D, sense 4D, alter 6D",
        [entry("Lightsabre")],
        [entry("Protective Vest")],
    )
    powers = ("Lightsabre Combat", "Force Lightning", "Force Push", "Inflict Pain", "Lesser Force Shield")
    tactics = "Raises lightsabre combat, and lets the troopers wear her down before he closes."
    return _adept(sheet, powers, dark_side_points=7, character_points=3, credits=900, tactics=tactics)


@sample("Duel in the foundry (the Force)", 7, _DUEL)
def duel(stage: Stage) -> None:
    stage.fight = replace(stage.fight, rule_set=RuleSetName.CLASSIC)
    stage.place("Gantry, quarter cover", 16, -8, 9, 3)
    stage.place("Crucible, solid", 14, 1, 5)
    stage.place("Ingot stacks, half cover", -3, 5, 4, 3)
    stage.place("Press, solid", -5, -2, 3, 5)
    stage.put(stage.add(jedi(), 14, side=Side.PARTY), (0, 0))
    stage.put(stage.add(_dark_adept(), 12), (9, 0))
    stage.put(stage.add(entry("Stormtrooper"), 10, count=3), (14, -8), (16, -8), (18, -8))
    stage.put(stage.add(heroes.smuggler(), 8, side=Side.PARTY), (-3, 5))
    stage.do(ShowMap())
