"""Counting what each combatant deals, takes and uses up, for a fight's summary."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from msgspec.structs import replace

from catalog.stats.house_rules.classic import Damage, Wound
from combat.rules.combatant import Combatant
from combat.rules.harm import CraftDamage, Harm, Points, StructPoints, Wounds
from combat.rules.scene import Scene

_LEVELS = (Damage.UNDAMAGED, Damage.LIGHT, Damage.HEAVY, Damage.SEVERE, Damage.DESTROYED)
_WOUNDS = {
    Wound.WOUNDED: 2,
    Wound.WOUNDED_TWICE: 2,
    Wound.INCAPACITATED: 3,
    Wound.MORTALLY_WOUNDED: 4,
    Wound.KILLED: 5,
}


def _parts(harm: Harm) -> tuple[int, ...]:
    """In points, with those of armour and shields; in levels of the track; or in a wing's ships."""
    match harm:
        case Points():
            return harm.lost, harm.stun, sum(harm.armour.values())
        case StructPoints():
            return harm.lost, harm.drained
        case Wounds():
            return (_WOUNDS.get(harm.wound) or int(bool(harm.stuns or harm.unconscious)),)
        case CraftDamage():
            return (_LEVELS.index(harm.level),)
    return (sum(harm.lost),)


def _lost(before: Combatant | None, after: Combatant) -> int:
    if before is None or before.harm is after.harm or type(before.harm) is not type(after.harm):
        return 0
    return sum(max(0, now - was) for was, now in zip(_parts(before.harm), _parts(after.harm), strict=True))


@contextmanager
def dealing(scene: Scene, who: str, ammunition: int = 0) -> Iterator[None]:
    """Whatever anyone loses meanwhile is this one's doing."""
    before = dict(scene.combatants)
    yield
    dealt = sum(_lost(before.get(key), each) for key, each in scene.combatants.items() if key != who)
    if dealt or ammunition:
        dealer, tally = scene.get(who), scene.get(who).tally
        scene.put(
            replace(
                dealer,
                tally=replace(tally, dealt=tally.dealt + dealt, ammunition=tally.ammunition + ammunition),
            )
        )


def count_harm(scene: Scene, before: Mapping[str, Combatant]) -> None:
    for who in [
        who for key, who in scene.combatants.items() if key in before and before[key].harm != who.harm
    ]:
        lost = _lost(before[who.id], who)
        fell = who.tally.fell or scene.rule_set.is_down(who)
        scene.put(replace(who, tally=replace(who.tally, taken=who.tally.taken + lost, fell=fell)))
