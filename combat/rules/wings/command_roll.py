"""A wing's leader: the command roll and the rally."""

from msgspec.structs import replace

from combat.rules import skills
from combat.rules.classic.explained_dice import ExplainedDice
from combat.rules.combatant import Combatant, Side
from combat.rules.effects import RollKind, dice_of, modifiers
from combat.rules.log_lines import Private, Who, plural
from combat.rules.pools import Pool
from combat.rules.refusal import Refusal
from combat.rules.scene import Scene
from combat.rules.shown_rolls import ShownRoll, shown_roll
from combat.rules.wings import tables
from combat.rules.wings.wing import Wing


def named_leader(scene: Scene, wing: Wing) -> Combatant | None:
    """None once the character has fallen or left, when an unnamed officer takes over."""
    leader = scene.combatants.get(wing.sheet.leader.who or "")
    return leader if leader and scene.is_standing(leader) else None


def command_skill(scene: Scene, wing: Wing) -> ExplainedDice:
    rules, leader, named = scene.rules, wing.sheet.leader, named_leader(scene, wing)
    flying = ("flying", -tables.flying_penalty(leader.flies, rules))
    if named is None:
        return ExplainedDice.of(
            "Command", rules.general.crew_skill if leader.command is None else leader.command, [flying]
        )
    penalty = ("penalties", dice_of(modifiers(RollKind.CHECK, rules, named)))
    return ExplainedDice.of(
        f"{named.name}'s Command", skills.skill(named, "command", rules), [flying, penalty]
    )


def _roll(scene: Scene, wing: Wing, needed: int, points: int) -> tuple[ShownRoll, str]:
    skill, named = command_skill(scene, wing), named_leader(scene, wing)
    if points and named is None:
        raise Refusal("Only a character who leads the wing can spend Character Points.", "points")
    rolled = scene.throw(Pool(skill.code, points=points), f"{wing.who.name}: command, needs {needed}")
    if named:
        scene.put(named.spending_points(points))
    shown = shown_roll("Command", rolled, (named or wing.who).id)
    return shown.against(needed, wing.who.side is Side.PARTY), f"{skill.with_roll(rolled)}, needed {needed}"


def awaits_command(wing: Wing) -> bool:
    needs_leading = tables.command_band(wing.ships, wing.piloting, wing.rules) is not None
    return wing.harm.commanded is None and needs_leading and not wing.is_down


def take_command(scene: Scene, wing: Wing, difficulty: int | None = None, points: int = 0) -> None:
    band = tables.command_band(wing.ships, wing.piloting, scene.rules)
    if band is None or wing.is_down:
        raise Refusal(f"{wing.who.name} has too few ships flying to need a command roll.")
    needed = scene.rules.general.difficulties[band] if difficulty is None else difficulty
    rolled, dice = _roll(scene, wing, needed, points)
    commanded = tables.commanded(wing.ships, wing.piloting, rolled.total, scene.rules, needed)
    again = ". Not its first try this round" if wing.who.activity.command_rolled else ""
    scene.put(wing.with_harm(replace(wing.harm, commanded=commanded)).who.doing(command_rolled=True))
    result = "all" if commanded == wing.ships else f"{commanded} of"
    scene.say(
        Who(wing.who.id),
        " forms up",
        Private(f": its leader commands {result} {plural(wing.ships, 'ship')}", wing.who.id),
        dice=f"{dice} ({band.label}){again}",
        rolls=(rolled,),
    )


def before_acting(scene: Scene, who: Combatant) -> None:
    """The command roll is made when a wing first acts."""
    if who.is_wing and awaits_command(wing := Wing(who, scene.rules)):
        take_command(scene, wing)


def rally(scene: Scene, wing: Wing, points: int = 0) -> None:
    if not wing.harm.disorganised or wing.is_down:
        raise Refusal(f"{wing.who.name} is not disorganised, so there is nothing to rally.")
    band = scene.rules.wings.rally
    needed = scene.rules.general.difficulties[band]
    rolled, dice = _roll(scene, wing, needed, points)
    if rallied := rolled.total >= needed:
        scene.put(wing.rested().who)
    result = Private(": it rallies" if rallied else ": it stays disorganised", wing.who.id)
    scene.say(Who(wing.who.id), " tries to regroup", result, dice=f"{dice} ({band.label})", rolls=(rolled,))
