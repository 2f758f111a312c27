"""Adding combatants from pasted stat blocks."""

from functools import cached_property

from catalog import lookup
from catalog.transfer.paste import Paste
from combat.encounter.commands.roster import Recruit
from combat.forms.actions.add import MOST_AT_ONCE, Adding
from combat.rules.combatant import Sheet
from combat.rules.refusal import Refusal


class AddPasted(Adding):
    name = "paste"
    title = "Paste a stat block"
    place = 3
    template = "combat/dialogs/add_paste.html"

    @cached_property
    def paste(self) -> Paste:
        return Paste(self.params, kinds=("character", "craft"), rules=self.table.fight.rules_source)

    def recruits(self) -> list[Recruit]:
        if not self.paste.is_valid():
            raise Refusal(" ".join(self.paste.errors))
        recruits = [
            Recruit(lookup.for_fight(spec), count)
            for count, spec in self.paste.counted()
            if isinstance(spec, Sheet)
        ]
        if any(recruit.count > MOST_AT_ONCE for recruit in recruits):
            raise Refusal(f"Add at most {MOST_AT_ONCE} of a kind at a time.")
        return recruits
