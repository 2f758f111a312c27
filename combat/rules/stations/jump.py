"""Plotting a jump to hyperspace, and making it."""

from msgspec.structs import replace

from catalog.stats.conditions import ConditionSpec
from combat.rules import skills
from combat.rules.combatant import Combatant, Condition, Plot, Role, Side
from combat.rules.crews import is_tractored
from combat.rules.dice import Purpose
from combat.rules.health import Tone
from combat.rules.log_lines import Outcome, Private, Who, plural
from combat.rules.pools import Pool
from combat.rules.protocol import AttackScene
from combat.rules.refusal import Refusal
from combat.rules.scene import Scene
from combat.rules.shown_rolls import shown_roll
from combat.rules.stations import posts

JUMPED = ConditionSpec(name="Jumped", loses_turns=True, out_of_fight=True)


def is_known_to_players(scene: Scene, craft: Combatant) -> bool:
    """What goes on aboard it, since it is the party's or carries one of them."""
    return not craft.hidden and any(who.side is Side.PARTY for who in (craft, *scene.aboard(craft)))


def difficulty(scene: AttackScene, craft: Combatant, hasty: bool) -> int:
    rules = scene.rules.stations
    number = scene.rules.general.difficulties[rules.astrogation]
    return (number + scene.rule_set.repairs.added_to_astrogation(scene, craft)) * (
        rules.haste if hasty else 1
    )


def navigator(scene: Scene, craft: Combatant) -> Combatant | None:
    """Whoever is at work on its course, while they are aboard and standing."""
    who = scene.combatants.get(craft.plot.navigator) if craft.plot else None
    aboard = scene.craft_of(who) if who else None
    return who if who and aboard and aboard.id == craft.id and scene.is_standing(who) else None


def is_ready(scene: Scene, craft: Combatant) -> bool:
    return craft.plot is not None and not craft.plot.rounds and scene.is_standing(craft)


def status(scene: Scene, craft: Combatant) -> str:
    """For its row. It never tells of a mishap."""
    if craft.plot is None or not scene.is_standing(craft):
        return ""
    if not craft.plot.rounds:
        return "Ready to jump"
    left = plural(craft.plot.rounds, "round")
    return (
        f"Plotting a jump, {left} to go"
        if navigator(scene, craft)
        else f"Jump waits for a navigator, {left} to go"
    )


def begin(scene: Scene, who: Combatant, craft: Combatant, hasty: bool, points: int) -> None:
    """Someone who takes the work over goes on from where it stood."""
    if hasty or craft.plot is None:
        plot = Plot(who.id, 1 if hasty else scene.rules.stations.plot_rounds, hasty, points)
    else:
        plot = replace(craft.plot, navigator=who.id, points=points)
    scene.put(replace(craft, plot=plot))
    takes = "in a hurry, by the end of this round" if plot.hasty else f"in {plural(plot.rounds, 'round')}"
    scene.say(Who(who.id), f" plots a jump {takes}", secret=not is_known_to_players(scene, craft))


def is_counting(scene: Scene, craft: Combatant) -> bool:
    return bool(craft.plot and craft.plot.rounds and scene.is_standing(craft) and navigator(scene, craft))


def end_round(scene: AttackScene) -> None:
    for craft in [who for who in scene.combatants.values() if who.plot and is_counting(scene, who)]:
        assert craft.plot is not None
        if craft.plot.rounds > 1:
            scene.put(replace(craft, plot=replace(craft.plot, rounds=craft.plot.rounds - 1)))
        else:
            _roll(scene, craft, craft.plot)


def _roll(scene: AttackScene, craft: Combatant, plot: Plot) -> None:
    """Players get no dice, since those would tell them of a mishap."""
    who, needs = scene.get(plot.navigator), difficulty(scene, craft, plot.hasty)
    _, code = posts.skill_for(scene, who, craft, Role.NAVIGATOR)
    pool = Pool(skills.after_wounds(scene, who, code), points=min(plot.points, who.character_points))
    rolled = scene.throw(pool, f"{who.name}: astrogation, needs {needs}", Purpose.CHECK)
    scene.put(who.spending_points(pool.points))
    fails = needs - rolled.total >= scene.rules.stations.plot_fails_by
    plot = replace(plot, rounds=int(fails), points=0, mishap=rolled.total < needs and not fails)
    scene.put(replace(scene.get(craft.id), plot=plot))
    said = (
        Outcome(" ", "must plot the jump again", Tone.WARN)
        if fails
        else Outcome(" ", "has the jump plotted", Tone.GOOD)
    )
    dice = f"Astrogation {scene.shown(rolled)}, needed {needs}"
    mishap = Private(", with a mishap that only you know of" if plot.mishap else "")
    rolls = (shown_roll("Astrogation", rolled).against(needs),)
    scene.say(Who(who.id), said, mishap, dice=dice, secret=not is_known_to_players(scene, craft), rolls=rolls)


def obstacle(scene: AttackScene, craft: Combatant) -> str:
    """Why it cannot jump, whatever course it has."""
    if not scene.is_standing(craft) or Role.NAVIGATOR not in posts.stations(craft):
        return f"{craft.name} cannot jump."
    if is_tractored(scene, craft):
        return f"{craft.name} cannot jump while a tractor beam holds it. Break free first."
    return (
        ""
        if scene.rule_set.repairs.can_jump(craft)
        else f"{craft.name}'s hyperdrive is off. Repair it first."
    )


def make(scene: AttackScene, craft: Combatant) -> None:
    if reason := obstacle(scene, craft):
        raise Refusal(reason)
    scene.put(replace(craft, plot=None).with_condition(Condition(JUMPED)))
    mishap = Private(", and comes out with a mishap" if craft.plot and craft.plot.mishap else "")
    scene.say(Who(craft.id), Outcome(" ", "jumps to hyperspace", Tone.GOOD), mishap)


def has_jumped(scene: Scene, who: Combatant) -> bool:
    return (scene.craft_of(who) or who).has(JUMPED.name)
