"""The number that a classic attack must meet: the range or a dodge, with cover and visibility on top."""

import numpy as np

from catalog.stats.die_codes import NO_DICE, DieCode
from catalog.stats.enums import Difficulty, Light
from catalog.stats.value import Value
from combat.rules.attack import Engagement
from combat.rules.classic import dodging
from combat.rules.classic.character_points import buy
from combat.rules.classic.explained_dice import ExplainedDice
from combat.rules.classic.multiple_actions import acting
from combat.rules.classic.scaling import Chart, die_cap, impossible, scale_dice
from combat.rules.combatant import Combatant, Dodge, scale_of
from combat.rules.crews import driver
from combat.rules.dice import Purpose
from combat.rules.distributions import Distribution, of_pool
from combat.rules.effects import RollKind, modifiers, named_points
from combat.rules.force import bolts
from combat.rules.log_lines import sentence, signed
from combat.rules.pools import Pool, PoolRoll, under_cap
from combat.rules.scene import Scene
from combat.rules.shown_rolls import ShownRoll, shown_roll
from combat.rules.situation import toward
from combat.rules.skills import LIGHTSABRE
from combat.rules.weapons import HURLED


class Defence(Value, frozen=True):
    tally: ExplainedDice
    kept: Dodge | None  # None is still to be rolled
    cap: int
    points: int
    for_scale: Pool  # the Revised edition's extra dice, which differ from one attacker to the next

    @property
    def is_full(self) -> bool:
        return self.kept is not None and self.kept.full

    @property
    def pool(self) -> Pool:
        """What is still to be rolled."""
        return Pool(NO_DICE if self.kept else self.tally.code, self.cap, self.points)


class DefenceCalculator:
    """What stands between one attack and one victim."""

    def __init__(self, scene: Scene, engagement: Engagement, victim: Combatant) -> None:
        self.scene, self.engagement, self.victim = scene, engagement, victim
        self.wild_one = scene.rules.general.wild_one
        typed = engagement.attack.difficulty
        self.number = scene.rules.general.difficulties[self._band()] if typed is None else typed
        skills = dodging.defences_against(scene, victim, engagement.arm)
        self.actions = dodging.cost(scene, victim)
        self.tallies = [dodging.defence(scene, victim, skill, self.actions) for skill in skills]
        self.reacts = engagement.attack.reacts or not scene.rules.classic.declared_dodges
        self.scales = Chart.DODGE, engagement.arm.scale, scale_of(victim)
        self.cap = die_cap(*self.scales, scene.rules)
        self.for_scale = Pool(scale_dice(*self.scales, scene.rules), wild=False)
        self.helm = driver(scene, victim)
        spends = victim.id == engagement.target.id and self.helm.is_character
        self.spent = engagement.attack.dodge_points if spends else 0
        self.unrolled = self._unrolled()
        self.hindrances = self._hindrances()
        self.hindrance = Pool(sum((code for _, code in self.hindrances), NO_DICE))
        found = (
            [] if engagement.arm.is_explosive else modifiers(RollKind.DEFENCE, scene.rules, self.helm, victim)
        )
        self.points = named_points(found)
        self.bonus = sum(points for _, points in self.points)
        self.dodged: ShownRoll | None = None  # once `roll` has made a dodge, or added to one
        self.parried_from: int | None = None  # after `roll`: a miss that reaches this has been parried

    @property
    def is_fixed(self) -> bool:
        """The difficulty is the plain number, with nothing of the victim's in it and nothing rolled."""
        return not (self.defence or self.hindrances or self.points)

    def _band(self) -> Difficulty:
        arm, rules = self.engagement.arm, self.scene.rules.classic
        if arm.weapon and (arm.is_melee or arm.key == HURLED):
            return arm.weapon.difficulty or rules.melee
        return rules.ranges[self.engagement.range_band]

    @property
    def defence(self) -> Defence | None:
        """As the victim stands now: a roll made since this was set up counts."""
        if self.cap is None:
            return None
        if kept := dodging.kept_defence(self.scene.get(self.victim.id), self.tallies):
            return Defence(*kept, self.cap, self.spent, self.for_scale)
        return self.unrolled

    @property
    def warnings(self) -> list[str]:
        would_dodge = self.tallies and self.reacts
        if self.cap is None and (would_dodge or dodging.kept_defence(self.victim, self.tallies)):
            return [impossible(*self.scales)]
        return []

    def _unrolled(self) -> Defence | None:
        """The best skill is rolled, if it needs no declaring or has been declared."""
        if self.cap is None or not self.tallies or not self.reacts:
            return None
        best = max(self.tallies, key=lambda tally: tally.code)
        return Defence(best, None, self.cap, self.spent, self.for_scale)

    def _hindrances(self) -> list[tuple[str, DieCode]]:
        now, rules = toward(self.scene, self.engagement, self.victim), self.scene.rules.classic
        named = [
            (f"{now.smoke.label.lower()} smoke", rules.smoke[now.smoke]),
            ("poor light" if now.light is Light.POOR else now.light.value, rules.light[now.light]),
        ]
        if not self.engagement.arm.is_explosive:
            named.insert(0, (f"{now.cover} cover", rules.cover[now.cover]))
        return [(why, code) for why, code in named if code]

    def _after_dodge(self, defence: Defence, dodged: int) -> int:
        if defence.is_full:
            return self.number + dodged
        return dodged if self.scene.rules.classic.declared_dodges else max(self.number, dodged)

    def _kept_total(self, defence: Defence) -> int:
        return under_cap(defence.kept.roll, defence.cap, self.wild_one).total if defence.kept else 0

    def distribution(self) -> Distribution:
        total = Distribution.certain(self.number)
        if defence := self.defence:
            dodged = of_pool(defence.pool, self.wild_one) + of_pool(defence.for_scale, self.wild_one)
            total = (dodged + self._kept_total(defence)).map(
                lambda totals: np.array([self._after_dodge(defence, each) for each in totals.tolist()])
            )
        return total + of_pool(self.hindrance, self.wild_one) + self.bonus

    def roll(self) -> tuple[int, list[str]]:
        """The difficulty, and the dice that made it."""
        scene, total, rolls = self.scene, self.number, list[tuple[str, PoolRoll]]()
        hindered = self.bonus
        if defence := self.defence:
            rolled = self._dodge(defence)
            # Its faces, and any complication, were logged when it was rolled.
            is_unchanged = defence.kept is not None and rolled is defence.kept.roll
            rolls.append(
                (self._defence_name(defence), PoolRoll(rolled.pool, rolled.total) if is_unchanged else rolled)
            )
            if not (is_unchanged or scene.quiet):
                self.dodged = shown_roll(sentence(defence.tally.name), rolled, self.helm.id)
            dodged = rolled.total
            if defence.for_scale.code:
                rolls.append(("scale", more := scene.throw(defence.for_scale, "Scale dice", Purpose.TABLE)))
                dodged += more.total
            total = self._after_dodge(defence, dodged)
        if self.hindrances:
            rolled = scene.throw(self.hindrance, "Cover and visibility", Purpose.TABLE)
            rolls.append((" and ".join(why for why, _ in self.hindrances), rolled))
            hindered += rolled.total
        is_sabre = defence is not None and defence.tally.name == LIGHTSABRE
        parries = is_sabre and bolts.can_parry(self.victim, self.engagement.arm)
        self.parried_from = self.number + hindered - self.bonus if parries else None
        dice = [] if scene.quiet else [f"{sentence(what)} {rolled}" for what, rolled in rolls]
        return total + hindered, dice

    def _dodge(self, defence: Defence) -> PoolRoll:
        scene, name = self.scene, defence.tally.name
        if defence.kept is None:
            rolled = scene.throw(defence.pool, f"{self.victim.name}: {name}", Purpose.DEFENCE)
            if self.actions or defence.points:
                scene.put(acting(scene.get(self.helm.id), self.actions).spending_points(defence.points))
        else:
            rolled = under_cap(defence.kept.roll, defence.cap, self.wild_one)
            if defence.points:
                rolled = buy(scene, self.helm.id, rolled, defence.points, Purpose.DEFENCE)
        rolled = dodging.with_added_points(scene, self.helm.id, name, rolled)
        if defence.kept is None or rolled.pool.points > defence.kept.roll.pool.points:
            dodging.keep(scene, self.victim.id, name, Dodge(rolled, defence.is_full))
        return rolled

    def _defence_name(self, defence: Defence) -> str:
        lead = "full " if defence.is_full else "this round's " if defence.kept else ""
        return lead + defence.tally.name

    @property
    def working(self) -> list[str]:
        where = "melee" if self.engagement.arm.is_melee else f"{self.engagement.band} range"
        against = f"{where if self.engagement.attack.difficulty is None else 'difficulty'} {self.number}"
        if defence := self.defence:
            stands = self.scene.rules.classic.declared_dodges
            joint = "plus" if defence.is_full else "replaced by" if stands else "or"
            dodge = (
                f"{self._defence_name(defence)} {self._kept_total(defence)}"
                if defence.kept
                else defence.tally
            )
            against += f" {joint} {dodge}{pool_notes(defence.pool, defence.for_scale.code)}"
        hindrances = (f"{why} {code.signed()}" for why, code in self.hindrances)
        return [
            f"against {against}",
            *hindrances,
            *(f"{why} {signed(points)}" for why, points in self.points),
        ]


def pool_notes(pool: Pool, for_scale: DieCode = NO_DICE) -> str:
    """Such as ", 2 CP, capped at 3"."""
    notes = {
        f"scale {for_scale.signed()}": for_scale,
        f"{pool.points} CP": pool.points,
        f"capped at {pool.cap}": pool.is_capped,
    }
    return "".join(f", {note}" for note, applies in notes.items() if applies)
