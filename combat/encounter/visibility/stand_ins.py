"""What a seat's forms get in place of someone else's sheet and harm: only what anyone can see at a glance."""

from catalog.stats.characters import CharacterSpec
from catalog.stats.craft import CraftSpec, StructureSpec
from catalog.stats.hit_point_conversion import max_hp
from catalog.stats.house_rules.classic import Damage, Wound
from catalog.stats.wings import Flight, WingSpec
from combat.encounter.table import Table
from combat.rules.bounds import MOST_POINTS
from combat.rules.combatant import Combatant, Sheet, Side
from combat.rules.harm import CraftDamage, Harm, Losses, Points, StructPoints, Wounds

_FALLEN: dict[type[Harm], Harm] = {
    Points: Points(lost=MOST_POINTS),
    StructPoints: StructPoints(lost=MOST_POINTS),
    Wounds: Wounds(Wound.INCAPACITATED),
    CraftDamage: CraftDamage(Damage.DESTROYED),
    Losses: Losses(destroyed=True),
}


def stand_in(table: Table, who: Combatant) -> tuple[Sheet, Harm]:
    """Its kind, its size and whether it has fallen. The party's own wounds are no secret."""
    if isinstance(who.sheet, CharacterSpec) and who.side is Side.PARTY:
        return CharacterSpec(
            name=who.sheet.name, hp=max_hp(who.sheet, table.rules), droid=who.sheet.droid
        ), who.harm
    sheet = _outline(who.sheet)
    return sheet, _FALLEN[type(who.harm)] if table.rule_set.is_down(who) else table.rule_set.unharmed(sheet)


def _outline(sheet: Sheet) -> Sheet:
    name = sheet.name
    match sheet:
        case CharacterSpec():
            return CharacterSpec(name=name)
        case WingSpec():
            ships = Flight(CraftSpec(name=name, scale=sheet.scale), 1)
            return WingSpec(name=name, scale=sheet.scale, flights=(ships,))
        case CraftSpec():
            return CraftSpec(name=name, scale=sheet.scale, open_cover=sheet.open_cover, length=sheet.length)
    return StructureSpec(name=name, struct=1, scale=sheet.scale, length=sheet.length)
