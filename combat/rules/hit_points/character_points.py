"""Character Points under the hit-point rules: on a d20 that has missed, and off the damage of a hit."""

from collections.abc import Callable

from combat.rules.attack import MOST_POINTS_ON_A_D20
from combat.rules.character_points import POINT, Spender, may_spend
from combat.rules.combatant import Combatant
from combat.rules.dice import Dice, Purpose, Question, Rescue, Rolled
from combat.rules.hit_points.characters import Body
from combat.rules.hit_points.to_hit import ToHit
from combat.rules.scene import Scene


def on_d20(
    spender: Spender,
    to_hit: ToHit,
    face: int,
    declared: list[int],
    roll_die: Callable[[Dice], Rolled],
    title: str,
) -> list[int]:
    """What each point adds to the d20, with any that was `declared`. One may be offered on a near miss."""
    bought, highest = list(declared), spender.scene.rules.to_hit.character_point.highest

    def offer() -> Question | None:
        if bought or to_hit.hits(face) or not to_hit.hits(face, highest):
            return None
        needs = f"The d20 shows {face} and needs {to_hit.needs}."
        return spender.offer(f"{needs} Does {spender.name} spend a Character Point?")

    while die := spender.spend(offer(), roll_die):
        bought.append(die.total)
    added = sum(bought)
    could_hit = not to_hit.hits(face, added) and to_hit.hits(face, added + spender.left * highest)
    spender.note(title, face + added, len(bought), MOST_POINTS_ON_A_D20, could_hit)
    return bought


def soften(
    scene: Scene, who: Combatant, damage: int, struck: Callable[[int], Body], asks: bool = True
) -> int:
    """The damage that is left when the victim has spent what they will. `struck` gives their body after so
    much damage."""
    if not (scene.dice.rescues and may_spend(scene, who.id)):
        return damage
    before, rules = Body.of(who, scene.rules), scene.rules.damage
    spender, dice = Spender(scene, who.id, Purpose.RESIST), list[Rolled]()

    def harm(left: int) -> tuple[bool, bool]:
        """Whether it takes HP, and whether it takes them out."""
        after = struck(left)
        return after.hp < before.hp, after.is_down and not before.is_down

    def ask(left: int) -> Question | None:
        points = min(spender.left, rules.most_points - spender.spent)
        if not asks or points <= 0 or not spender.is_asked(*harm(left)):
            return None
        least = max(0, left - points * rules.character_point.highest)
        if struck(least).is_down or struck(least).harm == struck(left).harm:
            return None
        too_much = next(off for off in range(1, left + 1) if harm(left - off) != harm(left))
        rescue = Rescue(who.id, _word(struck(left)), spender.left, taken_off=tuple(dice), too_much=too_much)
        hp = struck(left).changes_since(before)
        return spender.rescue(rescue, f"{left} damage: {hp}. Each point takes {rules.character_point} off.")

    left = damage
    while die := spender.spend(ask(left), lambda own: own.roll(rules.character_point, POINT, Purpose.RESIST)):
        dice.append(die)
        left = max(0, left - max(0, die.total))
    spender.note("harm", left, spender.spent, rules.most_points, any(harm(left)))
    spender.tell(_word(struck(left)), _word(struck(damage)), dice)
    return left


def _word(body: Body) -> str:
    return body.health().word.lower()
