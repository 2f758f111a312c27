"""Multiple actions: each after the first makes every skill worse for the round."""

from catalog.stats.die_codes import NO_DICE, DieCode
from catalog.stats.house_rules import HouseRules
from combat.rules.classic.characters import Body
from combat.rules.combatant import Combatant
from combat.rules.engagement import Engagement
from combat.rules.harm import Wounds


def actions_of(who: Combatant) -> int:
    """This round's, as far as they are known."""
    return max(1, who.activity.actions, who.activity.declared)


def actions_needed(engagement: Engagement) -> int:
    """Each shot of a hand weapon is an action. A group of guns is one; an unnamed crew is many hands."""
    if not engagement.attacker.is_character:
        return 0
    return 1 if engagement.arm.gun else engagement.shots


def acting(who: Combatant, more: int, declared: int | None = None) -> Combatant:
    """About to take `more` actions. A declared number is the table's word, and outranks the count."""
    taken = who.activity.actions + more
    if declared is None:
        return who.doing(actions=taken) if more else who
    return who.doing(actions=min(taken, declared), declared=declared)


def penalties(who: Combatant, rules: HouseRules) -> list[tuple[str, DieCode]]:
    """What comes off its skills, by name."""
    actions = actions_of(who)
    named = [(f"{actions} actions", rules.classic.per_action * (actions - 1))] if actions > 1 else []
    if isinstance(who.harm, Wounds) and (hurt := (body := Body(who, rules)).penalty):
        named.append((body.level.label.lower(), hurt))
    return named


def penalty(who: Combatant, rules: HouseRules) -> DieCode:
    return sum((code for _, code in penalties(who, rules)), NO_DICE)
