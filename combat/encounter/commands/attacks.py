"""Firing and reloading."""

from msgspec.structs import replace

from combat.encounter.command import Command
from combat.encounter.commands.roster import reveal
from combat.encounter.table import Table
from combat.rules.attack import Attack
from combat.rules.combatant import Combatant
from combat.rules.engagement import Engagement, engage, spend
from combat.rules.log_lines import Line, Private, Who
from combat.rules.refusal import Refusal
from combat.rules.weapons import arms_of


def strike(table: Table, attack: Attack) -> Engagement:
    engagement = engage(table, attack)
    spend(table, engagement)
    table.rule_set.prepare(table, engagement)()
    return engagement


def _reveal_with_craft(table: Table, attackers: list[Combatant]) -> None:
    crafts = [table.get(who.berth.craft) for who in attackers if who.berth]
    reveal(table, table.each(who.id for who in (*attackers, *crafts)))


class Fire(Command, frozen=True):
    attack: Attack
    reveal: bool = False

    def run(self, table: Table) -> str:
        if self.reveal:
            _reveal_with_craft(table, [table.get(self.attack.attacker)])
        engagement = strike(table, self.attack)
        arm = engagement.arm
        deed = "blast" if arm.is_explosive else "blow" if arm.is_melee else "shot"
        return f"{engagement.attacker.name}'s {deed}"


class Volley(Command, frozen=True):
    """Each attacker makes the same attack. They take the targets in turn, passing over those who fall."""

    attack: Attack
    attackers: tuple[str, ...]
    targets: tuple[str, ...]
    reveal: bool = False

    def run(self, table: Table) -> str:
        # Nothing warns of each attacker, so those who cannot act are left out, unless that is all of them.
        chosen = table.each(self.attackers)
        attackers = [who for who in chosen if table.is_able(who)] or chosen
        if self.reveal:
            _reveal_with_craft(table, attackers)
        queue, refusals, fired = [who.id for who in table.each(self.targets)], [], 0
        for attacker in attackers:
            standing = [who for who in queue if table.is_standing(table.get(who))]
            if fired and not standing:
                table.say(Who(attacker.id), " holds fire")
                continue
            target, *rest = standing or queue
            attack = self._attack(table, attacker, target, is_first=not fired)
            try:
                table.rule_set.prepare(table, engage(table, attack))  # only for its refusals
            except Refusal as refusal:
                refusals.append(refusal)
                table.lines.append(Line((Who(attacker.id), " cannot fire", Private(f": {refusal.reason}"))))
                continue
            strike(table, attack)
            queue, fired = [*rest, target], fired + 1
        if not fired:
            raise refusals[0]
        return f"a volley of {fired}"

    def _attack(self, table: Table, attacker: Combatant, target: str, is_first: bool) -> Attack:
        """Someone without the leader's weapon uses their own. Cover and speed were given for one target."""
        attack = replace(self.attack, attacker=attacker.id, target=target)
        if all(arm.key != attack.weapon for arm in arms_of(table, attacker)):
            attack = replace(attack, weapon="", shots=None)
        if not is_first or target != self.attack.target:
            # The target's Character Points were given for one attack.
            attack = replace(attack, dodge_points=0, resist_points=0)
        return attack if target == self.attack.target else replace(attack, cover=None, target_speed=None)


class Reload(Command, frozen=True):
    """Fills a weapon or launcher, or only cocks it."""

    who: str
    weapon: str
    cock_only: bool = False

    def run(self, table: Table) -> str:
        who = table.get(self.who)
        arm = next((arm for arm in arms_of(table, who) if arm.key == self.weapon), None)
        if arm is None:
            raise Refusal(f"{who.name} has no such weapon.")
        carrier, name = table.get(arm.carrier), arm.spec.name
        emptied, spent = (
            {key: count for key, count in counts.items() if key != name}
            for counts in (carrier.emptied, carrier.spent)
        )
        table.put(replace(carrier, emptied=emptied, spent=carrier.spent if self.cock_only else spent))
        table.say(Who(who.id), " cocks" if self.cock_only else " reloads", Private(f" the {name}", who.id))
        return f"{who.name}'s {'cocking' if self.cock_only else 'reload'}"


class SetAmmunition(Command, frozen=True):
    who: str
    spent: dict[str, int]

    def run(self, table: Table) -> str:
        who = table.get(self.who)
        table.put(
            replace(who, spent={name: count for name, count in (who.spent | self.spent).items() if count})
        )
        table.say(Who(who.id), "'s ammunition is counted again", secret=True)
        return f"{who.name}'s ammunition"
