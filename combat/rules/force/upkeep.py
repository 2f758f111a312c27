"""Powers that are kept up. Each is a condition on its user, which costs actions and drops with harm."""

from msgspec.structs import replace

from combat.rules.combatant import Combatant, Condition
from combat.rules.log_lines import Who
from combat.rules.protocol import AttackScene
from combat.rules.scene import Scene


def cost(who: Combatant) -> int:
    return sum(held.upkeep for held in who.conditions)


def _ends_with_harm(held: Condition) -> bool:
    return bool(held.upkeep) or (held.waiting or held.spec).ignores_wounds


def shaken(who: Combatant) -> Combatant:
    """Just stunned or wounded."""
    if not (who.begun or (who.conditions and any(map(_ends_with_harm, who.conditions)))):
        return who
    kept = tuple(held for held in who.conditions if not _ends_with_harm(held))
    return replace(who, conditions=kept, begun=None)


def tell_dropped(scene: Scene, before: Combatant, after: Combatant) -> None:
    if before.conditions is not after.conditions and not scene.quiet:
        for held in before.conditions:
            if not after.has(held.spec.name):
                scene.say(Who(after.id), f": {held.spec.name} drops")


def shake(scene: Scene, who: Combatant) -> None:
    if (after := shaken(who)) is not who:
        scene.put(after)
        tell_dropped(scene, who, after)


def letting_go(who: Combatant, held: Condition) -> Combatant:
    """A power that is let go before anything else is done costs nothing this round."""
    doing, who = who.activity, who.without_condition(held.spec.name)
    back = min(held.upkeep, doing.upkeep) if doing.actions == doing.upkeep else 0
    return who.doing(actions=doing.actions - back, upkeep=doing.upkeep - back) if back else who


def start_round(scene: AttackScene) -> None:
    for who in [who for who in scene.combatants.values() if who.conditions]:
        if any(held.waiting for held in who.conditions):
            begun = (replace(held, spec=held.waiting or held.spec, waiting=None) for held in who.conditions)
            who = replace(who, conditions=tuple(begun))
        if scene.rule_set.counts_actions and (actions := cost(who)):
            who = who.doing(actions=actions, upkeep=actions)
        if any(effect.acts_first for effect in who.effects) and not who.squad:
            who = who.doing(first=True)
        scene.put(who)


def release_others(scene: Scene) -> None:
    """What a power gives to someone else ends when its user no longer keeps it up."""
    for who in [who for who in scene.combatants.values() if who.conditions]:
        for held in who.conditions:
            user = scene.combatants.get(held.kept_by or "")
            if held.kept_by and not (user and user.has(held.spec.name) and scene.is_standing(user)):
                scene.put(scene.get(who.id).without_condition(held.spec.name))
                scene.say(Who(who.id), f": {held.spec.name} ends")
