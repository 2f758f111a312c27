"""The party between fights."""

from itertools import count
from typing import Annotated

from msgspec.structs import replace

from catalog.stats.enums import RuleSetName
from catalog.stats.house_rules import HouseRules
from combat.encounter.command import Command
from combat.encounter.numbering import names
from combat.encounter.party import membership, merge
from combat.encounter.table import Table
from combat.rules.aftermath import days
from combat.rules.bounds import Between
from combat.rules.combatant import Combatant
from combat.rules.harm import Points
from combat.rules.log_lines import Line, Part, Who, plural
from combat.rules.mending import Care
from combat.rules.refusal import Refusal
from combat.rules.rule_sets import rule_set

MOST_MEMBERS = 40


def _between_fights(table: Table) -> None:
    if table.fight.round:
        raise Refusal("That is done between fights, on the campaign's page.")


def free_name(table: Table, name: str) -> str:
    taken = {who.name for who in table.combatants.values()}
    return next(free for n in count(1) if (free := f"{name[:96]} {n}" if n > 1 else name) not in taken)


class Enrol(Command, frozen=True):
    newcomers: tuple[Combatant, ...]

    def run(self, table: Table) -> str:
        _between_fights(table)
        if len(table.combatants) + len(self.newcomers) > MOST_MEMBERS:
            raise Refusal(f"A party holds at most {MOST_MEMBERS} characters and craft.")
        if not all(map(membership.can_be_member, self.newcomers)):
            raise Refusal("Only characters and single craft can join the party.")
        if membership.members(self.newcomers).keys() & membership.members(table.fight.combatants).keys():
            raise Refusal("They are already in the party.")
        for who in self.newcomers:
            sheet = replace(who.sheet, name=free_name(table, who.sheet.name))
            member = replace(who, id=table.dice.token(), sheet=sheet, berth=None, number=0)
            membership.shelve(table, member)
            table.say(Who(member.id), " joins the party")
        return f"adding {names(self.newcomers)}"


class ViewUnder(Command, frozen=True):
    """Harm is kept for each rule set, and one is in view."""

    rule_set: RuleSetName

    def run(self, table: Table) -> str:
        _between_fights(table)
        table.set(rule_set=self.rule_set)
        table.rule_set = rule_set(self.rule_set, table.rules)
        for who in list(table.combatants.values()):
            membership.shelve(table, who)
        return "changing the rules in view"


class Return(Command, frozen=True):
    """Writes a fight's changes to the members, under the rules that it was fought by."""

    changes: dict[int, membership.MemberChange]
    rule_set: RuleSetName
    rules: HouseRules
    rules_source: int | None
    heading: str
    rules_are_latest: bool = False  # they are as the catalog has them today

    def run(self, table: Table) -> str:
        # A fight prepared long ago may hold an older copy of the same house rules.
        if self.rules_are_latest or self.rules_source != table.fight.rules_source:
            table.rules = self.rules
            table.set(rules_source=self.rules_source)
        ViewUnder(self.rule_set).run(table)
        for member, who in membership.members(list(table.combatants.values())).items():
            if change := self.changes.get(member):
                table.put(merge.following(change.was, change.now, who))
        table.rule_set.fit_harm_to_sheets(table)
        table.say(self.heading)
        return self.heading


class Recover(Command, frozen=True):
    """Time in a bacta tank or a shipyard, or a visit to the armoury."""

    who: tuple[str, ...]
    health: bool = False
    armour: bool = False
    ammunition: bool = False

    def run(self, table: Table) -> str:
        chosen = table.each(self.who)
        wanted = {"health": self.health, "armour": self.armour, "ammunition": self.ammunition}
        if not any(wanted.values()):
            raise Refusal("Tick what is restored.")
        for who in chosen:
            harm = table.rule_set.unharmed(who.sheet) if self.health else who.harm
            if isinstance(harm, Points) and isinstance(who.harm, Points):
                harm = replace(harm, armour={} if self.armour else who.harm.armour)
            downtime = replace(who.downtime, medpacs=0) if self.health else who.downtime
            table.put(replace(who, harm=harm, spent={} if self.ammunition else who.spent, downtime=downtime))
        restored = ", ".join(name for name, ticked in wanted.items() if ticked)
        table.say(f"Restored for {', '.join(who.name for who in chosen)}: {restored}", secret=True)
        return f"restoring {restored}"


class PassDays(Command, frozen=True):
    """Anyone whose care is not given rests, or stays in the tank."""

    days: Annotated[int, Between(1, 365, "Days")]
    care: dict[str, Care] = {}
    repairs: bool = True

    def run(self, table: Table) -> str:
        _between_fights(table)
        self._check_settled(table)
        before, place = dict(table.combatants), len(table.lines)
        passing = days.Days(table, self.care, self.repairs)
        passed = passing.run(self.days)
        time = plural(passed, "day") if passed == self.days else f"{passed} of {self.days} days"
        table.lines.insert(place, Line((f"Time passes: {time}",)))
        for who, notes in passing.notes.items():
            table.lines.append(Line(_progress(table, before[who]), details=tuple(notes)))
        for patient, wound in days.worsening(table):
            table.say(
                Who(patient.id), f" would be {wound}, so the days stop here for your decision", secret=True
            )
        table.say(days.outlook(table, self.care) or "Everyone is fit.")
        return f"passing {plural(passed, 'day')}"

    def _check_settled(self, table: Table) -> None:
        for who, wound in days.worsening(table):
            if self.care.get(who.id) is not Care.BACTA:
                raise Refusal(f"{who.name} would be {wound}. Decide that first, or put them in bacta.")


def _progress(table: Table, before: Combatant) -> tuple[Part, ...]:
    def state(who: Combatant) -> str:
        health = table.rule_set.health(who)
        counted = [f"{gauge.label} {gauge.now}" for gauge in health.gauges if not gauge.text]
        faults = f" ({', '.join(health.tags)})" if who.is_craft and health.tags else ""
        return ", ".join(counted) or health.word.lower() + faults

    was, now = state(before), state(table.get(before.id))
    return Who(before.id), f": still {now}" if was == now else f": from {was} to {now}"


class SettleWorsening(Command, frozen=True):
    """The GM's word on a failed roll to heal."""

    who: str
    worsens: bool

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return bool(table.rule_set.recovery.threatened_wound(table, who))

    def run(self, table: Table) -> str:
        who, recovery = table.get(self.who), table.rule_set.recovery
        if not (wound := recovery.threatened_wound(table, who)):
            raise Refusal(f"{who.name} is not about to worsen.")
        recovery.settle_worsening(table, who, self.worsens)
        table.say(
            Who(who.id), f" worsens, and is {wound}" if self.worsens else " holds on", secret=not self.worsens
        )
        return f"{who.name} {'worsening' if self.worsens else 'holding on'}"
