"""Setting the levels of wounds and of damage outright."""

from collections.abc import Sequence

from msgspec.structs import replace

from catalog.stats.house_rules.classic import Damage, Fault, Wound
from combat.rules.classic.characters import Body
from combat.rules.classic.craft import LEVELS
from combat.rules.classic.system_damage import DOOMS
from combat.rules.combatant import Combatant
from combat.rules.force import upkeep
from combat.rules.harm import Breakdown, CraftDamage, Harm, Wounds, merged
from combat.rules.log_lines import Who
from combat.rules.refusal import Refusal
from combat.rules.scene import Scene


def wound_of(scene: Scene, who: Combatant) -> Wound:
    return Body(who, scene.rules).level


def wounds_for(scene: Scene, who: Combatant) -> list[Wound]:
    return Body(who, scene.rules).ladder


def damage_levels() -> Sequence[Damage]:
    return LEVELS


def _store(scene: Scene, who: Combatant, harm: Harm) -> None:
    after = replace(who, harm=harm)
    if after != scene.get(who.id):
        scene.put(after)
        scene.say(Who(who.id), f" is set to {scene.rule_set.health(after).word.lower()}", secret=True)


def set_wounds(scene: Scene, who: Combatant, wound: Wound, stuns: int, unconscious: int) -> None:
    """Stuns that it keeps stay as old as they were, and any others are fresh."""
    old = who.harm
    if not isinstance(old, Wounds):
        raise Refusal(f"{who.name} has no wound track.")
    ages = ((0,) * stuns + tuple(sorted(old.stuns)))[-stuns:] if stuns else ()
    if wound is Wound.STUNNED:
        wound, ages = Wound.UNHURT, (0, *ages[1:])
    if wound is not old.wound:
        who = who.doing(reeling=False)
    kept = old if wound is old.wound else Wounds(wound)
    _store(scene, who, replace(kept, stuns=ages, unconscious=unconscious))
    levels = tuple(Wound)
    if (
        levels.index(wound) > levels.index(old.wound)
        or len(ages) > len(old.stuns)
        or unconscious > old.unconscious
    ):
        upkeep.shake(scene, scene.get(who.id))


def set_damage(
    scene: Scene,
    who: Combatant,
    level: Damage,
    breakdowns: Sequence[Breakdown],
    ions: int,
    rounds_left: int | None,
) -> None:
    """Nobody aboard is hurt by it."""
    old = who.harm
    if not isinstance(old, CraftDamage):
        raise Refusal(f"{who.name} has no damage track.")
    if level not in LEVELS:
        raise Refusal("Blown shields are not a level of damage. Set the dice that the shields have lost.")
    broken = [each for each in breakdowns if each.fault not in DOOMS]
    if rounds_left:
        broken.append(Breakdown(Fault.BREAKS_UP if old.has(Fault.BREAKS_UP) else Fault.EXPLODES))
    lasting = (old.ions + (scene.rules.classic.ion_rounds,) * ions)[:ions]
    harm = CraftDamage(level, merged(broken), lasting, rounds_left or None)
    _store(scene, who, CraftDamage(level) if level is Damage.DESTROYED else harm)
