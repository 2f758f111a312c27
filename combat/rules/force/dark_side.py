"""Gaining Dark Side Points."""

from msgspec.structs import replace

from catalog.stats.characters import CharacterSpec
from combat.rules.combatant import Side
from combat.rules.health import Tone
from combat.rules.log_lines import Line, Outcome, Private, Who
from combat.rules.scene import Scene


def gain(scene: Scene, who: str, points: int) -> None:
    """Only the GM is told when someone turns. A foe who has such points has turned already."""
    for _ in range(points):
        user = scene.get(who)
        assert isinstance(user.sheet, CharacterSpec)
        total = user.sheet.dark_side_points + 1
        scene.put(user.with_sheet(replace(user.sheet, dark_side_points=total)))
        said = (Who(who), " gains a Dark Side Point", Private(f", and has {total}", who))
        if user.side is Side.FOE and user.sheet.dark_side_points:
            scene.lines.append(Line(said, about=who))
            continue
        rolled = scene.dice.roll(scene.rules.force.turning_roll, f"{user.name}: turns on less than {total}")
        scene.lines.append(Line(said, f"{rolled}; turns on less than {total}", about=who))
        if rolled.total < total:
            scene.say(Who(who), Outcome(" ", "turns to the dark side", Tone.BAD), secret=True)
