"""Plays for the roster, the order and the fight as a whole."""

from msgspec.structs import replace

from catalog import stock
from catalog.stats.die_codes import DieCode
from catalog.stats.enums import Cover, Light, Smoke
from catalog.stats.rolls import Roll
from combat.encounter.commands import checks, conditions, fight, opposed_checks, order, roster
from combat.encounter.state import FoeHealth
from combat.rules.combatant import Side
from tests.combat.encounter.random_commands import NOBODY, play, varied_rules


def stock_entry(pick, *kinds):
    return stock.spec(pick.one_of(stock.names(pick.one_of(kinds))))


@play(roster.Add, 3)
def add(pick):
    sheet = stock_entry(pick, "character", "character", "craft", "structure")
    return roster.Add(
        (roster.Recruit(replace(sheet, source=sheet.name), pick.between(1, 3)),),
        side=pick.one_of(Side),
        hidden=pick.chance(0.25),
        initiative=pick.maybe(pick.between(1, 60), 0.5),
        as_squad=pick.chance(0.3),
    )


@play(roster.Remove, 2)
def remove(pick):
    return roster.Remove(pick.maybe(pick.fight.acting, otherwise=pick.several(most=2)))


@play(roster.Hide, 2)
def hide(pick):
    hiding = pick.chance(0.4)
    return roster.Hide(pick.several(lambda who: who.hidden != hiding, 2), hiding)


@play(roster.RevealOnAttack)
def reveal_on_attack(pick):
    return roster.RevealOnAttack(pick.several(lambda who: who.hidden, 2), pick.chance(0.7))


@play(roster.SetAlias)
def set_alias(pick):
    alias = pick.one_of(["", "Stormtrooper", "Stranger"])
    return roster.SetAlias(pick.several(lambda who: alias or who.alias, 2), alias)


@play(roster.Describe)
def describe(pick):
    side, cover = pick.maybe(pick.one_of(Side)), pick.maybe(pick.one_of(Cover))
    return roster.Describe(pick.several(), side, cover, pick.maybe("Owes the Hutts money"))


def edited(pick, who):
    if who.is_character:
        armour = (stock_entry(pick, "armour"),)
        weapons = (stock_entry(pick, "weapon"),)
        edits = [{"strength": DieCode(pick.between(0, 18))}, {"armour": armour}, {"weapons": weapons}]
    elif who.is_craft:
        edits = [{"struct": pick.between(1, 900)}, {"shield_points": pick.between(0, 200)}]
    else:
        edits = []
    return replace(who.sheet, **pick.one_of([*edits, {"name": pick.one_of(["Stormtrooper", "Vex"])}]))


@play(roster.EditSheet, 2)
def edit(pick):
    who = pick.fight.find(pick.who())
    return (
        roster.EditSheet(who.id, edited(pick, who)) if who else roster.EditSheet(NOBODY, stock.spec("Thug"))
    )


@play(order.NextTurn, 25)
def next_turn(pick):
    return order.NextTurn(pick.fight.round, pick.fight.turn - pick.chance(0.05))


@play(order.PassTime)
def pass_time(pick):
    return order.PassTime(pick.between(1, 10))


@play(order.RollInitiative)
def roll_initiative(pick):
    return order.RollInitiative(pick.maybe(pick.several(), 0.7, ()))


@play(order.SetInitiative, 2)
def set_initiative(pick):
    return order.SetInitiative(pick.who(), pick.maybe(pick.between(1, 60), 0.9))


@play(order.Move, 2)
def move(pick):
    return order.Move(pick.who(), pick.who())


@play(order.FormSquad)
def form_squad(pick):
    return order.FormSquad(pick.several(most=4))


@play(order.LeaveSquad)
def leave_squad(pick):
    return order.LeaveSquad(pick.several(lambda who: who.squad, 2))


@play(conditions.GiveCondition, 6)
def give_condition(pick):
    spec, lasts = stock_entry(pick, "condition"), pick.one_of(conditions.Lasts)
    return conditions.GiveCondition(
        pick.several(most=2), spec, lasts, pick.between(1, 3), pick.maybe(pick.who())
    )


@play(conditions.EndCondition, 2)
def end_condition(pick):
    who = pick.fight.find(pick.who(lambda who: who.conditions))
    name = pick.one_of(who.effects).name if who and who.conditions else "Prone"
    return conditions.EndCondition(who.id if who else NOBODY, name)


@play(checks.SkillCheck)
def skill_check(pick):
    skill, difficulty = pick.one_of(["dodge", "perception", "sense", "juggling"]), pick.maybe(15, 0.7)
    bonus = DieCode(pick.between(-9, 6))
    return checks.SkillCheck(pick.several(), skill, difficulty, bonus, pick.between(0, 2), pick.chance(0.3))


@play(opposed_checks.OpposedCheck)
def opposed_check(pick):
    against = {"against": pick.several(), "against_skill": pick.one_of(["search", "perception"])}
    return opposed_checks.OpposedCheck(
        (pick.who(),), "sneak", points=pick.between(0, 1), secret=pick.chance(0.3), **against
    )


@play(checks.FreeRoll)
def free_roll(pick):
    dice = pick.one_of([{"code": DieCode(pick.between(0, 20))}, {"roll": Roll(2, 8, 1)}])
    return checks.FreeRoll(**dice, secret=pick.chance(0.3))


@play(fight.Rename)
def rename(pick):
    return fight.Rename(f"Skirmish {pick.between(1, 9)}")


@play(fight.SetVisibility)
def set_visibility(pick):
    return fight.SetVisibility(pick.maybe(pick.one_of(Light), 0.6), pick.maybe(pick.one_of(Smoke), 0.6))


@play(fight.ShowFoeHealth)
def show_foe_health(pick):
    return fight.ShowFoeHealth(pick.one_of(FoeHealth))


@play(fight.StartCountdown)
def start_countdown(pick):
    return fight.StartCountdown("Jump", pick.between(1, 5), pick.chance(0.3))


@play(fight.StopCountdown)
def stop_countdown(pick):
    return fight.StopCountdown(pick.one_of([count.id for count in pick.fight.countdowns] or [NOBODY]))


@play(fight.TakeUpdates)
def take_updates(pick):
    catalog = {who.sheet.source: edited(pick, who) for who in pick.fight.combatants if who.sheet.source}
    return fight.TakeUpdates(catalog, pick.maybe(varied_rules(pick.random), 0.5, pick.fight.rules), None)


@play(fight.Finish, 0.5)
def finish(pick):
    return fight.Finish()


@play(fight.Reopen, lambda pick: 200 if pick.fight.finished else 0.2)
def reopen(pick):
    return fight.Reopen()
