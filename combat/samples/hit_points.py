"""Samples under the hit-point rules."""

from catalog.stats.die_codes import DieCode
from catalog.stats.enums import Difficulty
from catalog.stats.house_rules.movement import Pace
from combat.encounter.commands.crews import Board, SetSpeed
from combat.encounter.commands.fight import StartCountdown
from combat.encounter.commands.hazards import SetUpHazard
from combat.encounter.commands.places import ShowMap
from combat.encounter.commands.positions import LineUpSides
from combat.encounter.commands.roster import Describe
from combat.encounter.commands.track import Intent, PlanChase, StartChase, Terms
from combat.rules.combatant import Role, Side
from combat.rules.hazard import Hazard
from combat.samples import heroes
from combat.samples.builder import Stage, entry, sample

_DOCKING_BAY = """\
The crew are a few steps from their ramp when the troopers step out from behind the cargo.

- **The sniper** lies on the gantry. A Difficult Perception check spots him before he fires.
- **The bay doors** are locked from the wall panel. Slicing it: security, Moderate.
- **The fuel drums** under the gantry go up if anyone shoots them, for 6D.

Afterwards, search (15) turns up the squad's orders, and 2d6 hundred credits.
"""


@sample("Docking bay ambush", 1, _DOCKING_BAY)
def docking_bay(stage: Stage) -> None:
    stage.place("Crates, half cover", 0, 0, 9, 7)
    stage.place("Ship's ramp", -2, 10, 9, 4)
    stage.place("Gantry, half cover", 20, -8, 16, 4)
    stage.place("Bay door", 23, 4, 9, 10)
    stage.place("Coolant leak, light smoke, difficult terrain", 11, 12, 6)
    stage.place("Container, solid", 8, -8, 4, 3)
    stage.put(stage.add(heroes.smuggler(), 15, side=Side.PARTY), (2, -1))
    stage.put(stage.add(entry("Stormtrooper"), 11, count=4), (20, 1), (21, 4), (24, 2), (23, 7))
    stage.put(stage.add(heroes.commando(), 10, side=Side.PARTY), (-1, 2))
    rifle = (entry("Blaster Rifle"), entry("Hold-Out Blaster"))
    sniper = stage.add(entry("Scout trooper", name="Scout sniper", weapons=rifle, source=""), 8, hidden=True)
    stage.put(sniper, (25, -8))
    stage.do(Describe((sniper,), note="On the gantry. Waits for a clear shot at the Wookiee."))
    stage.put(stage.add(heroes.wookiee(), 7, side=Side.PARTY), (0, 10))
    stage.do(SetUpHazard(Hazard("", "Fuel drums", DieCode.of(6))))
    stage.do(ShowMap())


@sample("Walkers at the ridge", 2)
def walker_assault(stage: Stage) -> None:
    stage.place("Trench, three-quarters cover", 120, 110, 30, 120)
    stage.place("Rock spire, solid", 230, -130, 70)
    stage.place("Snowdrifts, difficult terrain", 330, 190, 220, 70)
    speeder = stage.add(entry("Rebel combat snowspeeder", name="Rogue Six", source=""), 14, side=Side.PARTY)
    stage.put(speeder, (0, -20))
    stage.do(SetSpeed(speeder, 200))
    stage.do(Board((stage.add(heroes.smuggler(), 14, side=Side.PARTY),), speeder, Role.PILOT))
    stage.put(walker := stage.add(entry("AT-AT"), 12), (480, -50))
    stage.do(SetSpeed(walker, 20))
    stage.do(Board((stage.add(heroes.wookiee(), 11, side=Side.PARTY),), speeder, Role.GUNNER))
    stage.put(scout := stage.add(entry("AT-ST"), 9), (400, 80))
    stage.do(SetSpeed(scout, 40))
    stage.put(stage.add(heroes.commando(), 8, side=Side.PARTY), (120, 110))
    troopers = stage.add(entry("Stormtrooper"), 6, count=4, as_squad=True)
    stage.put(troopers, (200, 100), (200, 110), (205, 120), (210, 105))
    stage.put(stage.add(entry("Bunker"), None, side=Side.ALLY), (20, 130))
    stage.do(StartCountdown("Transports away", 8))
    stage.do(ShowMap())


@sample("Running the blockade", 3)
def fleet_action(stage: Stage) -> None:
    stage.do(LineUpSides(0, in_space=True, shown=True))
    stage.place("Debris field, quarter cover, difficult terrain", 18, 9, 9)
    stage.place("Jump point", 42, 8, 5)
    stage.put(ship := stage.add(heroes.freighter(), 16, side=Side.PARTY), (0, 0))
    stage.do(Board((stage.add(heroes.smuggler(), 16, side=Side.PARTY),), ship, Role.PILOT))
    stage.put(stage.add(entry("TIE/ln"), 13, count=3, as_squad=True), (11, -1), (13, -4), (14, 1))
    stage.do(Board((stage.add(heroes.wookiee(), 12, side=Side.PARTY),), ship, Role.GUNNER))
    escort = stage.add(entry("X-wing (T-65B)", name="X-wing"), 10, count=2, side=Side.ALLY)
    stage.put(escort, (1, -5), (1, 5))
    stage.put(stage.add(entry("Imperial I Star Destroyer"), 8), (28, -5))
    stage.put(stage.add(entry("Mon Calamari MC80 cruiser"), 7, side=Side.ALLY), (-6, 8))
    stage.put(stage.add(entry("Corellian Corvette (CR90)"), 5, side=Side.ALLY), (-5, -8))
    stage.do(StartCountdown("Jump", 4))


_CANYON = """\
The crew have the codes, and two biker scouts have seen them go. The city gate is 1,500 m down the canyon.

- **At the top of each round,** press V, pick everyone's speed and press Enter.
- **Half way,** the canyon narrows. Set the terrain to Difficult.
"""


@sample("Speeder chase through the canyon", 6, _CANYON)
def speeder_chase(stage: Stage) -> None:
    speeder = stage.add(
        entry("Landspeeder (SoroSuub X-34)", name="Landspeeder", source=""), 14, side=Side.PARTY
    )
    stage.do(Board((stage.add(heroes.smuggler(), 14, side=Side.PARTY),), speeder, Role.PILOT))
    stage.add(entry("Aratech 74-Z speeder bike", name="Biker scout", source=""), 11, count=2)
    for rider, count in ((heroes.commando(), 10), (heroes.wookiee(), 7)):
        stage.do(Board((stage.add(rider, count, side=Side.PARTY),), speeder, Role.PASSENGER))
    bikes = tuple(who.id for who in stage.fight.combatants if who.side is Side.FOE)
    stage.do(StartChase((speeder,), bikes, 50, Terms(Difficulty.MODERATE, escape_lead=400, finish=1500)))
    stage.do(PlanChase(speeder, Intent(Pace.HIGH)))
    for bike, gap in zip(bikes, (20, 40), strict=True):
        stage.do(PlanChase(bike, Intent(Pace.HIGH, gap)))
