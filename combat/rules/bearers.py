"""Which conditions are worth offering for a combatant. The GM can still give any condition to anyone."""

from catalog.stats.conditions import ConditionSpec
from combat.rules.combatant import Combatant
from combat.rules.scene import Scene
from combat.rules.skills import LIGHTSABRE, listed_skills


def suits(scene: Scene, spec: ConditionSpec, who: Combatant) -> bool:
    if who.is_structure:
        return False
    if spec.lightsabre_combat:
        return not {"control", "sense", LIGHTSABRE}.isdisjoint(listed_skills(who))
    if spec.fire_control or spec.name == scene.preset("Tractored").name:
        return who.is_craft
    if spec.attribute or spec.ignores_wounds or spec.resists_stun or spec.absorbs_energy or spec.damage_off:
        return who.is_character
    return who.is_character or not (spec.strength or spec.name == scene.preset("Prone").name)
