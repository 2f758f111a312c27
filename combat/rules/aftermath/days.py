"""Days passing for the party: natural healing, bacta and repairs."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial

from msgspec.structs import replace

from catalog.stats.characters import CharacterSpec
from catalog.stats.die_codes import DieCode
from catalog.stats.enums import Difficulty
from catalog.stats.gear import ArmourSpec
from combat.rules import first_aid, skills
from combat.rules.combatant import Combatant, Role
from combat.rules.dice import Purpose
from combat.rules.harm import Points, Wounds
from combat.rules.log_lines import plural
from combat.rules.mending import Care
from combat.rules.pools import Pool
from combat.rules.protocol import AttackScene
from combat.rules.scene import Scene
from combat.rules.stations import posts


def patients(scene: AttackScene) -> list[Combatant]:
    """Those who can heal by themselves."""
    living = (who for who in scene.combatants.values() if who.is_character and not who.is_droid)
    return [who for who in living if scene.rule_set.recovery.is_hurt(scene, who)]


def worsening(scene: AttackScene) -> list[tuple[Combatant, str]]:
    """Those about whom the GM has still to decide, each with the wound that it would be."""
    found = ((who, scene.rule_set.recovery.threatened_wound(scene, who)) for who in scene.combatants.values())
    return [(who, wound) for who, wound in found if wound]


def needs_repair(scene: AttackScene, who: Combatant) -> bool:
    if who.can_be_boarded:
        return bool(scene.rule_set.repairs.needed(scene, who, False))
    return who.is_droid and scene.rule_set.recovery.is_hurt(scene, who)


def outlook(scene: AttackScene, care: Mapping[str, Care] | None = None) -> str:
    """How long until everyone is fit. Empty when they are."""
    recovery = scene.rule_set.recovery
    days = {
        who.id: recovery.days_until_fit(scene, who, (care or {}).get(who.id, usual_care(who)))
        for who in patients(scene)
    }
    said = []
    if undecided := [who.name for who, _ in worsening(scene)]:
        said.append(f"First decide about {', '.join(undecided)}.")
    elif days:
        last = scene.get(max(days, key=days.__getitem__))
        said.append(
            f"Everyone could be fit in about {plural(days[last.id], 'day')}, with {last.name} the last."
        )
    if broken := [who.name for who in scene.combatants.values() if needs_repair(scene, who)]:
        said.append(f"To repair: {', '.join(broken)}.")
    return " ".join(said)


def usual_care(who: Combatant) -> Care:
    return Care.BACTA if isinstance(who.harm, Wounds) and who.harm.bacta else Care.REST


class Days:
    """Runs them one by one, and keeps each member's rolls for one line of the log."""

    def __init__(self, scene: AttackScene, care: Mapping[str, Care], repairs: bool) -> None:
        self.scene, self.care, self.repairs = scene, care, repairs
        self.day = 0
        self.notes: dict[str, list[str]] = defaultdict(list)

    def run(self, days: int) -> int:
        """How many have passed. It stops on the day that someone would worsen."""
        scene = self.scene
        for who in list(scene.combatants.values()):
            scene.put(replace(scene.rule_set.rested(who), downtime=replace(who.downtime, medpacs=0)))
        while self.day < days and not (self.day and worsening(scene)):
            self.day += 1
            self._heal()
            if self.repairs:
                self._repair()
        return self.day

    def _note(self, who: str, notes: list[str]) -> None:
        self.notes[who] += [f"Day {self.day}: {note}" for note in notes]

    def _heal(self) -> None:
        for who in patients(self.scene):
            self._note(who.id, self.scene.rule_set.recovery.pass_day(self.scene, who, self._care_of(who)))

    def _care_of(self, who: Combatant) -> Care:
        return self.care.get(who.id, usual_care(who))

    def _repair(self) -> None:
        scene = self.scene
        for who in list(scene.combatants.values()):
            if who.can_be_boarded:
                self._repair_craft(who.id)
            elif needs_repair(scene, who):
                self._repair_droid(who)
            if isinstance(who.harm, Points) and who.harm.armour:
                self._repair_armour(who.id)

    def _mechanic(self, dice: Callable[[Combatant], DieCode]) -> tuple[Combatant, DieCode] | None:
        """The best of those who are up and about."""
        scene = self.scene
        hands = (who for who in scene.combatants.values() if who.is_character and scene.is_standing(who))
        in_bacta = {who.id for who in patients(scene) if self._care_of(who) is Care.BACTA}
        free = (who for who in hands if who.id not in in_bacta)
        return max(
            ((who, skills.after_wounds(scene, who, dice(who))) for who in free),
            key=lambda pair: pair[1],
            default=None,
        )

    def _works(
        self, on: str, what: str, dice: Callable[[Combatant], DieCode], difficulty: Difficulty
    ) -> bool:
        scene, needs = self.scene, self.scene.rules.general.difficulties[difficulty]
        if (found := self._mechanic(dice)) is None:
            return False
        who, code = found
        rolled = scene.throw(
            Pool(code), f"{who.name} repairs {what}: needs {needs}", Purpose.CHECK
        ).uncomplicated()
        result = "mended" if rolled.total >= needs else "no luck"
        self._note(on, [f"{who.name} on {what}, {rolled}, needed {needs}: {result}"])
        return rolled.total >= needs

    def _repair_craft(self, key: str) -> None:
        """The easiest job comes first, so that one hard fault does not hold up the rest."""
        scene, repairs = self.scene, self.scene.rule_set.repairs

        def dice(who: Combatant) -> DieCode:
            return posts.skill_for(scene, who, scene.get(key), Role.ENGINEER)[1]

        for _ in range(scene.rules.aftermath.repair_tries):
            needed = repairs.needed(scene, scene.get(key), False)
            repair = min(needed, key=lambda each: tuple(Difficulty).index(each.difficulty), default=None)
            if repair and self._works(key, repair.label, dice, repair.difficulty):
                self._note(key, repairs.mend(scene, scene.get(key), repair.key))
        repairs.overnight(scene, scene.get(key))

    def _repair_droid(self, droid: Combatant) -> None:
        scene, recovery = self.scene, self.scene.rule_set.recovery
        if self._works(
            droid.id, droid.name, partial(first_aid.dice, scene, droid), recovery.droid_repair(scene, droid)
        ):
            self._note(droid.id, recovery.mend_droid(scene, droid))

    def _repair_armour(self, key: str) -> None:
        """One spell of work a day on each piece that is not destroyed."""
        scene, points, sheet = self.scene, self.scene.rule_set.optional.hit_points, self.scene.get(key).sheet
        assert points is not None
        assert isinstance(sheet, CharacterSpec)
        for piece in sheet.armour:
            who, dice = scene.get(key), partial(_armour_repair, scene, piece)
            assert isinstance(who.harm, Points)
            is_dented = who.harm.armour.get(piece.name) and points.of_character(scene, who).ahp(piece)
            mechanic = self._mechanic(dice) if is_dented else None
            if mechanic and self._works(key, f"the {piece.name}", dice, scene.rules.aftermath.daily_repair):
                lost = (
                    who.harm.armour[piece.name] - dice(mechanic[0]).dice * scene.rules.damage.repair_per_die
                )
                worn = {
                    name: count for name, count in {**who.harm.armour, piece.name: lost}.items() if count > 0
                }
                scene.put(replace(who, harm=replace(who.harm, armour=worn)))


def _armour_repair(scene: Scene, piece: ArmourSpec, who: Combatant) -> DieCode:
    return skills.skill(who, "armour repair", scene.rules, piece.name)
