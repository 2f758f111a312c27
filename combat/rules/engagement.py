"""An attack set against the fight: who, with what, how far and how often. The same under either rule set."""

from collections.abc import Iterator

from msgspec.structs import replace

from catalog.stats.conditions import ConditionSpec
from catalog.stats.craft import CraftSpec
from catalog.stats.enums import Arc, Cover, Scale
from catalog.stats.numbers import show_number
from catalog.stats.ranges import Band
from catalog.stats.value import Value
from combat.rules import skills
from combat.rules.attack import MOST_SHOTS, Attack
from combat.rules.combatant import Combatant, Role
from combat.rules.log_lines import plural
from combat.rules.refusal import Refusal
from combat.rules.scene import Scene
from combat.rules.weapons import Arm, after_firing, ammo_left, arms_of, barrels_left, bearing, ready


class Engagement(Value, frozen=True, kw_only=True):
    attack: Attack
    attacker: Combatant  # who pulls the trigger
    carrier: Combatant  # the attacker, or the craft whose gun it is
    arm: Arm
    target: Combatant
    band: Band | None  # None is out of range
    ready: int  # shots left this round
    shots: int = 1

    @property
    def range_band(self) -> Band:
        assert self.band is not None, "checked before any roll"
        return self.band

    @property
    def effects(self) -> list[ConditionSpec]:
        """The attacker's conditions, and its craft's when it fires the craft's gun."""
        if self.carrier.id == self.attacker.id:
            return self.attacker.effects
        return list({spec.name: spec for spec in self.attacker.effects + self.carrier.effects}.values())

    @property
    def used_with(self) -> str:
        """The names that a specialisation may match."""
        name = self.arm.spec.name
        return f"{name} {self.carrier.sheet.name}" if self.arm.gun else name

    @property
    def is_stun(self) -> bool:
        return self.attack.stun and self.arm.weapon is not None and self.arm.weapon.can_stun

    @property
    def spreads(self) -> bool:
        return self.arm.weapon is not None and bool(self.arm.weapon.spread) and self.band is Band.LONG

    @property
    def zones(self) -> dict[str, int]:
        """Everyone it may harm, with their blast zone. The target is in the first unless placed elsewhere."""
        caught = self.attack.caught if self.arm.is_explosive or self.spreads else {}
        return {self.target.id: 1, **caught}


def scale_of(who: Combatant) -> Scale:
    return getattr(who.sheet, "scale", Scale.CHARACTER)


def cover_of(scene: Scene, engagement: Engagement, target: Combatant) -> Cover:
    chosen = engagement.attack.cover if target.id == engagement.target.id else None
    return skills.cover(scene, target) if chosen is None else chosen


def declare(scene: Scene, attack: Attack) -> Engagement:
    """Fills in what the table left out. It may still be impossible: see `check`."""
    attacker, target = scene.get(attack.attacker), scene.get(attack.target)
    if attack.force_point and attacker.is_character:
        attacker = attacker.spending_force_point()
    arm = next((arm for arm in arms_of(scene, attacker) if attack.weapon in ("", arm.key)), None)
    if arm is None:
        raise Refusal(f"{attacker.name} has no {'such ' if attack.weapon else ''}weapon.", "weapon")
    carrier = attacker if arm.carrier == attacker.id else scene.get(arm.carrier)
    engagement = Engagement(
        attack=attack,
        attacker=attacker,
        carrier=carrier,
        arm=arm,
        target=attacker if target.id == attacker.id else target,  # with the Force Point just spent
        band=_band(arm, attack),
        ready=ready(carrier, arm, attack.arc, scene.rules),
    )
    return replace(
        engagement, shots=1 if arm.is_explosive else attack.shots or _usual_shots(scene, engagement)
    )


def engage(scene: Scene, attack: Attack) -> Engagement:
    engagement = declare(scene, attack)
    check(scene, engagement)
    return engagement


def _band(arm: Arm, attack: Attack) -> Band | None:
    if arm.is_melee or arm.is_mine:
        return Band.POINT_BLANK
    ranges = arm.ranges(attack.in_space)
    return ranges.band(attack.distance) if ranges and attack.distance is not None else attack.band


def _usual_shots(scene: Scene, engagement: Engagement) -> int:
    carrier, arm, berth = engagement.carrier, engagement.arm, engagement.attacker.berth
    if arm.gun and not arm.gun.linked and berth and berth.role is Role.GUNNER:
        return 1
    limits = (
        scene.rule_set.usual_shots(engagement),
        MOST_SHOTS,
        ammo_left(carrier, arm.spec),
        barrels_left(carrier, arm.spec),
    )
    return max(1, min(limit for limit in limits if limit is not None))


def check(scene: Scene, engagement: Engagement) -> None:
    """Refuses what has no meaning under any rules."""
    _check_target(scene, engagement)
    _check_reach(scene, engagement)
    _check_loaded(engagement)


def _check_target(scene: Scene, engagement: Engagement) -> None:
    attacker, target, arm = engagement.attacker, engagement.target, engagement.arm
    scene.each(engagement.zones)
    if target.id == engagement.carrier.id and not arm.is_explosive:
        raise Refusal(f"{target.name} cannot be its own target. Choose another.", "target")
    if target.berth and not (attacker.berth and attacker.berth.craft == target.berth.craft):
        ride = scene.get(target.berth.craft)
        if isinstance(ride.sheet, CraftSpec) and ride.sheet.open_cover is None and scene.is_standing(ride):
            raise Refusal(f"{target.name} is inside a closed craft. Attack the craft instead.", "target")
    if engagement.is_stun and not target.is_character:
        raise Refusal(f"A stun setting cannot hurt {target.name}.", "stun")


def _check_reach(scene: Scene, engagement: Engagement) -> None:
    attack, arm = engagement.attack, engagement.arm
    if engagement.band is None and (ranges := arm.ranges(attack.in_space)):
        reach = f"{show_number(ranges.long)} {'space units' if attack.in_space else 'm'}"
        raise Refusal(
            f"Out of range: {arm.name} reaches {reach}. Pick a band to allow it anyway.", "distance"
        )
    if arm.gun and not bearing(engagement.carrier, arm.gun, attack.arc, scene.rules):
        arcs = " or ".join(arc for arc in Arc if bearing(engagement.carrier, arm.gun, arc, scene.rules))
        raise Refusal(f"{arm.name} cannot bear to the {attack.arc}, only to the {arcs}.", "arc")


def _check_loaded(engagement: Engagement) -> None:
    arm, shots = engagement.arm, engagement.shots
    ammo, barrels = ammo_left(engagement.carrier, arm.spec), barrels_left(engagement.carrier, arm.spec)
    if ammo == 0:
        empty = f"No {arm.name} is left." if arm.is_explosive else f"{arm.name}: no shots left. Reload first."
        raise Refusal(empty, "weapon")
    if barrels == 0:
        raise Refusal(f"{arm.name} must be cocked first.", "weapon")
    for left, noun in ((ammo, "shot"), (barrels, "loaded barrel")):
        if left is not None and shots > left:
            raise Refusal(f"{arm.name} has only {plural(left, noun)} left.", "shots")


def warnings(scene: Scene, engagement: Engagement) -> Iterator[str]:
    """What is against the rules but is the GM's to allow."""
    attack, attacker, arm = engagement.attack, engagement.attacker, engagement.arm
    if not scene.is_able(attacker):
        yield f"{attacker.name} cannot act."
    for effect in engagement.effects:
        if effect.no_attack:
            yield f"{attacker.name} is {effect.name} and should not attack."
    if not scene.is_standing(engagement.target):
        yield f"{engagement.target.name} is already out of the fight."
    yield from scene.rule_set.oversteps(scene, engagement)
    if engagement.carrier.is_wing and engagement.carrier.activity.fired:
        yield "A wing fires once a round, and this one has."
    elif engagement.shots > engagement.ready and arm.gun:
        yield f"Each gun fires once a round; {engagement.ready or 'none'} of these can still fire that way."
    if attack.distance is not None and not arm.is_melee and not arm.ranges(attack.in_space):
        yield f"{arm.name} lists no range in that unit, so the chosen band counts."
    unspent = scene.get(attacker.id)
    if attack.force_point and not unspent.activity.force_point and not unspent.force_points:
        yield f"{attacker.name} has no Force Point left."
    if attack.attack_points > attacker.character_points:
        yield f"{attacker.name} has {plural(attacker.character_points, 'Character Point')} left."


def spend(scene: Scene, engagement: Engagement) -> None:
    """Uses up the ammunition and the Force Point, and notes the speeds that the table gave."""
    attack = engagement.attack
    if engagement.attacker is not engagement.carrier:
        scene.put(engagement.attacker)
    scene.put(after_firing(engagement.carrier, engagement.arm, attack.arc, engagement.shots, scene.rules))
    for who, speed in ((engagement.attacker, attack.own_speed), (engagement.target, attack.target_speed)):
        if speed is not None and (craft := scene.craft_of(scene.get(who.id))):
            scene.put(replace(craft, speed=speed, parked=craft.parked and not speed))
