"""Samples under the classic D6 rules."""

from msgspec.structs import replace

from catalog.stats.die_codes import DieCode
from catalog.stats.enums import Cover, RuleSetName
from catalog.stats.wings import Flight, Leader
from combat.encounter.commands.crews import Board
from combat.encounter.commands.hazards import SetUpHazard
from combat.encounter.commands.roster import Describe
from combat.encounter.commands.wing_formation import FormWing
from combat.rules.combatant import Role, Side
from combat.rules.hazard import Hazard, HazardKind
from combat.samples import heroes
from combat.samples.builder import Stage, entry, sample

_CHECKPOINT = """\
The forged pass has just failed, and the sergeant is reaching for the alarm.

- **The gate** opens to the sergeant's code, or to a Difficult security roll.
- **The shock fence** does 4D+2 stun to anyone who touches it. Finding its power line: search, Easy.
- **The troopers** give up once the sergeant is down, if someone makes a Moderate intimidation roll.
"""


@sample("The checkpoint (classic D6)", 4, _CHECKPOINT)
def checkpoint(stage: Stage) -> None:
    stage.fight = replace(stage.fight, rule_set=RuleSetName.CLASSIC)
    stage.add(heroes.smuggler(), 15, side=Side.PARTY)
    stage.add(entry("Stormtrooper"), 12, count=3)
    stage.add(heroes.commando(), 10, side=Side.PARTY)
    sergeant = stage.add(entry("Imperial Navy trooper", name="Gate sergeant", source=""), 9)
    stage.do(Describe((sergeant,), cover=Cover.HALF, note="Knows the gate code. Worth stunning."))
    stage.add(heroes.wookiee(), 7, side=Side.PARTY)
    bike = stage.add(entry("Aratech 74-Z speeder bike", name="Speeder bike", source=""), 5)
    stage.do(Describe((bike,), note="Speeder scale: die caps apply both ways."))
    stage.do(SetUpHazard(Hazard("", "Shock fence", DieCode.of(4, 2), HazardKind.STUN)))


def _wing(stage: Stage, name: str, side: Side, count: int, ships: dict[str, int], leader: Leader) -> None:
    flights = tuple(Flight(entry(craft), number) for craft, number in ships.items())
    stage.do(FormWing(name, flights, leader, side, initiative=count))


def _officer(command: str, flies: bool = True) -> Leader:
    return Leader(command=DieCode.parse(command), flies=flies)


@sample("Battle over the shipyards (wings)", 5)
def shipyards(stage: Stage) -> None:
    stage.fight = replace(stage.fight, rule_set=RuleSetName.CLASSIC)
    _wing(stage, "Red Wing", Side.ALLY, 16, {"X-wing": 36}, _officer("7D"))
    _wing(stage, "Onyx Wing", Side.FOE, 14, {"TIE/ln": 144}, _officer("8D+2", flies=False))
    fighter = stage.add(entry("X-wing", name="Red Nine", source=""), 12, side=Side.PARTY)
    stage.do(Board((stage.add(heroes.smuggler(), 12, side=Side.PARTY),), fighter, Role.PILOT))
    _wing(stage, "Sabre Wing", Side.FOE, 11, {"TIE Interceptor": 48, "TIE Bomber": 24}, _officer("7D"))
    _wing(stage, "Gold Wing", Side.ALLY, 10, {"Y-wing": 36, "B-wing": 12, "A-wing": 12}, _officer("6D+2"))
    stage.add(entry("Imperial I Star Destroyer"), 8)
    _wing(stage, "Picket line", Side.ALLY, 6, {"Corellian Corvette (CR90)": 4}, _officer("5D", flies=False))
