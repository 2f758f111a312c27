"""What becomes of a craft at 0 struct, and of those aboard."""

from msgspec.structs import replace

from catalog.stats.enums import Difficulty, Scale
from catalog.stats.house_rules.hit_points import Fate, FateRow, UseFates
from catalog.stats.house_rules.shapes import row_for
from combat.rules import situation, skills
from combat.rules.combatant import Combatant, scale_of
from combat.rules.crews import driver
from combat.rules.harm import StructPoints
from combat.rules.hit_points.characters import Body
from combat.rules.hit_points.craft import Hull
from combat.rules.hit_points.damage import D100
from combat.rules.log_lines import Who, fall, plural
from combat.rules.refusal import Refusal
from combat.rules.scene import Scene
from combat.rules.shown_rolls import shown_roll


def fate_of(craft: Combatant) -> FateRow | None:
    return craft.harm.fate if isinstance(craft.harm, StructPoints) else None


def _with_fate(craft: Combatant, fate: FateRow | None, rounds_left: int | None = None) -> Combatant:
    assert isinstance(craft.harm, StructPoints)
    crew_gone = craft.harm.crew_gone and fate is not None
    return replace(craft, harm=replace(craft.harm, fate=fate, rounds_left=rounds_left, crew_gone=crew_gone))


def _without_unnamed_crew(craft: Combatant) -> Combatant:
    assert isinstance(craft.harm, StructPoints)
    return replace(craft, harm=replace(craft.harm, crew_gone=True))


def _has_unnamed_crew(scene: Scene, craft: Combatant) -> bool:
    """A craft that was wrecked with characters aboard has no other crew, also once they have left."""
    assert isinstance(craft.harm, StructPoints)
    was_boarded = scene.rules.craft.use_fates is UseFates.WHEN_BOARDED
    return not (craft.harm.crew_gone or was_boarded or scene.aboard(craft))


def reprieve(scene: Scene) -> None:
    """Calls off the fate of each wreck that new figures have given some struct."""
    for craft in list(scene.combatants.values()):
        if fate_of(craft) and not Hull.of(craft, scene.rules).is_down:
            scene.put(_with_fate(craft, None))


def wreck(scene: Scene, craft: Combatant) -> None:
    """It has just reached 0 struct."""
    use = scene.rules.craft.use_fates
    if (
        not craft.is_craft
        or use is UseFates.NEVER
        or (use is UseFates.WHEN_BOARDED and not scene.aboard(craft))
    ):
        destroy(scene, craft, " is destroyed")
        return
    if scene.aboard(craft):
        craft = _without_unnamed_crew(craft)
    rolled = scene.dice.roll(D100, f"{craft.name}: destruction")
    row = row_for(scene.rules.craft.fates, rolled.total) or scene.rules.craft.fates[0]
    dice, place = f"Destruction, d100: {rolled.total}", len(scene.lines)
    minutes = row.starship_minutes if scale_of(craft).is_starship else row.vehicle_minutes
    if row.fate is Fate.HULLED:
        scene.put(_with_fate(craft, row))
        scene.say(Who(craft.id), fall("hulled", " is "), ": the next hit destroys it", dice=dice)
    elif row.fate is Fate.EXPLODES or not minutes:
        destroy(scene, craft, " blows up", dice)
    else:
        scene.put(_with_fate(craft, row, scene.rules.general.rounds_in(minutes)))
        doom = f". It explodes in {plural(minutes, 'minute')}"
        scene.say(Who(craft.id), fall(row.fate.label.lower(), ": "), doom, dice=dice)
    scene.add_roll(place, shown_roll("Destruction", rolled))


def destroy(scene: Scene, craft: Combatant, how: str, dice: str = "") -> None:
    scene.put(_with_fate(craft, None))
    scene.say(Who(craft.id), fall(how, ""), dice=dice)
    for who in scene.aboard(craft):
        _perish(scene, who, " goes down with the craft")


def _perish(scene: Scene, who: Combatant, how: str, dice: str = "") -> None:
    scene.put(replace(who, harm=Body.of(who, scene.rules).with_hp(0).harm))
    scene.say(Who(who.id), fall(how, ""), dice=dice)


def hit_again(scene: Scene, craft: Combatant) -> None:
    if (row := fate_of(craft)) and row.fate is Fate.HULLED:
        destroy(scene, craft, " explodes")


def tick(scene: Scene, craft: Combatant) -> None:
    harm = craft.harm
    if not isinstance(harm, StructPoints) or harm.rounds_left is None:
        return
    if harm.rounds_left > 1:
        scene.put(_with_fate(craft, harm.fate, harm.rounds_left - 1))
    else:
        destroy(scene, craft, " explodes")


def escape_difficulty(craft: Combatant) -> Difficulty | None:
    """None where there is nothing to escape. The crew of a hulled vehicle on the ground just climbs out."""
    row, scale = fate_of(craft), scale_of(craft)
    grounded = scale is Scale.WALKER or (craft.parked and not scale.is_starship)
    if row is None or (row.fate is Fate.HULLED and grounded):
        return None
    return row.escape


def _needed(scene: Scene, craft: Combatant) -> tuple[int, str]:
    difficulty = escape_difficulty(craft)
    if difficulty is None:
        raise Refusal(f"{craft.name} calls for no escape check.")
    needed = scene.rules.general.difficulties[difficulty]
    return needed, f"needed {needed} ({difficulty.label})"


def is_hulled(craft: Combatant) -> bool:
    row = fate_of(craft)
    return row is not None and row.fate is Fate.HULLED


def can_land(craft: Combatant) -> bool:
    return is_hulled(craft) and scale_of(craft) is Scale.SPEEDER and not craft.parked


def may_land(scene: Scene, craft: Combatant) -> bool:
    """It can still be landed, and someone is at the controls."""
    pilot = can_land(craft) and scene.pilot(craft)
    return scene.is_able(pilot) if pilot else can_land(craft) and _has_unnamed_crew(scene, craft)


def escapers(scene: Scene, craft: Combatant) -> list[Combatant]:
    """Those who can still try to get out. The craft itself stands for its unnamed crew."""
    if escape_difficulty(craft) is None:
        return []
    if _has_unnamed_crew(scene, craft):
        return [craft]
    return [who for who in scene.aboard(craft) if scene.is_standing(who)]


def escape(scene: Scene, craft: Combatant, who: Combatant) -> None:
    """`who` is someone aboard, or the craft itself for its unnamed crew."""
    needed, against = _needed(scene, craft)
    if all(each.id != who.id for each in escapers(scene, craft)):
        gone = (
            f"{who.name} is past escaping."
            if who.is_character
            else f"{craft.name} has no crew left to escape."
        )
        raise Refusal(gone)
    dexterity = skills.skill(who, "dexterity", scene.rules)
    rolled = skills.check(scene, who, dexterity, "Dexterity, to escape", needs=needed)
    who = scene.get(who.id)
    dice, escaped = f"Dexterity {rolled}, {against}", rolled.total >= needed
    place = len(scene.lines)
    is_last_chance = is_hulled(craft) and scale_of(craft).is_starship
    if not who.is_character:
        if escaped or is_last_chance:
            scene.put(_without_unnamed_crew(craft))
        scene.say("The crew of ", Who(craft.id), " escapes" if escaped else " is trapped", dice=dice)
    elif escaped:
        situation.disembark(scene, who)
        scene.say(Who(who.id), " escapes", dice=dice)
    elif is_last_chance:
        _perish(scene, who, " does not reach an airlock", dice)
    else:
        scene.say(Who(who.id), " is still trapped aboard", dice=dice)
    scene.add_roll(place, shown_roll("Dexterity", rolled, who.id).against(needed))


def land(scene: Scene, craft: Combatant) -> None:
    """A hulled speeder's pilot tries to land it. With no power, it has no manoeuvrability."""
    needed, against = _needed(scene, craft)
    pilot, place = driver(scene, craft), len(scene.lines)
    rolled = skills.check(scene, pilot, skills.piloting(scene, craft), "landing", needs=needed)
    dice = f"Piloting {rolled}, {against}"
    shown = shown_roll("Piloting", rolled, pilot.id).against(needed)
    if rolled.total < needed:
        destroy(scene, craft, " crashes", dice)
        scene.add_roll(place, shown)
        return
    scene.put(replace(craft, parked=True, speed=None))
    scene.say(Who(craft.id), " lands safely, and everyone gets out", dice=dice, rolls=(shown,))
    for who in scene.aboard(craft):
        situation.disembark(scene, who)
