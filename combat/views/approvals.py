"""Players' actions that wait on the GM, or on the player's own dice."""

from typing import NamedTuple

from catalog.stats.enums import Arc
from catalog.stats.numbers import show_number
from combat.encounter.command import Command
from combat.encounter.commands.attacks import Fire
from combat.encounter.commands.dodges import Defend
from combat.encounter.table import Table
from combat.forms.seats.dodge import dodge_warnings
from combat.models import Encounter
from combat.rules.distributions import percent
from combat.rules.engagement import Engagement, engage, warnings
from combat.rules.log_lines import plural
from combat.rules.refusal import Refusal
from combat.rules.weapons import Arm
from combat.services import pending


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
        f"{engagement.band} range": not (arm.is_melee or arm.is_mine),
        plural(engagement.shots, "shot"): engagement.shots > 1,
        f"{attack.arc} arc": attack.arc is not Arc.FRONT,
        plural(attack.actions or 0, "action"): (attack.actions or 0) > 1,
        f"{plural(attack.damage_points, 'Character Point')} on damage": attack.damage_points > 0,
        "stun": engagement.is_stun,
        "a Force Point": attack.force_point,
        plural(attack.attack_points, "Character Point"): attack.attack_points > 0,
    }
    caught = (f"{table.get(who).name} {_place(arm, zone)}" for who, zone in attack.caught.items())
    return ", ".join([arm.name, *(text for text, applies in said.items() if applies), *caught])


def _dodge(table: Table, dodge: Defend) -> tuple[str, list[str]]:
    said = {
        f"rolls {'full ' if dodge.full else ''}{dodge.skill}": True,
        plural(dodge.actions or 0, "action"): (dodge.actions or 0) > 1,
        plural(dodge.points, "Character Point"): dodge.points > 0,
    }
    return ", ".join(text for text, applies in said.items() if applies), [*dodge_warnings(table, dodge)]


def _attack(table: Table, command: Fire) -> tuple[str, list[str]]:
    engagement = engage(table, command.attack)
    chance = percent(table.rule_set.preview(table, engagement).to_hit)
    text = f"attacks {engagement.target.name}: {_declared(table, engagement)} ({chance} to hit)"
    out_of_turn = [] if engagement.attacker.id in table.fight.acting else ["Out of turn."]
    return text, [*out_of_turn, *warnings(table, engagement)]


def _described(table: Table, command: Command) -> tuple[str, list[str]]:
    try:
        if isinstance(command, Fire):
            return _attack(table, command)
        return _dodge(table, command) if isinstance(command, Defend) else ("makes a roll", [])
    except Refusal as refusal:
        return f"wants to {'attack' if isinstance(command, Fire) else 'dodge'}", [refusal.reason]


def requests(encounter: Encounter, table: Table) -> list[PendingApproval]:
    return [
        PendingApproval(
            each.pk, str(each.seat), *_described(table, pending.command_of(each)), bool(each.question)
        )
        for each in pending.from_players(encounter)
    ]
