"""What must hold of attacks after any play: who is aimed at, what is previewed, and what a volley does."""

import re
from random import Random

from msgspec.structs import replace

from catalog.stats.ranges import Band
from combat.encounter.command import apply
from combat.encounter.commands.attacks import Fire, Volley
from combat.encounter.table import Table
from combat.forms.attack_panel import AttackPanel
from combat.rules import options
from combat.rules.attack import Attack
from combat.rules.combatant import Choices
from combat.rules.dice import Dice
from combat.rules.refusal import Refusal
from tests.combat.encounter.test_any_play import moves, under_each_rule_set


def has_left(fight, who):
    """From the sheets alone, and not by the rules' own answer."""
    ride = [fight.find(who.berth.craft)] if who.berth else []
    return any(effect.out_of_fight for each in (who, *ride) for effect in each.effects)


def is_out(table, who):
    return has_left(table.fight, who) or table.rule_set.is_down(who)


def shut_in(fight, who):
    return who.berth.craft if who.berth and fight.find(who.berth.craft).sheet.open_cover is None else None


@under_each_rule_set
def test_nobody_out_of_the_fight_is_given_a_turn_or_is_a_default_target(rule_set):
    for before, command, step in moves(rule_set, every=2):
        fight, table = step.fight, Table.of(step.fight)
        if fight.turn != before.turn:
            assert not [who for who in table.acting() if is_out(table, who)], command
        for who in fight.combatants:
            target = options.default_target(table, who)
            assert target is None or not (is_out(table, target) or is_out(table, who)), command
            assert target is None or shut_in(fight, target) in (None, shut_in(fight, who)), command


@under_each_rule_set
def test_no_beam_or_cable_outlasts_its_holder(rule_set):
    for _, command, step in moves(rule_set):
        table = Table.of(step.fight)
        holders = {held.holder or held.cable for who in step.fight.combatants for held in who.conditions}
        assert not [holder for holder in holders - {None} if is_out(table, table.get(holder))], command


@under_each_rule_set
def test_what_the_panel_previews_is_what_is_rolled(rule_set):
    compared = 0
    for fight, _, _ in moves(rule_set, every=3):
        panel = AttackPanel(Table.of(fight), {})
        preview, _ = panel.preview()
        if (
            fight.finished
            or preview is None
            or panel.engagement.arm.is_mine
            or panel.engagement.carrier.is_wing
        ):
            continue
        step = apply(fight, panel.command(), Dice(Random(0)))
        logged = next(event.details[0] for event in step.events if event.details and event.dice)
        aimed = " · ".join(
            part for part in preview.working if not re.match(r"(\w+ )?damage |no harm|a hit holds", part)
        )
        assert logged.endswith(aimed)
        compared += 1
    assert compared > 100


def without_choices(fight):
    return replace(fight, combatants=tuple(replace(who, choices=Choices()) for who in fight.combatants))


@under_each_rule_set
def test_a_volley_equals_its_shots_made_one_by_one(rule_set):
    random, compared = Random(0), 0
    for fight, _, _ in moves(rule_set, every=3):
        table = Table.of(fight)
        able = [who.id for who in fight.combatants if table.takes_turn(who) and who.id not in fight.acting]
        targets = [
            who.id for who in fight.combatants if table.is_standing(who) and who.id not in fight.acting
        ]
        attackers = random.sample(able, min(3, len(able)))
        targets = [who for who in random.sample(targets, len(targets)) if who not in attackers][:2]
        if fight.finished or not (attackers and targets) or any(who.hidden for who in table.acting()):
            continue
        lead = Attack.worked_out(
            attacker=attackers[0], target=targets[0], modifier=2, band=random.choice([None, None, *Band])
        )
        singly, dice, queue, fired = fight, Dice(Random(5)), targets, 0
        for attacker in attackers:
            now = Table.of(singly)
            standing = [who for who in queue if now.is_standing(now.get(who))]
            if not standing or not now.is_able(now.get(attacker)):
                continue
            try:
                singly = apply(singly, Fire(replace(lead, attacker=attacker, target=standing[0])), dice).fight
            except Refusal:
                continue
            queue, fired = [*standing[1:], standing[0]], fired + 1
        if fired > 1:
            together = apply(fight, Volley(lead, tuple(attackers), tuple(targets)), Dice(Random(5))).fight
            assert without_choices(together) == without_choices(singly)
            compared += 1
    assert compared > 50
