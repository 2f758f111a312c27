"""Counting what each combatant deals, takes and uses up, for a fight's summary."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from msgspec.structs import replace

from catalog.stats.house_rules import HouseRules
from catalog.stats.house_rules.classic import Damage, Wound
from combat.rules.combatant import Combatant
from combat.rules.harm import CraftDamage, Harm, Points, StructPoints, Wounds
from combat.rules.scene import Scene

_LEVELS = (Damage.UNDAMAGED, Damage.LIGHT, Damage.HEAVY, Damage.SEVERE, Damage.DESTROYED)


def _wound_level(harm: Wounds, rules: HouseRules) -> int:
    if harm.wound is Wound.UNHURT:
        return int(bool(harm.stuns or harm.unconscious))
    place = tuple(Wound).index
    skips_a_level = not rules.classic.wounded_twice and place(harm.wound) >= place(Wound.WOUNDED_TWICE)
    return place(harm.wound) - skips_a_level


def _parts(harm: Harm, rules: HouseRules) -> tuple[int, ...]:
    """In points, with those of armour and shields; in levels of the track; or in a wing's ships."""
    match harm:
        case Points():
            return harm.lost, harm.stun, sum(harm.armour.values())
        case StructPoints():
            return harm.lost, harm.drained
        case Wounds():
            return (_wound_level(harm, rules),)
        case CraftDamage():
            return (_LEVELS.index(harm.level),)
    return (sum(harm.lost),)


def harm_between(before: Combatant | None, after: Combatant, rules: HouseRules) -> int:
    if before is None or before.harm is after.harm or type(before.harm) is not type(after.harm):
        return 0
    pairs = zip(_parts(before.harm, rules), _parts(after.harm, rules), strict=True)
    return sum(max(0, now - was) for was, now in pairs)


@contextmanager
def dealing(scene: Scene, who: str, ammunition: int = 0) -> Iterator[None]:
    """Whatever anyone loses meanwhile is this one's doing."""
    before = dict(scene.combatants)
    yield
    others = (each for each in scene.combatants.values() if each.id != who)
    dealt = sum(harm_between(before.get(each.id), each, scene.rules) for each in others)
    if dealt or ammunition:
        dealer = scene.get(who)
        was = dealer.tally
        tally = replace(was, dealt=was.dealt + dealt, ammunition=was.ammunition + ammunition)
        scene.put(replace(dealer, tally=tally))


def count_harm(scene: Scene, before: Mapping[str, Combatant]) -> None:
    changed = [who for key, who in scene.combatants.items() if key in before and before[key].harm != who.harm]
    for who in changed:
        lost = harm_between(before[who.id], who, scene.rules)
        fell = who.tally.fell or scene.rule_set.is_down(who)
        scene.put(replace(who, tally=replace(who.tally, taken=who.tally.taken + lost, fell=fell)))
