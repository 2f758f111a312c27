"""Tractor beams, jammers and tow cables: hits that hold a target and do it no damage."""

from msgspec.structs import replace

from catalog.stats.conditions import ConditionSpec
from catalog.stats.craft import CraftSpec, GunKind
from catalog.stats.enums import Scale
from combat.rules import skills
from combat.rules.attack import Engagement
from combat.rules.combatant import Combatant, Condition, Expiry, TurnEdge, scale_of
from combat.rules.crews import driver
from combat.rules.log_lines import Who, fall
from combat.rules.pools import Pool
from combat.rules.refusal import Refusal
from combat.rules.scene import Scene
from combat.rules.shown_rolls import shown_roll

TOW_CABLE = ConditionSpec(name="Tow cable")


def take_hold(scene: Scene, engagement: Engagement) -> None:
    gun, target = engagement.arm.gun, scene.get(engagement.target.id)
    assert gun is not None
    if gun.kind is GunKind.TRACTOR:
        holder, held = engagement.carrier.id, beam_on(target)
        earlier = tuple(who for who in _holders(held) if who != holder) if held else ()
        condition = Condition(
            scene.preset("Tractored"), beam=gun.damage, holder=holder, earlier_holders=earlier
        )
    elif gun.kind is GunKind.JAMMER:
        condition = Condition(
            scene.preset("Jammed"), Expiry(engagement.attacker.id, TurnEdge.START, in_rounds=True)
        )
    else:
        condition = Condition(TOW_CABLE, cable=engagement.carrier.id)
    scene.put(target.with_condition(condition))
    scene.say(Who(target.id), f": {condition.spec.name}")
    if cable_on(scene.get(target.id)) and engagement.arm.cable:
        topple(scene, scene.get(target.id))


def beam_on(who: Combatant) -> Condition | None:
    return next((held for held in who.conditions if held.beam is not None), None)


def cable_on(who: Combatant) -> Condition | None:
    """Only a walker can be toppled."""
    is_walker = who.is_craft and scale_of(who) is Scale.WALKER
    return next((held for held in who.conditions if held.cable and is_walker), None)


def _holders(held: Condition) -> tuple[str, ...]:
    """The latest last. A beam that an earlier release stored has none."""
    return (*held.earlier_holders, *filter(None, (held.holder, held.cable)))


def let_go(scene: Scene) -> None:
    """A tractor beam or a tow cable ends when all who hold it are out of the fight."""
    for who in [who for who in scene.combatants.values() if who.conditions]:
        for held in who.conditions:
            holders = _holders(held)
            left = [
                each for each in holders if each in scene.combatants and scene.is_standing(scene.get(each))
            ]
            if holders and not left:
                scene.put(scene.get(who.id).without_condition(held.spec.name))
                scene.say(Who(who.id), f": {held.spec.name} ends")
            elif len(left) < len(holders):
                still = replace(held, holder=left[-1], earlier_holders=tuple(left[:-1]))
                scene.put(scene.get(who.id).with_condition(still))


def topple(scene: Scene, walker: Combatant) -> None:
    cable = cable_on(walker)
    if cable is None or cable.cable not in scene.combatants:
        raise Refusal(f"No craft has a tow cable on {walker.name}.")
    difficulty = scene.rules.general.topple_difficulty
    needed = scene.rules.general.difficulties[difficulty]
    rolled = skills.steering(scene, scene.get(cable.cable))
    dice = f"Piloting {rolled}, needed {needed} ({difficulty.label})"
    rolls = (shown_roll("Piloting", rolled, driver(scene, scene.get(cable.cable)).id).against(needed),)
    if rolled.total < needed:
        scene.say(Who(cable.cable), " fails to trip ", Who(walker.id), dice=dice, rolls=rolls)
        return
    toppled = Condition(replace(scene.preset("Helpless"), loses_turns=True))
    scene.put(replace(walker.without_condition(cable.spec.name).with_condition(toppled), speed=0))
    scene.say(Who(walker.id), fall("topples"), dice=dice, rolls=rolls)


def break_tractor(scene: Scene, craft: Combatant) -> None:
    beam = beam_on(craft)
    if beam is None or beam.beam is None:
        raise Refusal(f"No tractor beam holds {craft.name}.")
    code = craft.sheet.hull if isinstance(craft.sheet, CraftSpec) else skills.strength(craft)
    hull = scene.throw(Pool(code), f"{craft.name}: hull")
    pull = scene.throw(Pool(beam.beam), "The tractor beam").uncomplicated()
    if free := hull.total > pull.total:
        scene.put(craft.without_condition(beam.spec.name))
    result = " breaks free of the tractor beam" if free else " stays in the tractor beam"
    rolls = (shown_roll("Hull", hull, craft.id), shown_roll("Beam", pull))
    scene.say(Who(craft.id), result, dice=f"Hull {hull} against the beam's {pull}", rolls=rolls)
