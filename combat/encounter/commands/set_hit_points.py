"""Setting points outright and mending armour, under the hit-point rules."""

from msgspec.structs import replace

from combat.encounter.command import Command
from combat.encounter.table import Table
from combat.rules import skills
from combat.rules.combatant import Combatant
from combat.rules.harm import Points, StructPoints
from combat.rules.hit_points.apply_damage import changes, settle
from combat.rules.hit_points.characters import Body
from combat.rules.hit_points.craft import Hull
from combat.rules.log_lines import Private, Who
from combat.rules.refusal import Refusal


def body_of(table: Table, who: str) -> tuple[Combatant, Body]:
    character = table.get(who)
    if not isinstance(character.harm, Points):
        raise Refusal(f"{character.name} has no hit points.")
    return character, Body.of(character, table.rules)


def hull_of(table: Table, who: str) -> tuple[Combatant, Hull]:
    craft = table.get(who)
    if not isinstance(craft.harm, StructPoints):
        raise Refusal(f"{craft.name} has no struct points.")
    return craft, Hull.of(craft, table.rules)


def _note_override(table: Table, before: Combatant) -> str:
    result = changes(before, table.get(before.id), table.rules)
    table.say(Who(before.id), f"'s points are set{result}", secret=True)
    return f"setting {before.name}'s points"


class SetBody(Command, frozen=True):
    who: str
    hp: int
    stun: int = 0
    armour: dict[str, int] = {}

    def run(self, table: Table) -> str:
        who, body = body_of(table, self.who)
        for piece in body.sheet.armour:
            body = body.with_ahp(piece, self.armour.get(piece.name, body.ahp(piece)))
        settle(table, who, body.with_harm(replace(body.harm, stun=self.stun)).with_hp(self.hp))
        return _note_override(table, who)


class SetHull(Command, frozen=True):
    who: str
    struct: int
    shields: int = 0
    backup: int = 0
    generator_blown: bool = False

    def run(self, table: Table) -> str:
        who, hull = hull_of(table, self.who)
        used = max(0, hull.most_backup - self.backup)
        hull = hull.with_shields(self.shields)
        hull = hull.with_harm(replace(hull.harm, backup_used=used, generator_blown=self.generator_blown))
        # Stored first, so that shields set to 0 by hand do not roll for the generator.
        shielded = replace(who, harm=hull.harm)
        settle(table, shielded, hull.with_struct(self.struct))
        return _note_override(table, who)


class RepairArmour(Command, frozen=True):
    who: str
    armour: str
    mechanic: str
    difficulty: int
    hours: int

    def run(self, table: Table) -> str:
        (who, body), mechanic, rules = body_of(table, self.who), table.get(self.mechanic), table.rules.damage
        piece = next((piece for piece in body.sheet.armour if piece.name == self.armour), None)
        if piece is None or not body.ahp(piece):
            raise Refusal(f"{self.armour} is destroyed or gone, and cannot be repaired.", "armour")
        if self.hours < rules.repair_hours:
            raise Refusal(f"A repair takes at least {rules.repair_hours} hours.", "hours")
        skill = skills.skill(mechanic, "armour repair", table.rules, piece.name)
        rolled = skills.check(table, mechanic, skill, "armour repair")
        dice = f"Armour Repair {rolled}, needed {self.difficulty}"
        if rolled.total < self.difficulty:
            table.say(Who(mechanic.id), " fails to repair ", Who(who.id), "'s armour", dice=dice)
        else:
            restored = skill.dice * rules.repair_per_die * (self.hours // rules.repair_hours)
            table.put(replace(who, harm=body.with_ahp(piece, body.ahp(piece) + restored).harm))
            result = Private(changes(who, table.get(who.id), table.rules), who.id)
            table.say(Who(mechanic.id), " repairs ", Who(who.id), "'s armour", result, dice=dice)
        return f"repairing {who.name}'s armour"
