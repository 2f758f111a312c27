"""A campaign's party: reading it, and bringing people into it."""

from collections.abc import Collection, Iterable

from django.db import transaction
from msgspec.structs import replace

from catalog.kinds import LONGEST_NAME
from combat.encounter.commands.between_fights import Enrol
from combat.encounter.commands.party import Keep, KeepAll
from combat.encounter.party import membership
from combat.encounter.party.links import PartyLinks
from combat.encounter.state import Fight
from combat.encounter.table import Table
from combat.models import Campaign, Encounter, PartyMember
from combat.rules.combatant import Combatant, Sheet, Side
from combat.rules.refusal import Refusal
from combat.services import encounters, fights, history, locks, party_sync
from combat.services.outcomes import Outcome, Repeat

NAME = "The party"


def home(campaign: Campaign) -> Encounter:
    """The encounter that holds the party between fights. Commands, undo and the log work on it as on any."""
    if campaign.party is None:
        with transaction.atomic():
            locks.hold_campaign(campaign.pk)
            campaign.refresh_from_db()
            if campaign.party is None:
                campaign.party = encounters.create(campaign, encounters.new_fight(NAME))
                campaign.save(update_fields=["party"])
    return campaign.party


def current(campaign: Campaign) -> Fight:
    return history.current(home(campaign))


def expected(fight: Fight, characters: bool, craft: bool) -> Fight:
    """A new fight that takes in the party, and any who join it before the start."""
    return replace(fight, party=PartyLinks(all_characters=characters, all_craft=craft))


def enrolment(state: Fight, sheets: Iterable[Sheet]) -> Enrol:
    unharmed = Table.of(state).rule_set.unharmed
    return Enrol(tuple(Combatant(id="", sheet=sheet, harm=unharmed(sheet)) for sheet in sheets))


def add(campaign: Campaign, *sheets: Sheet) -> None:
    fights.perform(home(campaign), enrolment(current(campaign), sheets))


def former(campaign: Campaign) -> list[PartyMember]:
    """Those who have left. Someone whose joining was undone was never a member."""
    return list(campaign.members.filter(present=False, joined__isnull=False).exclude(state=b""))


def keep(encounter: Encounter, who: Combatant, name: str, key: str | None = None) -> Outcome:
    """Makes someone in this fight a member."""
    with fights.writing(encounter, key) as is_new:
        if not is_new:
            return Repeat()
        check_name(encounter, name)
        return fights.attempt(encounter, keeping(encounter.campaign, who, name), fights.TableDice())


def keep_newcomers(encounter: Encounter, only: Collection[str] = (), key: str | None = None) -> Outcome:
    """Makes members of the fight's `newcomers`, or of `only` those with these ids."""
    with fights.writing(encounter, key) as is_new:
        if not is_new:
            return Repeat()
        chosen = [
            who for who in newcomers(encounter, history.current(encounter)) if not only or who.id in only
        ]
        if not chosen:
            raise Refusal("The party already has them.")
        kept = tuple(keeping(encounter.campaign, who, who.real_name[:LONGEST_NAME]) for who in chosen)
        return fights.attempt(encounter, KeepAll(kept), fights.TableDice())


def newcomers(encounter: Encounter, fight: Fight) -> list[Combatant]:
    """Those on the party's side whom the campaign's party lacks, also by name."""
    own = [who for who in fight.combatants if who.side is Side.PARTY and who.member is None]
    taken = {who.name for who in party_sync.current_party(encounter, fight)} if own else set()
    return [who for who in own if membership.can_be_member(who) and who.real_name not in taken]


def check_name(encounter: Encounter, name: str) -> None:
    if any(who.name == name for who in party_sync.current_party(encounter, history.current(encounter))):
        raise Refusal(f"The party already has {name}. Give this one another name.", "called")


def keeping(campaign: Campaign, who: Combatant, name: str) -> Keep:
    """Reserves the new member's row, so call it in the transaction that performs the command."""
    home(campaign)
    return Keep(who.id, party_sync.reserve(campaign), name)
