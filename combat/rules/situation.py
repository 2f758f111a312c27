"""How two combatants stand to each other: range, arc, side hit, speed and cover.

The fight is the one home of all of these: its map, for a pair who are both on it, and otherwise what the
table last said. An attack may enter its own. Off the map, what it enters of the range, the arcs and the
speeds is then noted in the fight. Those aboard a craft are where the craft is.
"""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from catalog.stats.craft import CraftSpec
from catalog.stats.enums import Arc, Cover
from catalog.stats.ranges import Band
from combat.rules.attack import Attack, Engagement, Situation, Source
from combat.rules.combatant import Combatant, Side
from combat.rules.dice import Purpose
from combat.rules.map import geometry
from combat.rules.map.values import ORIGIN, Point, Position
from combat.rules.positions import readings
from combat.rules.scene import Bearing, Gap, Scene
from combat.rules.weapons import Arm, bearing, own_arms

USUAL_GAP = Gap(Band.SHORT)
_UNSAID = Bearing()

Speeds = tuple[int | None, int | None]  # the attacker's and the target's


def pair(one: str, other: str) -> str:
    return "|".join(sorted((one, other)))


def direction(attacker: str, target: str) -> str:
    return f"{attacker}>{target}"


def mover(scene: Scene, who: Combatant) -> Combatant:
    """The craft that it is aboard, or else itself."""
    return scene.craft_of(who) or who


def _pairs(scene: Scene, here: Combatant, there: Combatant) -> Iterator[tuple[str, str]]:
    """The pair itself, and then its stand-ins: a squad stays together until the table says otherwise."""
    yield here.id, there.id
    if here.squad != there.squad:
        yield from ((mate.id, there.id) for mate in scene.squad_of(here))
        yield from ((here.id, mate.id) for mate in scene.squad_of(there))


def is_on_map(scene: Scene, one: Combatant, other: Combatant) -> bool:
    return bool(scene.map and readings.position_of(scene, one) and readings.position_of(scene, other))


def gap_between(scene: Scene, one: Combatant, other: Combatant) -> Gap | None:
    """The map's distance, or what the table has said. A weapon that lists no ranges keeps the band said."""
    said = _gap_said(scene, one, other)
    if scene.map and (far := readings.distance_between(scene, one, other)) is not None:
        return replace(said or USUAL_GAP, distance=far, in_space=scene.map.in_space, beyond=False)
    return said


def _gap_said(scene: Scene, one: Combatant, other: Combatant) -> Gap | None:
    pairs = _pairs(scene, mover(scene, one), mover(scene, other)) if scene.gaps else ()
    return next((gap for ids in pairs if (gap := scene.gaps.get(pair(*ids)))), None)


def bearing_between(scene: Scene, attacker: Combatant, target: Combatant) -> Bearing:
    if (here := readings.position_of(scene, attacker)) and (there := readings.position_of(scene, target)):
        arc = geometry.quarter(here.at, here.heading, there.at)
        return Bearing(arc, geometry.quarter(there.at, there.heading, here.at))
    pairs = _pairs(scene, mover(scene, attacker), mover(scene, target)) if scene.bearings else ()
    return next((said for ids in pairs if (said := scene.bearings.get(direction(*ids))) is not None), _UNSAID)


def set_gap(scene: Scene, one: Combatant, other: Combatant, gap: Gap) -> None:
    scene.gaps = {**scene.gaps, pair(mover(scene, one).id, mover(scene, other).id): gap}


def hold_squad_back(scene: Scene, who: Combatant, other: Combatant) -> None:
    """Call it before their range changes, so that the rest of the squad stay as far away as they were."""
    mates = (mate for mate in scene.squad_of(who) if mover(scene, mate).id != mover(scene, other).id)
    for mate, gap in [(mate, _gap_said(scene, mate, other)) for mate in mates]:
        set_gap(scene, mate, other, gap or USUAL_GAP)


def forget_bearing(scene: Scene, attacker: Combatant, target: Combatant) -> None:
    """The attacker has turned, so its guns are taken to bear."""
    key = direction(mover(scene, attacker).id, mover(scene, target).id)
    scene.bearings = {**scene.bearings, key: replace(bearing_between(scene, attacker, target), arc=None)}


def inherit(scene: Scene, source: Combatant, heir: Combatant) -> None:
    """`heir` takes as its own the ranges that `source` has, whether by itself, its squad or its craft."""
    here = mover(scene, source)
    squad = {here.id, *(mate.id for mate in scene.squad_of(here))}
    pairs = [ids for key in scene.gaps if not squad.isdisjoint(ids := key.split("|"))]
    others = {who for ids in pairs for who in ids if who not in squad and who in scene.combatants} - {heir.id}
    found = {pair(heir.id, who): _gap_said(scene, here, scene.get(who)) for who in sorted(others)}
    scene.gaps = scene.gaps | {key: gap for key, gap in found.items() if gap}


def _leave_ranges_to_squad(scene: Scene, who: Combatant) -> None:
    mates = scene.squad_of(who) if who.squad and scene.gaps else ()
    if heir := next((mate for mate in mates if mate.id != who.id and not mate.berth), None):
        own = scene.gaps
        inherit(scene, who, heir)
        scene.gaps = scene.gaps | own


def part_from_squad(scene: Scene, who: Combatant) -> None:
    """Call it before they part, so that both it and the rest stay as far from everyone as they were."""
    _leave_ranges_to_squad(scene, who)
    if who.berth is None:
        inherit(scene, who, who)


def beside(scene: Scene, who: Combatant) -> Position | None:
    """At rest, where its craft is."""
    craft = readings.position_of(scene, who)
    return Position(craft.at, craft.heading, plan=craft.plan) if craft else None


def disembark(scene: Scene, who: Combatant) -> None:
    """They get out where the craft is."""
    inherit(scene, who, who)
    scene.put(replace(who, berth=None, position=beside(scene, who)))


def forget(scene: Scene, who: Combatant) -> None:
    """Drops all that was said of someone who has left the fight."""
    if who.berth is None:
        _leave_ranges_to_squad(scene, who)
    scene.gaps = {key: gap for key, gap in scene.gaps.items() if who.id not in key.split("|")}
    scene.bearings = {key: said for key, said in scene.bearings.items() if who.id not in key.split(">")}


def band_for(arm: Arm, gap: Gap) -> Band | None:
    """None is out of range."""
    if not arm.is_ranged:
        return Band.POINT_BLANK
    if gap.beyond:
        return None
    ranges = None if gap.distance is None else arm.ranges(gap.in_space)
    return ranges.band(gap.distance) if ranges and gap.distance is not None else gap.band


def _gap(scene: Scene, attack: Attack, arm: Arm) -> tuple[Gap, Source]:
    if attack.band is not None:
        return Gap(attack.band, 0, attack.distance, attack.in_space), Source.ENTERED
    attacker, target = scene.get(attack.attacker), scene.get(attack.target)
    known = gap_between(scene, attacker, target)
    if attack.aim and attack.distance is None and (here := readings.position_of(scene, attacker)):
        return Gap((known or USUAL_GAP).band, distance=geometry.distance(here.at, attack.aim)), Source.MAP
    if attack.distance is not None:
        return Gap((known or USUAL_GAP).band, 0, attack.distance, attack.in_space), Source.ENTERED
    if known is None:
        return USUAL_GAP, Source.USUAL
    # Space units mean nothing to a hand weapon.
    if known.in_space and not arm.gun:
        return Gap(known.band, beyond=known.beyond), Source.FIGHT
    return known, Source.MAP if is_on_map(scene, attacker, target) else Source.FIGHT


def _usual_arc(scene: Scene, arm: Arm) -> Arc:
    """A craft faces its target unless its guns all point another way. A beam or a cable is turned to it."""
    craft = scene.get(arm.carrier)
    if arm.gun is None or bearing(craft, arm.gun, Arc.FRONT, scene.rules):
        return Arc.FRONT
    guns = (
        [arm.gun] if arm.is_hold else [each.gun for each in own_arms(craft) if each.gun and not each.is_hold]
    )
    return next((arc for arc in Arc if any(bearing(craft, gun, arc, scene.rules) for gun in guns)), Arc.FRONT)


def speed_of(scene: Scene, who: Combatant, typed: int | None) -> int | None:
    """None is a craft that is moving, at no stated speed."""
    if typed is not None:
        return typed
    craft = scene.craft_of(who)
    return 0 if craft is None or craft.parked or scene.rule_set.is_down(craft) else craft.speed


def cover(scene: Scene, target: Combatant, in_melee: bool = False) -> Cover:
    """The best of its own, its conditions' and its open craft's. Lying prone is no cover from a blow."""
    if not (target.conditions or target.berth):
        return target.cover
    ignored = scene.preset("Prone").name if in_melee else None
    covers = [target.cover, *(effect.cover for effect in target.effects if effect.name != ignored)]
    if target.berth and isinstance(ride := scene.get(target.berth.craft).sheet, CraftSpec):
        covers.append(ride.open_cover or Cover.NONE)
    return max(covers, key=tuple(Cover).index)


def _speeds(scene: Scene, attacker: Combatant, victim: Combatant, typed: Speeds) -> tuple[Speeds, int | None]:
    """Each one's, and the difference. The map knows their directions too."""
    if not is_on_map(scene, attacker, victim):
        own, theirs = speed_of(scene, attacker, typed[0]), speed_of(scene, victim, typed[1])
        return (own, theirs), None if own is None or theirs is None else abs(own - theirs)
    here, there = readings.velocity(scene, attacker, typed[0]), readings.velocity(scene, victim, typed[1])
    apart = None if here is None or there is None else here - there
    own, theirs, difference = (
        None if each is None else geometry.distance(ORIGIN, each) for each in (here, there, apart)
    )
    return (own, theirs), difference


def _sight(scene: Scene, attacker: Combatant, victim: Combatant, aim: Point | None) -> dict[str, Any]:
    """Someone off the map looks along no line, and so meets only the smoke that is around the victim."""
    standing, own = readings.position_of(scene, victim), readings.position_of(scene, attacker)
    there = aim or (standing.at if standing else None)
    if there is None:
        return {"smoke": scene.smoke, "light": scene.light, "blocked_by": ""}
    here = own.at if own else there
    solid = readings.solid_between(scene, here, there)
    return {
        "smoke": readings.smoke_along(scene, here, there),
        "light": readings.light_at(scene, there),
        "blocked_by": solid.name if solid else "",
    }


def _cover_against(scene: Scene, attacker: Combatant, arm: Arm, victim: Combatant) -> Cover:
    own = cover(scene, victim, arm.is_melee)
    if scene.map is None or arm.is_melee:
        return own
    return max([own, *readings.cover_from_places(scene, attacker, victim)], key=tuple(Cover).index)


def _of_victim(scene: Scene, attack: Attack, arm: Arm, victim: Combatant) -> dict[str, Any]:
    """The cover and the speed that were entered are the target's alone."""
    attacker, is_target = scene.get(attack.attacker), victim.id == attack.target
    typed = attack.own_speed, attack.target_speed if is_target else None
    (own, theirs), apart = _speeds(scene, attacker, victim, typed)
    sight = _sight(scene, attacker, victim, attack.aim)
    return {
        "own_speed": own,
        "target_speed": theirs,
        "speed_difference": 0 if mover(scene, attacker).id == mover(scene, victim).id else apart,
        "cover": (is_target and attack.cover) or _cover_against(scene, attacker, arm, victim),
        "smoke": attack.smoke or sight["smoke"],
        "light": attack.light or sight["light"],
        "blocked_by": sight["blocked_by"],
    }


def situation_of(scene: Scene, attack: Attack, arm: Arm) -> Situation:
    target = scene.get(attack.target)
    gap, source = _gap(scene, attack, arm)
    said = bearing_between(scene, scene.get(attack.attacker), target)
    return Situation(
        band=band_for(arm, gap),
        distance=gap.distance,
        in_space=gap.in_space,
        range_from=source,
        arc=attack.arc or said.arc or _usual_arc(scene, arm),
        facing=attack.facing or said.facing or Arc.LEFT,
        on_map=attack.aim is not None or is_on_map(scene, scene.get(attack.attacker), target),
        **_of_victim(scene, attack, arm, target),
    )


def toward(scene: Scene, engagement: Engagement, victim: Combatant) -> Situation:
    """For anyone whom the attack catches. They are as far away as its target."""
    if victim.id == engagement.target.id:
        return engagement.situation
    return replace(engagement.situation, **_of_victim(scene, engagement.attack, engagement.arm, victim))


def in_the_blast(scene: Scene, engagement: Engagement) -> Iterator[tuple[str, int]]:
    """Each victim with their zone, as the damage is rolled. Of those whom the map puts in a hero's blast, the
    hidden come last and nobody is asked for their dice, since the question would give them away."""
    is_secret = engagement.blast is not None and engagement.attacker.side is Side.PARTY
    unseen = [each for each in engagement.victims if is_secret and scene.get(each[0]).hidden]
    yield from (each for each in engagement.victims if each not in unseen)
    with scene.dice.unasked(Purpose.DAMAGE):
        yield from unseen


def note(scene: Scene, engagement: Engagement) -> None:
    """The range and the arcs of this attack become the pair's, unless the map says what they are."""
    if engagement.situation.on_map:
        return
    if mover(scene, engagement.attacker).id != mover(scene, engagement.target).id:
        _note_range(scene, engagement)
        _note_bearing(scene, engagement)


def _note_range(scene: Scene, engagement: Engagement) -> None:
    attacker, target, now = engagement.attacker, engagement.target, engagement.situation
    if now.range_from is not Source.ENTERED or not engagement.arm.is_ranged:
        return
    known = gap_between(scene, attacker, target) or USUAL_GAP
    gap = Gap(now.band or Band.LONG, known.serial, now.distance, now.in_space)
    # A squad's member keeps the range that it is given, whatever is said of the others later.
    if gap != known or mover(scene, attacker).squad or mover(scene, target).squad:
        set_gap(scene, attacker, target, gap)


def _note_bearing(scene: Scene, engagement: Engagement) -> None:
    attack, arm, attacker, target = engagement.attack, engagement.arm, engagement.attacker, engagement.target
    said = known = bearing_between(scene, attacker, target)
    if arm.gun and attack.arc not in (None, known.arc or _usual_arc(scene, arm)):
        said = replace(said, arc=attack.arc)
    if target.is_craft and attack.facing not in (None, known.facing or Arc.LEFT):
        said = replace(said, facing=attack.facing)
    if said != known:
        key = direction(mover(scene, attacker).id, mover(scene, target).id)
        scene.bearings = {**scene.bearings, key: said}
