"""A state from a file must be one that play could have led to, and its keys must be this installation's."""

import re
from collections.abc import Container, Hashable, Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from catalog.kinds import LONGEST_NAME
from catalog.stats.enums import Arc
from catalog.stats.house_rules.classic import Damage
from catalog.stats.value import quoted
from catalog.stats.wings import MOST_SHIPS, WingSpec
from combat.encounter.commands.extra_turns import MOST_FURTHER_TURNS
from combat.encounter.party.links import MemberCopy, PartyLinks
from combat.encounter.party.membership import can_be_member
from combat.encounter.state import MOST_COMBATANTS, MOST_HAZARDS, Fight, Wave
from combat.rules.combatant import Combatant, Role
from combat.rules.harm import CraftDamage, Harm, Losses, StructPoints
from combat.rules.map.values import MOST_PLACES, Map
from combat.rules.rule_sets import RULE_SETS, rule_set
from combat.rules.wings.wing import Wing
from combat.services.archive import bounds
from combat.services.archive.bounds import require
from combat.services.archive.format import BadFileError
from combat.services.archive.validate_specs import Figures

_ID = re.compile(r"[0-9A-Za-z]{1,32}")


def _check_harm(harm: Harm) -> None:
    if isinstance(harm, StructPoints):
        require(not harm.facings or harm.facings.keys() == set(Arc), "shields need all four facings")
    elif isinstance(harm, CraftDamage):
        require(harm.level is not Damage.SHIELDS_BLOWN, f"“{harm.level}” is not a level of damage")


def _check_work(who: Combatant) -> None:
    if who.plot:
        require(who.plot.points <= bounds.MOST_DICE_IN_TURN, "its jump takes too many Character Points")
        require(who.can_be_boarded, "only a single craft plots a jump")
    holds_an_arm = who.activity.bolts or any(held.lifted for held in who.conditions)
    require(who.is_character or not holds_an_arm, "only a character lifts an object or holds a bolt")


class States:
    def __init__(
        self, keys: Mapping[Hashable, Any], members: Mapping[int, int], pictures: Container[str] = ()
    ) -> None:
        """`members` gives each member's key here, by their key in the file."""
        self._figures, self._members = Figures(keys, pictures), members
        self._pictures = pictures
        self._kinds: dict[int, type] = {}
        self._last = self._last_checked = Fight(name="")
        self._last_any_harm = True

    def fight(self, fight: Fight, any_harm: bool = False) -> Fight:
        """With `any_harm`, each combatant's may be of either rule set. What is the same as in the last fight
        given is not checked again."""
        last, checked = self._last, self._last_checked
        bounds.check_changes(last, fight)
        require(len(fight.name) <= LONGEST_NAME, f"its name is over {LONGEST_NAME} characters")
        require(
            len(fight.combatants) + len(fight.waiting) <= MOST_COMBATANTS,
            f"it has over {MOST_COMBATANTS} combatants",
        )
        same_rules = fight.rules is last.rules and fight.rule_set is last.rule_set and not self._last_any_harm
        passed = dict(zip(map(id, last.combatants), checked.combatants, strict=True)) if same_rules else {}
        checked = replace(
            fight,
            rules_source=checked.rules_source if same_rules else self._figures.rules_source(fight.rules),
            presets=checked.presets
            if fight.presets == last.presets
            else tuple(map(self._figures.spec, fight.presets)),
            combatants=tuple(
                passed.get(id(who)) or self._combatant(fight, who, any_harm) for who in fight.combatants
            ),
            waves=checked.waves if same_rules and fight.waves is last.waves else self._waves(fight),
            party=checked.party if same_rules and fight.party is last.party else self._party(fight),
            map=self._map(fight.map),
        )
        _check_references(checked)
        _check_waves(checked)
        _check_hazards(fight)
        _check_positions(fight)
        self._last, self._last_checked, self._last_any_harm = fight, checked, any_harm
        return checked

    def _waves(self, fight: Fight) -> tuple[Wave, ...]:
        return tuple(
            replace(wave, combatants=tuple(self._combatant(fight, who) for who in wave.combatants))
            for wave in fight.waves
        )

    def _map(self, given: Map | None) -> Map | None:
        if given is None:
            return None
        require(len(given.places) <= MOST_PLACES, f"its map has over {MOST_PLACES} places")
        ids = [place.id for place in given.places]
        require(_are_distinct(ids) and all(map(_ID.fullmatch, ids)), "its places' ids are not their own")
        is_lost = given.backdrop and given.backdrop.picture not in self._pictures
        return replace(given, backdrop=None) if is_lost else given

    def _party(self, fight: Fight) -> PartyLinks:
        loans = {self._member(key): self._loan(fight, key, loan) for key, loan in fight.party.loans.items()}
        shelved = {self._member(key): harms for key, harms in fight.party.shelved.items()}
        for harm in (harm for harms in shelved.values() for harm in harms):
            _check_harm(harm)
        return replace(fight.party, loans=loans, shelved=shelved)

    def _member(self, key: int) -> int:
        require(key in self._members, f"the party has never had a member {key}")
        return self._members[key]

    def _loan(self, fight: Fight, key: int, loan: MemberCopy) -> MemberCopy:
        require(
            {key} == {who.member for who in (loan.read, loan.away) if who}, f"member {key} is someone else"
        )
        away = loan.away and self._combatant(fight, loan.away)
        return replace(loan, read=self._combatant(fight, loan.read), away=away)

    def _combatant(self, fight: Fight, who: Combatant, any_harm: bool = False) -> Combatant:
        names = RULE_SETS if any_harm else (fight.rule_set,)
        fitting = (type(rule_set(name, fight.rules).unharmed(who.sheet)) for name in names)
        try:
            require(type(who.harm) in fitting, "the harm does not fit its sheet or the rules")
            who = self._checked(who)
        except BadFileError as fault:
            raise BadFileError(f"for {quoted(who.name)}, {fault}") from None
        # A wing's combined figures are worked out again, not believed.
        return Wing(who, fight.rules).refitted().who if who.is_wing else who

    def _checked(self, who: Combatant) -> Combatant:
        bounds.check(who, "combatant")
        _check_harm(who.harm)
        _check_work(who)
        require(_ID.fullmatch(who.id), "its id is not letters and digits")
        require(
            all(held.beam is None or held.beam.in_pips >= 0 for held in who.conditions), "“beam” is below 0D"
        )
        is_possible = len(who.further_turns) <= MOST_FURTHER_TURNS and _are_distinct(who.further_turns)
        require(is_possible, "it has too many further turns, or two on one count")
        spec = self._figures.spec
        conditions = tuple(
            replace(
                held,
                spec=spec(held.spec),
                waiting=held.waiting and spec(held.waiting),
                lifted=held.lifted and spec(held.lifted),
            )
            for held in who.conditions
        )
        for bolt in who.activity.bolts:
            spec(bolt.weapon)
        if isinstance(who.sheet, WingSpec):
            require(who.member is None, "a wing cannot be in the party")
            return replace(who, sheet=self._wing(who.sheet, who.harm), origin=None, conditions=conditions)
        require(
            who.origin is None or type(who.origin) is type(who.sheet), "its first sheet is of another kind"
        )
        sheet, origin = spec(who.sheet), who.origin and spec(who.origin)
        if origin:
            sheet = replace(sheet, source=who.sheet.source and origin.source)
        if who.member is not None:
            kind = self._kinds.setdefault(who.member, type(sheet))
            require(can_be_member(who) and kind is type(sheet), "that member is of another kind")
            require(len(sheet.name) <= LONGEST_NAME, f"a member's name is over {LONGEST_NAME} characters")
        member = None if who.member is None else self._member(who.member)
        return replace(who, sheet=sheet, origin=origin, conditions=conditions, member=member)

    def _wing(self, sheet: WingSpec, harm: Harm) -> WingSpec:
        assert isinstance(harm, Losses)
        ships = [flight.ships for flight in sheet.flights]
        require(
            ships and min(ships) >= 1 and sum(ships) <= MOST_SHIPS, f"a wing has 1 to {MOST_SHIPS:,} ships"
        )
        is_possible = len(harm.lost) <= len(ships) and all(map(int.__le__, harm.lost, ships))
        require(is_possible, "the wing has lost more ships than it had")
        bounds.check(sheet.name, "name")
        bounds.check(sheet.leader, "leader", range(bounds.MOST_SHEET_PIPS + 1))
        flights = tuple(replace(each, craft=self._figures.spec(each.craft)) for each in sheet.flights)
        return replace(sheet, flights=flights)


def _are_distinct(values: Iterable[object]) -> bool:
    listed = [value for value in values if value is not None]
    return len(set(listed)) == len(listed)


def _check_references(fight: Fight) -> None:
    present = {who.id: who for who in fight.combatants}
    require(len(present) == len(fight.combatants), "two combatants have one id")
    require(_are_distinct(who.member for who in fight.combatants), "a member is in it twice")
    piloted = (who.berth.craft for who in fight.combatants if who.berth and who.berth.role is Role.PILOT)
    require(_are_distinct(piloted), "a craft has two pilots")
    require(fight.round or not fight.acting, "it is someone's turn before the start")
    for who in fight.combatants:
        if who.berth:
            craft = present.get(who.berth.craft)
            require(
                who.is_character and craft and craft.can_be_boarded, f"{quoted(who.name)} is aboard no craft"
            )
        for held in who.conditions:
            if held.expiry and held.expiry.anchor is not None and held.expiry.anchor not in present:
                raise BadFileError(f"a condition of {quoted(who.name)} waits on someone who is not there")
        if isinstance(who.sheet, WingSpec) and (leader := present.get(who.sheet.leader.who or "")):
            require(leader.is_character, f"the leader of {quoted(who.name)} is not a character")


def _check_hazards(fight: Fight) -> None:
    require(len(fight.hazards) <= MOST_HAZARDS, f"it has over {MOST_HAZARDS} hazards")
    require(_are_distinct(hazard.id for hazard in fight.hazards), "two hazards have one id")
    for hazard in fight.hazards:
        require(_ID.fullmatch(hazard.id), "a hazard's id is not letters and digits")
        bounds.check(hazard.damage, "damage", range(bounds.MOST_SHEET_PIPS + 1))


def _check_positions(fight: Fight) -> None:
    for who in (*fight.combatants, *fight.waiting):
        is_possible = who.position is None or (fight.map and not who.berth)
        require(is_possible, f"{quoted(who.name)} has a position, and is aboard a craft or on no map")


def _check_waves(fight: Fight) -> None:
    """Each must stand by itself, and together with everyone else."""
    require(_are_distinct(wave.id for wave in fight.waves), "two waves of reinforcements have one id")
    for wave in fight.waves:
        require(wave.combatants and wave.round != 0, "a wave of reinforcements has nobody in it, or no round")
        _check_references(replace(fight, combatants=wave.combatants))
    if fight.waves:
        _check_references(replace(fight, combatants=(*fight.combatants, *fight.waiting)))


def check_party(party: Fight) -> None:
    require(
        not (party.round or party.finished or party.waves or party.party.loans), "it is a fight, not a party"
    )
    require(all(who.member is not None for who in party.combatants), "someone in it is not a member")
