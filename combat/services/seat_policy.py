"""Who may do what from a seat, and what of it waits for the GM."""

from collections.abc import Iterator

from django.db import transaction
from msgspec.structs import replace

from catalog.stats.numbers import show_number
from catalog.stats.powers import PowerEffect
from combat.encounter.command import Command
from combat.encounter.commands.attacks import Fire, Reload
from combat.encounter.commands.awards import CountItem, Raise
from combat.encounter.commands.checks import SkillCheck
from combat.encounter.commands.conditions import EndCondition
from combat.encounter.commands.damage_and_healing import Medpac
from combat.encounter.commands.dodges import Defend, dodge_rules
from combat.encounter.commands.end_turn import EndTurn
from combat.encounter.commands.moves import MakeMove
from combat.encounter.commands.order import RollInitiative, SetInitiative
from combat.encounter.commands.powers import UsePower
from combat.encounter.commands.shields import MoveShields
from combat.encounter.commands.stations import DoJob, MakeJump
from combat.encounter.commands.track import PlanChase
from combat.encounter.state import Fight
from combat.encounter.table import Table
from combat.encounter.visibility.public import players_view
from combat.encounter.visibility.seat import character_of, is_own_turn, known_table
from combat.models import Campaign, Encounter, Seat
from combat.models.seats import PlayerAttacks
from combat.rules import situation, skills
from combat.rules.combatant import Combatant
from combat.rules.distributions import of_pool
from combat.rules.force import attempt
from combat.rules.pools import Pool
from combat.rules.refusal import Refusal, required
from combat.rules.weapons import BOLT
from combat.services import fights, history, locks, party, pending
from combat.services.damage import Damaged
from combat.services.outcomes import Outcome

BEYOND_BELIEF = 0.001  # a chance


class AlreadyAnswered(Refusal):
    pass


def character_in(fight: Fight | None, seat: Seat) -> Combatant:
    own = character_of(fight, seat.member_id) if fight and not fight.finished else None
    return required(own, f"{seat.member.name} is not in a fight just now.")


def acts_in(fight: Fight, seat: Seat) -> bool:
    return not fight.finished and character_of(fight, seat.member_id) is not None


def place_of(campaign: Campaign, seat: Seat) -> tuple[Encounter, Fight]:
    """Where the seat acts: the fight on show while its character is in it, and otherwise the party."""
    encounter = campaign.showing
    fight = history.current(encounter) if encounter else None
    if not (encounter and fight and acts_in(fight, seat)):
        encounter = party.home(campaign)
        fight = history.current(encounter)
    encounter.campaign = campaign
    return encounter, fight


def check_attacks_allowed(campaign: Campaign) -> None:
    if campaign.player_attacks == PlayerAttacks.OFF:
        raise Refusal("Your GM makes the attacks and moves at this table.")


def _is_own(command: Command, own: Combatant) -> bool:
    """One of the few commands that a seat may give, for its own character."""
    if isinstance(command, Fire):
        return command.attack.attacker == own.id and not command.reveal
    if isinstance(command, Medpac):
        return command.medic == own.id
    if isinstance(command, UsePower):
        return command.use.who == own.id
    if isinstance(command, EndCondition):
        kept_up = (held.spec.name for held in own.conditions if held.upkeep)
        return command.who == own.id and command.name in kept_up
    if isinstance(command, MoveShields):
        return own.berth is not None and command.who == own.berth.craft
    if isinstance(command, CountItem):
        return command.who == own.id and command.by < 0
    if isinstance(command, Reload | SetInitiative | EndTurn | PlanChase | DoJob | MakeJump | Raise):
        return command.who == own.id
    return isinstance(command, Defend | SkillCheck | RollInitiative | MakeMove) and command.who == (own.id,)


def objections(table: Table, own: Combatant, command: Command) -> list[str]:
    """What is the GM's to allow. Whatever the app only warns a GM about is never a player's to decide."""
    found = list(command.warnings(table))
    if isinstance(command, Fire):
        known = situation.gap_between(table, own, table.get(command.attack.target))
        if command.attack.band and known and known.distance is not None:
            found.append(f"It replaces the distance of {show_number(known.distance)} that you gave.")
        elif command.attack.band and known and known.beyond:
            found.append("The chase has left them out of range.")
    elif not table.is_standing(own) and not isinstance(command, EndTurn | UsePower | Raise):
        found.append(f"{own.name} is out of the fight.")
    elif isinstance(command, Reload | Medpac | MoveShields) and not table.is_able(own):
        found.append(f"{own.name} cannot act.")
    if isinstance(command, SetInitiative):
        found += _initiative_objections(table, own, command.count or 0)
    return found


def _initiative_objections(table: Table, own: Combatant, count: int) -> Iterator[str]:
    """Players call out their rolls while the first round begins."""
    if table.fight.round > 1:
        yield "It changes the order in the middle of the fight."
    perception = skills.skill(own, "perception", table.rules)
    if of_pool(Pool(perception), table.rules.general.wild_one).at_least(count) < BEYOND_BELIEF:
        yield f"Perception {perception} hardly ever rolls {count}."


def is_free_dodge(table: Table, own: Combatant, dodge: Defend) -> bool:
    """One always waits. It may replace a roll that the app made against someone hidden, and waiting only then
    would give that away."""
    rules = dodge_rules(table)
    return not (dodge.full or rules.cost(table, rules.dodger(table, own)))


def _is_the_gms_to_grant(fight: Fight, command: Command) -> bool:
    """Between fights, nothing else would limit the tries at healing or at a repair."""
    heals = isinstance(command, UsePower) and command.use.power.effect is PowerEffect.HEAL
    return heals or isinstance(command, Raise) or (isinstance(command, DoJob) and not fight.round)


def _takes_a_turn(fight: Fight, command: Command) -> bool:
    if isinstance(command, UsePower) and attempt.is_reaction(command.use.power):
        return False
    if isinstance(command, UsePower) and attempt.is_attack(command.use):
        return True
    in_a_round = isinstance(command, Medpac | UsePower | DoJob | MoveShields) and bool(fight.round)
    return in_a_round or isinstance(command, Fire | MakeMove | MakeJump)


def _sends_a_bolt(command: Command) -> bool:
    return isinstance(command, Fire) and command.attack.weapon == BOLT


def is_out_of_turn(fight: Fight, own: Combatant, command: Command) -> bool:
    is_timed = _takes_a_turn(fight, command) and not (_sends_a_bolt(command) or isinstance(command, Medpac))
    return is_timed and own.id not in fight.acting


def applies_at_once(campaign: Campaign, fight: Fight, own: Combatant, command: Command) -> bool:
    """Judged on what the player knows, so that having to wait gives nothing away."""
    table = known_table(fight, own)
    if objections(table, own, command) or _is_the_gms_to_grant(fight, command):
        return False
    if _takes_a_turn(fight, command):
        in_turn = _sends_a_bolt(command) or is_own_turn(fight, players_view(fight), own)
        return in_turn and campaign.player_attacks == PlayerAttacks.AT_ONCE
    return not (isinstance(command, Defend) and is_free_dodge(table, own, command))


def _check_may_end(encounter: Encounter, seat: Seat, fight: Fight, command: EndTurn) -> None:
    """A stale tap is the player's to be told of, and is no request for the GM."""
    command.check(Table.of(fight))
    if pending.for_seat(encounter, seat):
        raise Refusal("Something of yours is still waiting. End your turn after that.")


@transaction.atomic
def submit(
    encounter: Encounter, seat: Seat, command: Command, key: str | None, table_dice: fights.TableDice
) -> Outcome:
    """Does a player's command, or leaves it for the GM. While the GM is stepping back through the fight
    everything waits, since a new step would take their Redo away."""
    campaign = encounter.campaign
    locks.hold_campaign(campaign.pk)
    fight = history.current(encounter)
    own = character_in(fight, seat)
    if not _is_own(command, own):
        raise Refusal("That is not yours to do. Ask your GM.")
    if isinstance(command, Fire | MakeMove):
        check_attacks_allowed(campaign)
    if isinstance(command, EndTurn):
        _check_may_end(encounter, seat, fight, command)
    if encounter.top == encounter.position and applies_at_once(campaign, fight, own, command):
        # It may still call for a warning that the player could not be given, such as of a hidden wall.
        unseen = replace(command, unwarned=True) if isinstance(command, Fire) else command
        try:
            return pending.submit(encounter, seat, unseen, key, table_dice, approved=True)
        except (pending.UnfinishedRoll, Damaged):
            raise
        except Refusal:
            pass  # It passed on all that the player knows, so the reason is a secret. The GM decides.
    return pending.submit(encounter, seat, command, key, table_dice, approved=False)


@transaction.atomic
def answer_rescue(
    encounter: Encounter, own: Combatant, pending_id: int, text: str, key: str | None
) -> Outcome:
    """A hit on their own character, whoever's action it is part of. The GM may have answered first."""
    locks.hold_campaign(encounter.campaign_id)
    waiting = pending.for_hero(encounter, own.id)
    if waiting is None or waiting.pk != pending_id:
        raise AlreadyAnswered("That hit has been answered already.")
    return pending.answer(encounter, pending_id, text, key)
