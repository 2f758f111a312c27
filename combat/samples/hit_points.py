"""Samples under the hit-point rules."""

from catalog.stats.die_codes import DieCode
from catalog.stats.enums import Cover
from combat.encounter.commands.crews import Board, SetSpeed
from combat.encounter.commands.fight import StartCountdown
from combat.encounter.commands.hazards import SetUpHazard
from combat.encounter.commands.roster import Describe
from combat.rules.combatant import Role, Side
from combat.rules.hazard import Hazard
from combat.samples import heroes
from combat.samples.builder import Stage, entry, sample

_DOCKING_BAY = """\
The crew are twenty metres from their ramp when the troopers step out from behind the cargo.

- **The sniper** lies on the gantry. A Difficult Perception check spots him before he fires.
- **The bay doors** are locked from the wall panel. Slicing it: security, Moderate.
- **The fuel drums** under the gantry go up if anyone shoots them, for 6D.

Afterwards, search (15) turns up the squad's orders, and 2d6 hundred credits.
"""


@sample("Docking bay ambush", 1, _DOCKING_BAY)
def docking_bay(stage: Stage) -> None:
    stage.add(heroes.smuggler(), 15, side=Side.PARTY)
    stage.add(entry("Stormtrooper"), 11, count=4)
    stage.add(heroes.commando(), 10, side=Side.PARTY)
    rifle = (entry("Blaster Rifle"), entry("Hold-Out Blaster"))
    sniper = stage.add(entry("Scout trooper", name="Scout sniper", weapons=rifle, source=""), 8, hidden=True)
    stage.do(
        Describe((sniper,), cover=Cover.HALF, note="On the gantry. Waits for a clear shot at the Wookiee.")
    )
    stage.add(heroes.wookiee(), 7, side=Side.PARTY)
    stage.do(SetUpHazard(Hazard("", "Fuel drums", DieCode.of(6))))


@sample("Walkers at the ridge", 2)
def walker_assault(stage: Stage) -> None:
    speeder = stage.add(entry("Rebel combat snowspeeder", name="Rogue Six", source=""), 14, side=Side.PARTY)
    stage.do(SetSpeed(speeder, 200))
    stage.do(Board((stage.add(heroes.smuggler(), 14, side=Side.PARTY),), speeder, Role.PILOT))
    stage.do(SetSpeed(stage.add(entry("AT-AT"), 12), 20))
    stage.do(Board((stage.add(heroes.wookiee(), 11, side=Side.PARTY),), speeder, Role.GUNNER))
    stage.do(SetSpeed(stage.add(entry("AT-ST"), 9), 40))
    stage.add(heroes.commando(), 8, side=Side.PARTY)
    stage.add(entry("Stormtrooper"), 6, count=4, as_squad=True)
    stage.add(entry("Bunker"), None, side=Side.ALLY)
    stage.do(StartCountdown("Transports away", 8))


@sample("Running the blockade", 3)
def fleet_action(stage: Stage) -> None:
    ship = stage.add(heroes.freighter(), 16, side=Side.PARTY)
    stage.do(Board((stage.add(heroes.smuggler(), 16, side=Side.PARTY),), ship, Role.PILOT))
    stage.add(entry("TIE/ln"), 13, count=3, as_squad=True)
    stage.do(Board((stage.add(heroes.wookiee(), 12, side=Side.PARTY),), ship, Role.GUNNER))
    stage.add(entry("X-wing (T-65B)", name="X-wing"), 10, count=2, side=Side.ALLY)
    stage.add(entry("Imperial I Star Destroyer"), 8)
    stage.add(entry("Mon Calamari MC80 cruiser"), 7, side=Side.ALLY)
    stage.add(entry("Corellian Corvette (CR90)"), 5, side=Side.ALLY)
    stage.do(StartCountdown("Jump", 4))
