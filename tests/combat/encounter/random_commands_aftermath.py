"""Plays for awards, loot, advancement and the days between fights."""

from combat.encounter.commands.awards import Award, CountItem, ForceFate, Raise, TakeLoot
from combat.encounter.commands.between_fights import PassDays, SettleWorsening
from combat.rules.aftermath import summary
from combat.rules.aftermath.summary import LootKind
from combat.rules.mending import Care
from tests.combat.encounter.random_commands import play


def hero(pick):
    return pick.who(lambda who: Raise.applies(pick.table, who))


@play(Award, 0.7)
def award(pick):
    spenders = [who.id for who in pick.fight.combatants if summary.unsettled_force_points(who)]
    settled = {who: (pick.one_of(ForceFate),) for who in spenders}
    return Award({hero(pick): pick.between(0, 5)}, {hero(pick): pick.between(-50, 200)}, settled)


@play(Raise, 0.7)
def raise_a_skill(pick):
    what = pick.one_of(["blaster", "sneak", "strength", "move", "control", "blaster: rifle", "(a) medicine"])
    return Raise(hero(pick), what, pick.chance(0.5))


@play(CountItem, 0.7)
def count_item(pick):
    return CountItem(hero(pick), pick.one_of(["Medpac", "Glow rod"]), pick.one_of([-1, 1, 2]))


@play(TakeLoot, 0.7)
def take_loot(pick):
    found = [(each.kind, each.name) for each in summary.loot(pick.table)]
    return TakeLoot(hero(pick), *pick.one_of(found or [(LootKind.ITEM, "Spice")]))


@play(PassDays, lambda pick: 0.1 if pick.fight.round else 2)
def pass_days(pick):
    care = {who: pick.one_of(Care) for who in pick.several()}
    return PassDays(pick.one_of([1, 3, 20]), care, pick.chance(0.8))


@play(SettleWorsening, 0.2)
def settle_worsening(pick):
    return SettleWorsening(pick.who(lambda who: SettleWorsening.applies(pick.table, who)), pick.chance(0.5))
