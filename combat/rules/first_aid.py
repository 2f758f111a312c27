"""Medpacs, and the like for droids: who rolls what, and what is used up."""

from msgspec.structs import replace

from catalog.stats.characters import CharacterSpec
from catalog.stats.die_codes import NO_DICE, DieCode
from catalog.stats.skills import fold_name
from combat.rules import skills
from combat.rules.combatant import Combatant
from combat.rules.log_lines import Line, Who, plural
from combat.rules.scene import Scene

MEDPAC = "medpac"


def stock(medic: Combatant) -> tuple[str, int] | None:
    """The name and count of their medpacs. None where the sheet does not count them."""
    items = medic.sheet.items if isinstance(medic.sheet, CharacterSpec) else {}
    return next((item for item in items.items() if fold_name(item[0]).removesuffix("s") == MEDPAC), None)


def has_run_out(patient: Combatant, medic: Combatant) -> bool:
    counted = stock(medic)
    return not patient.is_droid and counted is not None and not counted[1]


def skill_for(patient: Combatant) -> str:
    return "droid repair" if patient.is_droid else "first aid"


def dice(scene: Scene, patient: Combatant, medic: Combatant) -> DieCode:
    """Before wounds."""
    code = skills.skill(
        medic, skill_for(patient), scene.rules, patient.sheet.name if patient.is_droid else MEDPAC
    )
    return max(code - scene.rules.aftermath.own_medpac, NO_DICE) if medic.id == patient.id else code


def levels_harder(scene: Scene, patient: Combatant) -> int:
    return patient.downtime.medpacs * scene.rules.aftermath.further_medpac


def use_up(scene: Scene, patient: str, medic: str) -> None:
    """Whether it has helped or not. A droid takes no medpac."""
    treated = scene.get(patient)
    if treated.is_droid:
        return
    scene.put(replace(treated, downtime=replace(treated.downtime, medpacs=treated.downtime.medpacs + 1)))
    user = scene.get(medic)
    if (counted := stock(user)) and counted[1] and isinstance(user.sheet, CharacterSpec):
        name, left = counted[0], counted[1] - 1
        scene.put(user.with_sheet(replace(user.sheet, items={**user.sheet.items, name: left})))
        scene.lines.append(Line((Who(medic), f" has {plural(left, MEDPAC)} left"), about=medic))
