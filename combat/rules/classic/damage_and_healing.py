"""Harm and healing outside an attack."""

from catalog.stats.die_codes import NO_DICE
from catalog.stats.enums import Difficulty
from catalog.stats.house_rules.classic import Wound
from combat.rules import first_aid, skills
from combat.rules.classic.apply_damage import land
from combat.rules.classic.characters import Body
from combat.rules.classic.damage_tracks import DamageRoll, Kind, Track
from combat.rules.combatant import Combatant, Side, scale_of
from combat.rules.health import Change, Tone
from combat.rules.log_lines import Outcome, Private, Who, sentence
from combat.rules.refusal import Refusal
from combat.rules.scene import Scene
from combat.rules.shown_rolls import shown_roll


def change(scene: Scene, track: Track, kind: Change, amount: int, dice: str) -> None:
    """Harm is a damage total at the victim's own scale, which it resists. Healing is a number of levels."""
    who = track.who
    if kind is Change.HEAL:
        after = track.healed(amount)
        scene.put(after.who)
        verb = " is healed" if who.is_character and not who.is_droid else " is repaired"
        already = "still " if after.who == who else ""
        scene.say(Who(who.id), verb, Private(f": {already}{standing(after)}", who.id), dice=dice)
        return
    if kind is Change.STUN and not who.is_character:
        raise Refusal(f"{who.name} cannot be stunned.")
    hit = DamageRoll(
        code=NO_DICE,
        kind=Kind.STUN if kind is Change.STUN else Kind.ENERGY,
        scale=scale_of(who),
        direct=kind is Change.DIRECT,
    )
    land(scene, track, hit, amount, " is hit", f"Damage {dice} = {amount}" if dice else f"Damage {amount}")


def standing(track: Track) -> str:
    return track.health().word.lower()


def first_aid_difficulty(scene: Scene, patient: Combatant) -> Difficulty | None:
    body = Body(patient, scene.rules)
    level = Wound.STUNNED if body.level is Wound.UNHURT and body.harm.stuns else body.level
    return scene.rules.classic.first_aid.get(level)


def medpac(scene: Scene, patient: Combatant, medic: Combatant) -> None:
    aid = "Repair" if patient.is_droid else "A medpac"
    if (usual := first_aid_difficulty(scene, patient)) is None:
        level = Body(patient, scene.rules).level.label.lower()
        raise Refusal(f"{patient.name} is {level}, so {aid.lower()} does nothing.")
    difficulty, needed = scene.rules.harder(usual, first_aid.levels_harder(scene, patient))
    skill = first_aid.skill_for(patient)
    rolled = skills.check(
        scene, medic, first_aid.dice(scene, patient, medic), f"{skill}, needs {needed}", needs=needed
    )
    dice = f"{skill.title()} {rolled}, needed {needed} ({difficulty.label})"
    # The difficulty tells how badly the patient is hurt.
    rolls = (shown_roll(sentence(skill), rolled, medic.id).against(needed, patient.side is Side.PARTY),)
    if rolled.total < needed:
        scene.say(f"{aid} does not help ", Who(patient.id), dice=dice, rolls=rolls)
        return
    after = Body(scene.get(patient.id), scene.rules).healed(1)
    scene.put(after.who)
    scene.say(
        f"{aid} helps ",
        Who(patient.id),
        Outcome(": ", standing(after), Tone.GOOD, patient.id),
        dice=dice,
        rolls=rolls,
    )
