"""A craft's stations, the skill of each, and who is best at them."""

from collections.abc import Sequence

from catalog.stats.craft import CraftSpec
from catalog.stats.die_codes import DieCode
from catalog.stats.enums import Scale
from catalog.stats.skills import parent_of
from combat.rules import skills
from combat.rules.combatant import Combatant, Role
from combat.rules.scene import Scene

MOST_GUNNERS = 4
# Whatever their skills, a crew flies the craft and mans one gun before anything else.
_PILOT_FIRST, _GUNNER_NEXT = 10_000, 1_000
_FLYING = (" piloting", " operation")


def stations(craft: Combatant) -> list[Role]:
    """Those with a job of their own."""
    sheet = craft.sheet
    if not (isinstance(sheet, CraftSpec) and craft.can_be_boarded):
        return []
    has = {
        Role.SHIELDS: bool(sheet.shields or sheet.shield_points),
        Role.ENGINEER: True,
        Role.NAVIGATOR: sheet.scale.is_starship,
        Role.SENSORS: bool(sheet.guns),
    }
    return [station for station, is_there in has.items() if is_there]


def roles(craft: Combatant) -> list[Role]:
    return [role for role in Role if not role.has_job or role in stations(craft)]


def repair_skill(sheet: CraftSpec) -> str:
    kind = parent_of(sheet.pilot_skill)
    for ending in _FLYING:
        kind = kind.removesuffix(ending)
    return f"{kind} repair"


def skill_for(scene: Scene, who: Combatant, craft: Combatant, role: Role) -> tuple[str, DieCode]:
    """The best skill that suits the role, and its dice before wounds."""
    sheet = craft.sheet
    assert isinstance(sheet, CraftSpec)
    own_shields = "capital ship shields" if sheet.scale.for_points is Scale.CAPITAL else "starship shields"
    names = {
        Role.PILOT: [sheet.pilot_skill],
        Role.GUNNER: [gun.skill for gun in sheet.guns] or ["starship gunnery"],
        Role.SHIELDS: [own_shields, "shields"],
        Role.ENGINEER: [repair_skill(sheet)],
        Role.NAVIGATOR: ["astrogation"],
        Role.SENSORS: ["sensors"],
    }[role]
    codes = {name: skills.skill(who, name, scene.rules, sheet.name) for name in names}
    listed = {name: code for name, code in codes.items() if name in skills.listed_skills(who)} or codes
    return max(listed.items(), key=lambda pair: pair[1])


def _posts(craft: Combatant) -> list[tuple[Role, int]]:
    """Each with its worth when it is filled."""
    assert isinstance(craft.sheet, CraftSpec)
    guns = min(MOST_GUNNERS, sum(1 if gun.linked else gun.count for gun in craft.sheet.guns))
    gunners = [(Role.GUNNER, _GUNNER_NEXT * (not place)) for place in range(guns)]
    return [(Role.PILOT, _PILOT_FIRST), *gunners[:1], *((each, 0) for each in stations(craft)), *gunners[1:]]


def best_crew(scene: Scene, craft: Combatant, hands: Sequence[Combatant]) -> dict[str, Role]:
    """The posts that give the most dice in all, with the pilot's counted twice. The rest ride along."""
    posts = _posts(craft)
    best: dict[frozenset[int], tuple[int, dict[str, Role]]] = {frozenset(): (0, {})}
    for who in (who for who in hands if scene.is_standing(who)):
        pips = {role: 1 + skill_for(scene, who, craft, role)[1].in_pips for role, _ in posts}
        for filled, (worth, crew) in list(best.items()):
            for place, (role, bonus) in enumerate(posts):
                total = worth + bonus + pips[role] * (2 if role is Role.PILOT else 1)
                if place not in filled and total > best.get(filled | {place}, (-1, {}))[0]:
                    best[filled | {place}] = total, {**crew, who.id: role}
    _, crew = max(best.values(), key=lambda pair: pair[0])
    return {who.id: crew.get(who.id, Role.PASSENGER) for who in hands}
