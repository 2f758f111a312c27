"""What a GM's row and sheet add for the classic rules and for wings."""

from combat.encounter.table import Table
from combat.rules.classic.multiple_actions import actions_of
from combat.rules.combatant import Combatant
from combat.rules.log_lines import sentence
from combat.rules.wings import command_roll
from combat.rules.wings.wing import Wing


def round_tags(who: Combatant) -> list[str]:
    """What stands until the end of the round."""
    tags = [f"{actions_of(who)} actions"] if actions_of(who) > 1 else []
    for skill, dodge in who.activity.dodges.items():
        tags.append(sentence(f"{'full ' if dodge.full else ''}{skill} {dodge.roll.total}"))
    return tags


def ships_of(wing: Wing) -> str:
    return ", ".join(f"{flight.ships} {flight.craft.name}" for flight in wing.flying)


def wing_figures(wing: Wing) -> list[str]:
    """For its row, the most needed first."""
    sheet = wing.sheet
    guns = ["Damage " + "/".join(str(gun.damage) for gun in sheet.guns)] if sheet.guns else []
    space = [] if sheet.space is None else [f"Space {sheet.space}"]
    return [f"Hull {sheet.hull}", *guns, f"Man. {sheet.manoeuvrability}", *space, ships_of(wing)]


def wing_lines(table: Table, who: Combatant) -> list[str]:
    """For its sheet: what the combined figures come from."""
    if not who.is_wing:
        return []
    wing = Wing(who, table.rules)
    commanded = (
        "command roll not yet made" if command_roll.awaits_command(wing) else f"{wing.commanded} commanded"
    )
    return [ships_of(wing), f"{command_roll.command_skill(table, wing)} · {commanded}"]
