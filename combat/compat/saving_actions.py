"""`command()` as the release had it on the two actions that write more than the fight."""

from catalog import store
from combat.encounter.command import Command
from combat.forms.actions.save_from_fight import KeepInParty, SaveToCatalog
from combat.services import catalog_saves, party


def keep_command(action: KeepInParty) -> Command:
    name = action.cleaned_data["called"]
    party.check_name(action.encounter, name)
    return party.keeping(action.encounter.campaign, action.one, name)


def save_command(action: SaveToCatalog) -> Command:
    spec = action.spec()
    catalog_saves.check(action.gm, spec, action.cleaned_data["overwrite"])
    store.save_all([spec], action.gm, reason="Kept from a fight")
    return catalog_saves.remark(spec)
