"""A GM whose every name and note is markup."""

from html.parser import HTMLParser

from msgspec.structs import replace

from catalog import stock, store
from catalog.models import HouseRuleSet
from catalog.stats.die_codes import DieCode
from catalog.stats.enums import RuleSetName
from catalog.stats.wings import Flight
from combat.encounter.commands import conditions, crews, fight, order, roster, wing_formation
from combat.encounter.commands.attacks import Fire
from combat.encounter.table import Table
from combat.forms import actions
from combat.rules.attack import Attack
from combat.rules.combatant import Role, Side
from combat.rules.refusal import Refusal
from combat.samples import heroes
from combat.services import campaigns, encounters, fights, history, party, pending, seats
from tests.combat.encounter.random_commands import playthrough

# Unescaped, it would end an attribute, a text area, a title or a list of options, and add an element.
MARK = """" zz ' zz </textarea></title></select><zz>"""
ESCAPED = "&lt;zz&gt;"


class _Markup(HTMLParser):
    def handle_starttag(self, tag, attributes):
        assert tag != "zz", "A name became an element."
        assert all(name != "zz" for name, _ in attributes), self.get_starttag_text()


def stays_text(html):
    """Fails if the mark became markup or was escaped twice. Says whether it is there at all."""
    for wrong in ("<zz>", "&amp;lt;zz"):
        assert wrong not in html, html[max(0, html.index(wrong) - 300) : html.index(wrong) + 20]
    _Markup().feed(html)
    return ESCAPED in html


def marked(spec):
    spec = stock.spec(spec) if isinstance(spec, str) else spec
    parts = {
        name: tuple(map(marked, getattr(spec, name)))
        for name in ("weapons", "armour", "guns")
        if hasattr(spec, name)
    }
    for name in ("skills", "crew_skills"):
        if hasattr(spec, name):
            parts[name] = {**getattr(spec, name), f"lore {MARK}": DieCode.of(4)}
    if hasattr(spec, "source"):
        parts["source"] = ""
    return replace(spec, name=f"={spec.name[:20]} {MARK}", **parts)


CATALOG = ("Blaster Rifle", "Protective Vest", "Stormtrooper", "X-wing", "Bunker", "Prone")


class Marked:
    """`encounter` is under way and shown, with a seated player's attack waiting for approval."""

    def __init__(self, gm, rule_set=RuleSetName.HIT_POINTS):
        stock.add_missing()
        gm.first_name = MARK
        gm.save()
        store.save_all(map(marked, CATALOG), gm, {("weapon", marked(CATALOG[0]).name): [MARK]}, reason=MARK)
        rules, _ = HouseRuleSet.objects.get_or_create(name=MARK)
        self.campaign = campaigns.create(gm, MARK)
        party.add(self.campaign, *map(marked, (heroes.commando(), heroes.wookiee(), heroes.freighter())))
        self.home = party.home(self.campaign)
        empty = party.expected(encounters.new_fight(MARK, rule_set, rules.pk), characters=True, craft=True)
        self.encounter = encounters.create(self.campaign, empty)
        self._set_up()
        self.seat = seats.claim(self.campaign.members.first())
        hero = self._find(lambda who: who.member == self.seat.member_id)
        shot = Fire(Attack(attacker=hero, target=self._find(lambda who: who.squad)))
        fights.perform(self.encounter, shot)
        pending.submit(self.encounter, self.seat, shot, None, fights.TableDice(), approved=False)

    def _find(self, test):
        return next(who.id for who in history.current(self.encounter).combatants if test(who))

    def _set_up(self):
        def do(command):
            fights.perform(self.encounter, command)

        do(roster.Add((roster.Recruit(marked("Stormtrooper"), 2),), as_squad=True))
        do(roster.Add((roster.Recruit(marked("Scout trooper")),), hidden=True))
        do(roster.Add((roster.Recruit(marked("AT-ST")),)))
        do(roster.Add((roster.Recruit(marked("Bunker")),), side=Side.NEUTRAL))
        for name in ("Red", "Gold"):
            do(wing_formation.FormWing(f"{name} {MARK}", (Flight(marked("X-wing"), 12),)))
        do(order.NextTurn(0, 0))
        everyone = tuple(who.id for who in history.current(self.encounter).combatants)
        do(roster.Describe(everyone, note=MARK))
        do(conditions.GiveCondition(everyone, marked("Prone")))
        do(fight.StartCountdown(MARK, 9))
        pilot, ship = (self._find(lambda who, word=word: word in who.name) for word in ("Tarruk", "Second"))
        do(crews.Board((pilot,), ship, Role.PILOT))

    def played_on(self, actions):
        """A copy of the fight, after a little of everything."""
        copy = encounters.duplicate(self.encounter)
        for _, command, _ in playthrough(history.current(copy), 1, actions):
            try:
                fights.perform(copy, command)
            except Refusal:
                continue
        return copy


def dialogs(encounter, each_kind=True):
    """The route and the combatant of each dialog on offer: for one of each kind of combatant, or just one."""
    table = Table.of(history.current(encounter))
    kinds = {(type(who.sheet), who.member is None): who for who in table.combatants.values()}.values()
    yield from (("combatant/", who.id) for who in kinds)
    yield from (("gear/", who.id) for who in kinds if not who.is_structure)
    yield "find/", ""
    yield "share/", ""
    for name, action in actions.every_action().items():
        fitting = [who.id for who in kinds if action.applies(table, who)] if action.needs_who else [""]
        if not action.at_once:
            yield from ((f"do/{name}/", who) for who in fitting[: None if each_kind else 1])
