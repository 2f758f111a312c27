"""Plays for the party's commands. The campaign's side is made up from the fight."""

from msgspec.structs import replace

from catalog import stock
from catalog.stats.enums import RuleSetName
from combat.encounter.commands.between_fights import Enrol, Recover, Return, ViewUnder
from combat.encounter.commands.party import HandOver, JoinParty, Keep, KeepAll, ReadParty, Remark
from combat.encounter.party import membership
from combat.rules.combatant import Combatant, Side
from tests.combat.encounter.random_commands import play


def _member(pick):
    number = pick.between(1000, 1_000_000)
    sheet = replace(stock.spec("Stormtrooper"), name=f"Deserter TK-{number}", source="")
    harm = pick.table.rule_set.unharmed(sheet)
    return Combatant(id=f"m{number}", sheet=sheet, harm=harm, side=Side.PARTY, member=number)


def _today(pick):
    """The characters whom the fight has read, a little faster than they were."""
    read = (loan.read for loan in pick.fight.party.loans.values() if loan.read.is_character)
    return tuple(replace(who, berth=None, sheet=replace(who.sheet, move=who.sheet.move + 1)) for who in read)


@play(JoinParty, 0.5)
def _(pick):
    newcomer = _member(pick)
    return JoinParty((*_today(pick), newcomer), (newcomer.member,))


@play(ReadParty, 0.5)
def _(pick):
    return ReadParty(_today(pick))


@play(Keep, 0.5)
def _(pick):
    newcomer = _member(pick)
    return Keep(pick.who(membership.can_be_member), newcomer.member, newcomer.name)


@play(KeepAll, 0.3)
def _(pick):
    chosen = [(who, _member(pick)) for who in pick.several(membership.can_be_member, 2)]
    return KeepAll(tuple(Keep(who, newcomer.member, newcomer.name) for who, newcomer in chosen))


@play(HandOver, 0.5)
def _(pick):
    giver = pick.fight.find(who := pick.who(lambda who: who.is_character))
    gear = [*giver.sheet.weapons, *giver.sheet.armour] if giver and giver.is_character else []
    return HandOver(
        who, pick.one_of(gear or [stock.spec("Dagger")]), pick.one_of([*_today(pick), _member(pick)])
    )


@play(Remark, 0.3)
def _(pick):
    return Remark("Saved to the catalog")


@play(Recover, 0.5)
def _(pick):
    return Recover(
        pick.several(membership.can_be_member), pick.chance(0.5), pick.chance(0.5), pick.chance(0.5)
    )


@play(Enrol, 0.1)
def _(pick):
    return Enrol((_member(pick),))


@play(ViewUnder, 0.1)
def _(pick):
    return ViewUnder(pick.one_of(RuleSetName))


@play(Return, 0.1)
def _(pick):
    fight = pick.fight
    return Return(membership.outcome(fight), fight.rule_set, fight.rules, None, "Back from the fight")
