"""Those whom players know by another name."""

from msgspec.structs import replace

from combat.encounter.state import Fight
from combat.rules.combatant import Combatant


def masked(fight: Fight) -> Fight:
    """With each alias as its bearer's only name, so that nothing made from it can give the real one away."""
    if not any(who.alias for who in fight.combatants):
        return fight
    return replace(fight, combatants=tuple(_masked(who) if who.alias else who for who in fight.combatants))


def _masked(who: Combatant) -> Combatant:
    return replace(
        who, sheet=replace(who.sheet, name=who.alias, source="", portrait=""), origin=None, alias=""
    )


def exposed(now: Fight, then: Fight) -> list[Combatant]:
    """Those whom players would see, or see by their real names, if the fight went from `now` to `then`."""
    hidden = {who.id for who in now.combatants if who.hidden}
    aliased = {who.id for who in now.combatants if who.alias}
    in_view = (who for who in then.combatants if not who.hidden)
    return [who for who in in_view if who.id in hidden or (who.id in aliased and not who.alias)]
