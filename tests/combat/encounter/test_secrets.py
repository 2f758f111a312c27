"""Players cannot tell a fight with secrets from its twin without them."""

import re
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from catalog.stats.enums import Cover
from catalog.stats.ranges import Band
from catalog.stats.wings import Flight
from combat.encounter.commands.attacks import Fire
from combat.encounter.commands.checks import SkillCheck
from combat.encounter.commands.conditions import GiveCondition, Lasts
from combat.encounter.commands.damage_and_healing import Medpac
from combat.encounter.commands.fight import ShowFoeHealth, StartCountdown
from combat.encounter.commands.npc_turns import PlayTurn
from combat.encounter.commands.order import NextTurn, SetInitiative
from combat.encounter.commands.party import Keep, KeepAll
from combat.encounter.commands.places import DrawPlace, Features, Outline
from combat.encounter.commands.positions import LineUpSides, SetPosition
from combat.encounter.commands.reinforcements import ChangeWave
from combat.encounter.commands.roster import Describe, EditSheet, Hide, Remove, SetAlias
from combat.encounter.commands.wing_formation import DetachShip, FormWing, MergeWings, SplitWing
from combat.encounter.state import FoeHealth
from combat.encounter.visibility.seat import character_of, known_table, seat_view
from combat.rules.attack import Attack
from combat.rules.combatant import Condition, Side
from combat.rules.dice import Dice
from combat.rules.refusal import Refusal
from combat.rules.rule_sets import RULE_SETS
from combat.rules.skills import skill
from tests.combat.encounter.random_commands import Pick, opening, random_command
from tests.combat.fights import Game, character, hero, house_rules, joining, spec


def ambush(count=49):
    """Kessa is at 50 and the thug at 48."""
    sniper = joining(character("Sniper", ["Blaster Rifle"]), hidden=True, initiative=count)
    return Game(hero("Kessa"), sniper, "Thug")


@pytest.mark.parametrize("count", [99, 49, 1], ids=["first", "between", "last"])
def test_it_is_a_hidden_combatants_turn(count):
    game, seen = ambush(count), []
    for _ in range(6):
        view = game.view
        assert [row.name for row in view.rows] == ["Kessa", "Thug"]
        seen.append((view.round, *(row.name for row in (*view.acting, *view.up_next))))
        game.next()
        assert game.public_log == []
    one_round = [("Kessa", "Thug"), ("Thug", "Kessa")]
    assert list(dict.fromkeys(seen)) == [(round_, *turn) for round_ in (1, 2) for turn in one_round]


def test_a_hidden_combatant_attacks_and_players_see_only_the_damage():
    game = ambush()
    game.fire("Sniper", "Kessa", 1)
    assert game.public_log == []
    game.fire("Sniper", "Kessa", 19, 1, 2, 3)
    assert game.public_log == ["Kessa is hit for 6"]
    game.fire("Sniper", "Kessa", 19, 1, 2, 3, stun=True)
    assert game.public_log == ["Kessa is hit for 6 stun"]


def test_a_hidden_combatant_attacks_and_is_revealed_in_the_same_step():
    game = ambush()
    game.fire("Sniper", "Kessa", 19, 1, 2, 3, reveal=True)
    assert game.public_log == ["Sniper joins the fight", "Sniper hits Kessa for 6"]


def test_a_craft_with_a_hidden_pilot_seems_to_act_by_itself():
    game = Game(joining("TIE pilot", hidden=True), "TIE/ln", hero("Kessa"))
    game.board("TIE pilot", "TIE/ln")
    assert [(row.name, row.acting, row.notes) for row in game.view.rows] == [
        ("TIE/ln", True, ()),
        ("Kessa", False, ()),
    ]


@pytest.mark.parametrize("shown", FoeHealth)
def test_a_foes_exact_figures_reach_players_only_when_the_gm_says_so(shown):
    def seen(hp, armour, rolled):
        game = Game(hero("Kessa", weapons=["Blaster Pistol"]), character("Vex", armour=[armour], hp=hp))
        game.do(ShowFoeHealth(shown))
        game.fire("Kessa", "Vex", 19, 9, rolled)
        log = game.public_log
        game.do(Medpac(*game.ids("Vex", "Vex")), 1, rolled)
        return log, game.public_log, game.view

    same = seen(40, "Protective Vest", 3) == seen(55, "Diamond Web", 4)
    assert same == (shown is not FoeHealth.EXACT)


class OwnDice(Dice):
    """Each labelled pool has dice of its own, so a lurker's initiative uses up nobody else's faces."""

    def __init__(self, seed):
        super().__init__(Random(seed))
        self.seed = seed

    def pool(self, pool, wild_one, label, *purpose):
        # A hidden combatant's letter is the GM's alone, and differs between the twins.
        unlettered = re.sub(r" \([A-Z]+\)", "", label)
        return Dice(Random(f"{self.seed} {unlettered}")).pool(pool, wild_one, label, *purpose)


class Twins:
    """One fight played twice. In the second the GM has lurkers, who take turns, fight, come and go."""

    def __init__(self, seed, rule_set):
        self.random, self.plain, self.secret = Random(seed), Game(), Game()
        self.plain.fight = self.secret.fight = opening(seed, rule_set, house_rules())
        self.read = {self.plain: [], self.secret: []}
        self.dice = {self.plain: [], self.secret: []}
        self.glimpses = []  # what players had before them during each of the lurkers' turns

    def do(self, game, command, seed):
        if isinstance(command, NextTurn | PlayTurn):
            command = replace(command, turn=command.turn - self.plain.fight.turn + game.fight.turn)
        try:
            game.do(command, dice=OwnDice(seed))
        except Refusal:
            return
        self.read[game] += game.public_log
        self.dice[game] += [event.public_rolls for event in game.step.events if event.public_rolls]

    def lurkers(self):
        return [who.id for who in self.secret.fight.combatants if not self.plain.fight.find(who.id)]

    def secret_deed(self):
        random, lurkers = self.random, self.lurkers()
        if len(lurkers) < 2:
            return joining("2 Stormtrooper", hidden=True, initiative=random.randint(1, 60))
        one, other = random.sample(lurkers, 2)
        anyone = random.choice(self.secret.fight.combatants).id
        if self.plain.fight.map and random.random() < 0.5:
            # Out of any blast, whose dice they would share, and where they would stretch the frame most.
            far = -random.randint(500, 900)
            den = DrawPlace(Features("Den", Cover.HALF, hidden=True), Outline(far, far, 9, 9))
            return random.choice([SetPosition(one, far, far), den])
        return random.choice(
            [
                Fire(Attack(attacker=one, target=other, band=Band.POINT_BLANK)),
                Describe((anyone,), note="Wears a wire"),
                SetInitiative(one, random.randint(1, 60)),
                SkillCheck((one,), "sneak"),
                SkillCheck((anyone,), "perception", secret=True),
                Hide((one,)),
                Remove((one,)),
            ]
        )

    def play(self, command):
        seed, self.glimpses = self.random.random(), []
        for game in (self.secret, self.plain):
            self.do(game, command, seed)
        self.stand_the_hidden_alike()
        if self.plain.acting:
            self.pass_lurkers_turns(seed)
            self.do(self.secret, self.secret_deed(), self.random.random())

    def stand_the_hidden_alike(self):
        """The hidden are lined up side by side, lurkers among them. Where one of them stands is the GM's
        choice, and shows once it is revealed, so the twins' GM chooses the same."""
        spots = {who.id: who.position for who in self.plain.fight.combatants if who.hidden}
        moved = (
            replace(who, position=spots.get(who.id, who.position)) for who in self.secret.fight.combatants
        )
        self.secret.fight = replace(self.secret.fight, combatants=tuple(moved))

    def seen(self, game):
        own = [replace(who, member=at) for at, who in enumerate(game.fight.combatants)]
        fight = replace(game.fight, combatants=tuple(own))
        seats = [character_of(fight, who.member) for who in own if who.is_character and not who.hidden]
        cards = [(seat_view(fight, game.view, who), skill(who, "strength", fight.rules)) for who in seats]
        return game.view, cards, sorted(self.read[game])

    def pass_lurkers_turns(self, seed):
        for _ in self.lurkers() * 2:  # they may end one round and start the next
            if self.secret.fight.finished or not set(self.secret.fight.acting) & set(self.lurkers()):
                break
            self.glimpses.append(self.seen(self.secret))
            self.do(self.secret, NextTurn(self.secret.fight.round, self.plain.fight.turn), seed)


@pytest.mark.parametrize("rule_set", RULE_SETS)
@pytest.mark.parametrize("seed", range(6))
def test_lurkers_notes_and_secret_rolls_make_no_difference_to_players(seed, rule_set):
    twins, compared = Twins(seed, rule_set), 0
    if seed % 2:
        twins.play(LineUpSides(10, shown=True))
    for _ in range(80):
        twins.play(random_command(twins.plain.fight, twins.random))
        if not twins.plain.acting:
            break  # With only lurkers able to act, the rounds go by in one fight and not in the other.
        assert twins.secret.view == twins.plain.view
        assert sorted(twins.read[twins.secret]) == sorted(twins.read[twins.plain])
        assert twins.dice[twins.secret] == twins.dice[twins.plain]
        compared += bool(twins.lurkers())
    assert compared > 10


def in_disguise(fight):
    """Every foe is really someone else, and has its usual name as an alias."""

    def disguised(who):
        return replace(who, sheet=replace(who.sheet, name="Zebulon"), alias=who.sheet.name)

    everyone = (disguised(who) if who.side is Side.FOE else who for who in fight.combatants)
    return replace(fight, combatants=tuple(everyone))


def without_portraits(fight, of_those_aliased_in):
    """Players see no picture of someone with an alias."""
    aliased = {who.id for who in of_those_aliased_in.combatants if who.alias}
    everyone = (
        replace(who, sheet=replace(who.sheet, portrait="")) if who.id in aliased else who
        for who in fight.combatants
    )
    return replace(fight, combatants=tuple(everyone))


# These give or take a real name, or make a combatant who has one from another.
BY_NAME = EditSheet | SetAlias | Keep | KeepAll | ChangeWave | DetachShip | SplitWing | MergeWings


@pytest.mark.parametrize("rule_set", RULE_SETS)
@pytest.mark.parametrize("seed", range(6))
def test_a_foe_under_an_alias_is_to_players_a_foe_of_that_name(seed, rule_set):
    twins, random = Twins(seed, rule_set), Random(seed)
    twins.secret.fight = in_disguise(twins.plain.fight)
    for turn in range(120):
        command = random_command(twins.plain.fight, random)
        if isinstance(command, BY_NAME):
            continue
        for game in (twins.plain, twins.secret):
            with suppress(Refusal):
                game.do(command, dice=Dice(Random(turn)))
                twins.read[game] += game.public_log
        twins.plain.fight = without_portraits(twins.plain.fight, of_those_aliased_in=twins.secret.fight)
        assert twins.seen(twins.secret) == twins.seen(twins.plain)
        for own in (who for who in twins.secret.fight.combatants if not who.alias):
            known = known_table(twins.secret.fight, own).combatants.values()
            assert not any("Zebulon" in who.name for who in known)
    assert any("Zebulon" in name for name in twins.secret.order)


def timed_condition(twins):
    pick = Pick(twins.plain.fight, twins.random)
    name = pick.one_of(["Aiming", "Berserk", "Fled", "Prone"])
    lasts = pick.one_of(each for each in Lasts if each is not Lasts.UNTIL_REMOVED)
    return GiveCondition((pick.who(),), spec(name), lasts, pick.between(1, 2), pick.maybe(pick.who(), 0.7))


@pytest.mark.parametrize("rule_set", RULE_SETS)
@pytest.mark.parametrize("seed", range(6))
def test_during_a_lurkers_turn_players_see_the_turn_before_it_or_the_turn_after(seed, rule_set):
    twins, kinds = Twins(seed, rule_set), Counter()
    twins.play(FormWing("Onyx Wing", (Flight(spec("TIE/ln"), 12),), initiative=70))
    for count in (99, 50, 47, 1):
        twins.do(twins.secret, joining("Stormtrooper", hidden=True, initiative=count), twins.random.random())
    for _ in range(60):
        twins.play(timed_condition(twins))
        twins.do(twins.secret, SetInitiative(twins.lurkers()[0], 99), seed)
        before = twins.seen(twins.plain)
        twins.play(NextTurn(twins.plain.fight.round, twins.plain.fight.turn))
        after = twins.seen(twins.plain)
        assert twins.seen(twins.secret) == after
        for glimpse in twins.glimpses:
            assert glimpse in (before, after)
            kinds["before" if glimpse == before else "after"] += before[2] != after[2]
    assert min(kinds["before"], kinds["after"]) > 0


def test_a_condition_that_ends_before_a_hidden_turn_is_over_for_the_rules_and_not_yet_for_players():
    game = ambush()
    plain = game.preview("Sniper", "Kessa").to_hit
    game.give("Kessa", "Evading", lasts=Lasts.TURN_START, anchor=game.id("Sniper"))
    before = game.view
    game.next()
    assert (game.log, game.preview("Sniper", "Kessa").to_hit) == (["Kessa: Evading ends"], plain)
    assert (game.public_log, game.view) == ([], before)
    game.next()
    assert (game.public_log, game.view.rows[0].notes) == (["Kessa: Evading ends"], ())


def test_a_condition_that_outlasts_a_hidden_turn_at_the_top_of_the_round_holds_for_the_rules():
    game = ambush(99)
    game.next()
    game.give("Kessa", "Evading", lasts=Lasts.TURN_START)
    game.next(2)
    assert (game.acting, game.conditions("Kessa")) == (["Sniper"], ["Evading"])
    assert (game.public_log, game.view.rows[0].notes) == (["Kessa: Evading ends"], ())
    before = game.view
    game.next()
    assert (game.conditions("Kessa"), game.public_log, game.view) == ([], [], before)


def test_a_condition_given_again_during_a_hidden_turn_is_never_told_as_ended():
    game = ambush()
    game.give("Thug", "Prone", lasts=Lasts.TURN_START, anchor=game.id("Sniper"))
    game.next()
    game.give("Thug", "Prone")
    assert game.view.rows[1].notes == ("Prone",)
    game.next()
    assert (game.public_log, game.view.rows[1].notes) == ([], ("Prone",))


def test_revealing_whoever_has_the_turn_shows_conditions_as_they_are():
    game = ambush()
    game.give("Thug", "Prone", lasts=Lasts.TURN_START, anchor=game.id("Sniper"))
    game.next()
    game.do(Hide(game.ids("Sniper"), hidden=False))
    assert [(row.acting, row.notes) for row in game.view.rows] == [(False, ()), (True, ()), (False, ())]
    assert "Thug: Prone ends" in game.public_log


def test_a_secret_countdown_is_never_shown():
    game = ambush()
    before = game.view
    game.do(StartCountdown("Reinforcements", 1, secret=True))
    assert (game.view, game.public_log) == (before, [])
    game.next(3)
    assert (game.log[0], game.public_log) == ("Reinforcements: now!", [])


@pytest.mark.parametrize("tie", ["holder", "cable"])
@pytest.mark.parametrize("falls", [True, False], ids=["falls", "is removed"])
def test_players_see_only_that_a_hidden_holder_lets_go(tie, falls):
    game = Game("AT-ST", joining("X-wing", hidden=True))
    walker, holder = game.fight.combatants
    held = walker.with_condition(Condition(spec("Tractored"), **{tie: holder.id}))
    game.fight = replace(game.fight, combatants=(held, holder))
    if falls:
        game.hurt(holder.id, 999)
    else:
        game.do(Remove((holder.id,)))
    assert (game.public_log, game.view) == (["AT-ST: Tractored ends"], Game("AT-ST").view)


def play_with_removals(seed, rule_set):
    """Conditions wait on those who then leave, beside lurkers who move in the order and leave too."""
    twins = Twins(seed, rule_set)
    for _ in range(8):
        for _ in range(2):
            count = twins.random.randint(40, 51)
            twins.do(twins.secret, joining("Thug", hidden=True, initiative=count), twins.random.random())
        twins.play(joining("Thug", initiative=twins.random.randint(40, 51)))
        timed = timed_condition(twins)
        leaving = timed.anchor or timed.who[0]
        for command in (timed, Remove((leaving,)), None, None, None):
            twins.play(command or NextTurn(twins.plain.fight.round, twins.plain.fight.turn))
            if not twins.plain.acting:
                return
            assert twins.seen(twins.secret) == twins.seen(twins.plain)
            if lurkers := twins.lurkers():
                twins.do(twins.secret, Remove((twins.random.choice(lurkers),)), seed)


@pytest.mark.parametrize("rule_set", RULE_SETS)
@pytest.mark.parametrize("seed", range(4))
def test_conditions_end_at_the_same_moment_whoever_hidden_comes_and_goes(seed, rule_set):
    play_with_removals(seed, rule_set)


def test_a_condition_that_waited_on_someone_removed_does_not_follow_a_hidden_combatant():
    game = Game(hero("Kessa"), "Thug", joining("Scout trooper", hidden=True), "Stormtrooper")
    game.give("Kessa", "Prone", lasts=Lasts.TURN_START, anchor=game.id("Thug"))
    game.do(Remove(game.ids("Thug")))
    game.do(SetInitiative(game.id("Scout trooper"), 1))
    game.next()
    assert (game.acting, game.public_log) == (["Stormtrooper"], ["Kessa: Prone ends"])
