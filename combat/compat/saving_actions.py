"""`command()` as the release had it on the two actions that write more than the fight."""

from catalog import store
from combat.encounter.command import Command
from combat.forms.actions.save_from_fight import KeepInParty, SaveToCatalog
from combat.services import catalog_saves, party


def keep_command(self: KeepInParty) -> Command:
    name = self.cleaned_data["called"]
    party.check_name(self.encounter, name)
    return party.keeping(self.encounter.campaign, self.one, name)


def save_command(self: SaveToCatalog) -> Command:
    spec = self.spec()
    catalog_saves.check(self.gm, spec, self.cleaned_data["overwrite"])
    store.save_all([spec], self.gm, reason="Kept from a fight")
    return catalog_saves.remark(spec)
