"""Setting points outright, and mending armour."""

from collections.abc import Mapping

from msgspec.structs import replace

from combat.rules import skills
from combat.rules.combatant import Combatant
from combat.rules.harm import Points, StructPoints
from combat.rules.hit_points.apply_damage import changes, settle
from combat.rules.hit_points.characters import Body
from combat.rules.hit_points.craft import Hull
from combat.rules.log_lines import Private, Who
from combat.rules.refusal import Refusal
from combat.rules.scene import Scene
from combat.rules.shown_rolls import shown_roll


def of_character(scene: Scene, who: Combatant) -> Body:
    if not isinstance(who.harm, Points):
        raise Refusal(f"{who.name} has no hit points.")
    return Body.of(who, scene.rules)


def of_craft(scene: Scene, who: Combatant) -> Hull:
    if not isinstance(who.harm, StructPoints):
        raise Refusal(f"{who.name} has no struct points.")
    return Hull.of(who, scene.rules)


def _log(scene: Scene, before: Combatant) -> None:
    after = scene.get(before.id)
    if after != before:
        scene.say(Who(before.id), f"'s points are set{changes(before, after, scene.rules)}", secret=True)


def set_character(scene: Scene, who: Combatant, hp: int, stun: int, armour: Mapping[str, int]) -> None:
    body = of_character(scene, who)
    for piece in body.sheet.armour:
        if (points := armour.get(piece.name, body.ahp(piece))) != body.ahp(piece):
            body = body.with_ahp(piece, points)
    settle(scene, who, body.with_harm(replace(body.harm, stun=stun)).with_hp(hp))
    _log(scene, who)


def set_craft(
    scene: Scene, who: Combatant, struct: int, shields: int, backup: int, generator_blown: bool
) -> None:
    hull = of_craft(scene, who)
    used = max(0, hull.most_backup - backup)
    hull = hull.with_shields(shields)
    hull = hull.with_harm(replace(hull.harm, backup_used=used, generator_blown=generator_blown))
    # Stored first, so that shields set to 0 by hand do not roll for the generator.
    settle(scene, replace(who, harm=hull.harm), hull.with_struct(struct))
    _log(scene, who)


def repair_armour(
    scene: Scene, who: Combatant, armour: str, mechanic: Combatant, difficulty: int, hours: int
) -> None:
    body, rules = of_character(scene, who), scene.rules.damage
    piece = next((piece for piece in body.sheet.armour if piece.name == armour), None)
    if piece is None or not body.ahp(piece):
        raise Refusal(f"{armour} is destroyed or gone, and cannot be repaired.", "armour")
    if hours < rules.repair_hours:
        raise Refusal(f"A repair takes at least {rules.repair_hours} hours.", "hours")
    skill = skills.skill(mechanic, "armour repair", scene.rules, piece.name)
    rolled = skills.check(scene, mechanic, skill, "armour repair", needs=difficulty)
    dice = f"Armour Repair {rolled}, needed {difficulty}"
    rolls = (shown_roll("Armour repair", rolled, mechanic.id).against(difficulty),)
    if rolled.total < difficulty:
        scene.say(Who(mechanic.id), " fails to repair ", Who(who.id), "'s armour", dice=dice, rolls=rolls)
        return
    restored = skill.dice * rules.repair_per_die * (hours // rules.repair_hours)
    scene.put(replace(scene.get(who.id), harm=body.with_ahp(piece, body.ahp(piece) + restored).harm))
    result = Private(changes(who, scene.get(who.id), scene.rules), who.id)
    scene.say(Who(mechanic.id), " repairs ", Who(who.id), "'s armour", result, dice=dice, rolls=rolls)
