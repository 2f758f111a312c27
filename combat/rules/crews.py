"""Craft and those aboard: who drives, who is shut in, and what can still move."""

from catalog.stats.conditions import ConditionSpec
from catalog.stats.house_rules.classic import Fault
from combat.rules.combatant import Combatant
from combat.rules.effects import RollKind, conditions, impairment
from combat.rules.scene import Scene


def driver(scene: Scene, who: Combatant) -> Combatant:
    """Whose skill moves it: a craft's pilot if it has one, and otherwise its own."""
    return scene.pilot(who) or who


def enclosure(scene: Scene, who: Combatant) -> Combatant | None:
    """The closed craft that it is inside, whether that is wrecked or not."""
    craft = scene.combatants[who.berth.craft] if who.berth else None
    return craft if craft and craft.is_closed else None


def manned_craft(scene: Scene, who: Combatant) -> Combatant | None:
    """The craft whose guns it can fire. What costs a craft its turns costs its crew its guns."""
    if who.berth is None or not who.berth.role.fires_guns:
        return None
    craft = scene.combatants[who.berth.craft]
    return craft if scene.is_able(craft) else None


def is_adrift(scene: Scene, craft: Combatant) -> bool:
    """Parked, crewless, wrecked, dead in space, or with a pilot who is down."""
    if craft.parked or impairment(craft, scene.rules).has(Fault.DEAD_IN_SPACE):
        return True
    return scene.rule_set.is_down(craft) or not scene.is_standing(driver(scene, craft))


def is_derelict(scene: Scene, who: Combatant) -> bool:
    """A craft whose named pilot, and everyone else aboard, is out of the fight."""
    return scene.pilot(who) is not None and not any(map(scene.is_standing, scene.aboard(who)))


def is_tractored(scene: Scene, who: Combatant) -> bool:
    """By a beam that has hit, or by the GM's word."""
    return who.has(scene.preset("Tractored").name) or any(held.beam is not None for held in who.conditions)


def can_move(scene: Scene, who: Combatant) -> bool:
    """By itself, or as its pilot steers it."""
    is_stopped = any(effect.loses_turns and not effect.surprised for effect in who.effects)
    if who.is_structure or is_stopped or is_tractored(scene, who):
        return False
    return not (is_adrift(scene, who) or (who.mishap and who.mishap.lost_rounds))


def defending_effects(scene: Scene, target: Combatant) -> list[ConditionSpec]:
    return conditions(RollKind.DEFENCE, driver(scene, target), target)


def is_surprised(scene: Scene, who: Combatant) -> bool:
    """A craft is, when its pilot is."""
    return any(held.spec.surprised for each in (who, driver(scene, who)) for held in each.conditions)


def flown_by(scene: Scene, who: Combatant) -> Combatant | None:
    craft = scene.craft_of(who)
    return craft if craft and driver(scene, craft).id == who.id else None


def is_dodging_fully(scene: Scene, who: Combatant) -> bool:
    """A pilot is, when the craft is."""
    if not (who.berth or who.activity.dodges):
        return False
    both = filter(None, (who, flown_by(scene, who)))
    return any(dodge.full for each in both for dodge in each.activity.dodges.values())


def is_all_out(scene: Scene, who: Combatant) -> bool:
    """Moving takes its driver's whole round, so it cannot dodge."""
    return driver(scene, who).activity.all_out
