"""Players' actions that wait on the GM, or on the player's own dice."""

from typing import NamedTuple

from catalog.stats.enums import Arc
from catalog.stats.numbers import show_number
from combat.encounter.command import Command
from combat.encounter.commands.attacks import Fire, Reload
from combat.encounter.commands.awards import CountItem, Raise
from combat.encounter.commands.checks import SkillCheck
from combat.encounter.commands.conditions import EndCondition
from combat.encounter.commands.damage_and_healing import Medpac
from combat.encounter.commands.dodges import Defend
from combat.encounter.commands.end_turn import EndTurn
from combat.encounter.commands.moves import MakeMove
from combat.encounter.commands.order import RollInitiative, SetInitiative
from combat.encounter.commands.powers import UsePower
from combat.encounter.commands.shields import MoveShields
from combat.encounter.commands.stations import DoJob, MakeJump
from combat.encounter.commands.track import PlanChase
from combat.encounter.numbering import names
from combat.encounter.party.membership import members
from combat.encounter.table import Table
from combat.forms import goals
from combat.models import Encounter, Pending
from combat.rules import situation
from combat.rules.attack import Engagement
from combat.rules.distributions import percent
from combat.rules.engagement import engage
from combat.rules.force import attempt
from combat.rules.force.attempt import PowerUse
from combat.rules.log_lines import plural
from combat.rules.refusal import Refusal, required
from combat.rules.stations import jobs
from combat.rules.weapons import Arm
from combat.services import pending, seat_policy


class PendingApproval(NamedTuple):
    id: int
    player: str
    text: str
    warnings: list[str]
    is_rolling: bool


def _place(arm: Arm, zone: int) -> str:
    """As the phone and the panel name it."""
    edges = arm.weapon.blast if arm.weapon else ()
    return f"within {show_number(edges[zone - 1])} m" if 0 < zone <= len(edges) else f"in zone {zone}"


def _declared(table: Table, engagement: Engagement) -> str:
    attack, arm = engagement.attack, engagement.arm
    said = {
        f"{engagement.band} range": arm.is_ranged,
        plural(engagement.shots, "shot"): engagement.shots > 1,
        f"{engagement.situation.arc} arc": arm.gun is not None and engagement.situation.arc is not Arc.FRONT,
        plural(attack.actions or 0, "action"): (attack.actions or 0) > 1,
        f"{plural(attack.damage_points, 'Character Point')} on damage": attack.damage_points > 0,
        "charging": engagement.charge is not None,
        "at a point": attack.aim is not None,
        "stun": engagement.is_stun,
        "a Force Point": attack.force_point,
        plural(attack.attack_points, "Character Point"): attack.attack_points > 0,
    }
    caught = (
        f"{table.get(who).name} {_place(arm, zone)}"
        for who, zone in (attack.caught if engagement.blast is None else engagement.blast).items()
    )
    return ", ".join([arm.name, *(text for text, applies in said.items() if applies), *caught])


def _dodge(dodge: Defend) -> str:
    said = {
        f"rolls {'full ' if dodge.full else ''}{dodge.skill}": True,
        plural(dodge.actions or 0, "action"): (dodge.actions or 0) > 1,
        plural(dodge.points, "Character Point"): dodge.points > 0,
    }
    return ", ".join(text for text, applies in said.items() if applies)


def _attack(table: Table, command: Fire) -> str:
    engagement = engage(table, command.attack)
    chance = percent(table.rule_set.preview(table, engagement).to_hit)
    return f"attacks {engagement.target.name}: {_declared(table, engagement)} ({chance} to hit)"


def _deed(table: Table, command: Command) -> str:
    match command:
        case Fire():
            return _attack(table, command)
        case Defend():
            return _dodge(command)
        case SkillCheck():
            return f"rolls {command.skill}{_spending(command.points)}"
        case Reload():
            return f"{'cocks' if command.cock_only else 'reloads'} the {command.weapon.partition(':')[2]}"
        case Medpac():
            return f"uses a medpac on {table.get(command.patient).name}"
        case MakeMove():
            course = command.course(table, situation.mover(table, table.get(command.who[0])))
            ram = f" to ram {table.get(course.victim).name}" if course.victim else ""
            return f"moves{ram}: {goals.summary(table, course, command.actions)}"
        case PlanChase():
            return f"picks {command.intent.pace} speed"
        case EndTurn():
            return "ends their turn"
        case SetInitiative():
            return f"gives {command.count} as their initiative"
    return "rolls initiative" if isinstance(command, RollInitiative) else _other_deed(table, command)


def _other_deed(table: Table, command: Command) -> str:
    match command:
        case UsePower():
            return _power(table, command.use)
        case DoJob():
            job, who = command.chosen(table), table.get(command.who)
            chance = percent(jobs.chance(table, who, job, command.points, command.actions))
            return f"does a job: {job.label}{_spending(command.points)} ({chance})"
        case EndCondition():
            return f"lets {command.name} go"
        case MakeJump():
            return "jumps to hyperspace"
        case MoveShields():
            return "angles the shields: " + ", ".join(
                f"{arc} {points}" for arc, points in command.facings.items()
            )
        case Raise():
            advance, teacher = command.advance(table), ", with a teacher" * command.taught
            cost = plural(advance.cost, "Character Point")
            return f"raises {advance.label}, {advance.change}, for {cost}{teacher}"
        case CountItem():
            return f"uses {-command.by} × {command.item}"
    return "makes a roll"


def _spending(points: int) -> str:
    return f", {plural(points, 'Character Point')}" if points else ""


def _power(table: Table, use: PowerUse) -> str:
    planned = attempt.plan(table, use)
    shown = attempt.fields(table, planned)
    said = [
        *(f"on {names(planned.targets)}" for _ in planned.targets[:1]),
        *(roll.case.label for roll in planned.rolls),
        *(getattr(planned, name).label.lower() for name in ("proximity", "relationship") if name in shown),
        use.attribute.label * ("attribute" in shown),
        "one roll of it" * use.one_roll,
        "a Force Point" * use.force_point,
    ]
    chance = percent(attempt.chances(planned, table.rules)[0])
    return ", ".join(filter(None, (f"uses {use.power.name}", *said))) + f"{_spending(use.points)} ({chance})"


def _described(table: Table, waiting: Pending) -> tuple[str, list[str]]:
    command = pending.command_of(waiting)
    try:
        member = waiting.seat and waiting.seat.member_id
        own = required(members(table.fight.combatants).get(member or 0), "They have left the fight.")
        out_of_turn = ["Out of turn."] * seat_policy.is_out_of_turn(table.fight, own, command)
        return _deed(table, command), [*out_of_turn, *seat_policy.objections(table, own, command)]
    except Refusal as refusal:
        verb = {Fire: "attack", Defend: "dodge", MakeMove: "move"}.get(type(command), "act")
        return f"wants to {verb}", [refusal.reason]


def requests(encounter: Encounter, table: Table) -> list[PendingApproval]:
    return [
        PendingApproval(each.pk, str(each.seat), *_described(table, each), bool(each.question))
        for each in pending.from_players(encounter)
    ]
