"""Setting wound and damage levels outright, under the classic rules."""

from django import forms

from catalog.fields import WholeNumberField, WordField
from catalog.stats.craft import CraftSpec, GunSpec
from catalog.stats.house_rules.classic import Damage, Fault, Wound
from combat.encounter.command import Command
from combat.encounter.commands import set_wounds
from combat.forms.actions.base import Menu
from combat.forms.actions.overrides import Override
from combat.rules.harm import Breakdown, CraftDamage, Wounds

_COUNTED = {
    Fault.SHIELDS: "Shield dice lost",
    Fault.MANOEUVRABILITY: "Manoeuvre dice lost",
    Fault.MOVES: "Moves lost",
}
_TICKED = (
    Fault.WEAPONS_OFF,
    Fault.CONTROLS_DEAD,
    Fault.POWER_PLANT,
    Fault.DEAD_IN_SPACE,
    Fault.HYPERDRIVE_OFF,
)


def _count(label: str, now: int | None, most: int = 100) -> WholeNumberField:
    return WholeNumberField(0, max(most, now or 0), label=label, initial=now or None, required=False)


def _absent(craft: CraftSpec) -> list[Fault]:
    """The faults of systems that it does not have."""
    in_space = [] if craft.scale.is_starship else [Fault.DEAD_IN_SPACE, Fault.HYPERDRIVE_OFF]
    return in_space if craft.shields else [*in_space, Fault.SHIELDS]


class SetWounds(Override):
    name = "set-wounds"
    title = "Set wounds"
    menus = (Menu.COMBATANT,)
    place = 6

    wound = WordField(Wound)

    applies = set_wounds.SetWounds.applies

    def prepare(self) -> None:
        rules, harm = set_wounds.level_rules(self.table, self.one), self.one.harm
        assert isinstance(harm, Wounds)
        level = rules.wound_of(self.table, self.one)
        self.offer(
            "wound", ((wound.value, wound.label) for wound in rules.wounds_for(self.table, self.one)), level
        )
        self.was = level, len(harm.stuns), harm.unconscious
        self.fields["stuns"] = _count("Stuns", len(harm.stuns))
        self.fields["unconscious"] = _count("Rounds unconscious", harm.unconscious, 100_000)

    def command(self) -> Command:
        given = self.cleaned_data
        wound, *counts = given["wound"], given["stuns"] or 0, given["unconscious"] or 0
        if wound is Wound.UNHURT and self.was[0] is not wound and tuple(counts) == self.was[1:]:
            counts = []  # Choosing Unhurt, and nothing else, means all of it.
        return set_wounds.SetWounds(self.one.id, wound, *counts)


class SetDamage(Override):
    name = "set-damage"
    title = "Set damage"
    menus = (Menu.COMBATANT,)
    place = 6

    level = WordField(Damage)

    applies = set_wounds.SetDamage.applies

    def prepare(self) -> None:
        harm, sheet = self.one.harm, self.one.sheet
        assert isinstance(harm, CraftDamage)
        self.harm, self.guns = harm, {}
        levels = set_wounds.level_rules(self.table, self.one).damage_levels()
        self.offer("level", ((level.value, level.label) for level in levels), harm.level)
        if not isinstance(sheet, CraftSpec):
            return
        self.fields["ions"] = _count("Times ionised", len(harm.ions))
        self.fields["rounds_left"] = _count("Explodes in rounds", harm.rounds_left)
        absent = {fault for fault in _absent(sheet) if not harm.has(fault)}
        for fault in (fault for fault in _COUNTED if fault not in absent):
            self.fields[fault.value] = _count(_COUNTED[fault], harm.lost(fault))
        self.guns = {f"gun{at}": gun for at, gun in enumerate(sheet.guns)}
        for field, gun in self.guns.items():
            out = sum(broken.amount for broken in self._broken(gun))
            self.fields[field] = _count(f"{gun.name} out, of {gun.count}", out, gun.count)
        for fault in (fault for fault in _TICKED if fault not in absent):
            self.fields[fault.value] = forms.BooleanField(
                label=fault.label, initial=harm.has(fault), required=False
            )

    def _broken(self, gun: GunSpec) -> list[Breakdown]:
        return [broken for broken in self.harm.breakdowns if broken.gun == gun.name]

    def _guns_out(self, gun: GunSpec, out: int) -> list[Breakdown]:
        """A count that was left alone keeps the word for how they broke."""
        if out == sum(broken.amount for broken in self._broken(gun)):
            return self._broken(gun)
        return [Breakdown(Fault.WEAPON_DISABLED, gun.count if gun.linked else out, gun.name)] if out else []

    def command(self) -> Command:
        given = self.cleaned_data
        broken = [Breakdown(fault, given[fault]) for fault in _COUNTED if given.get(fault)]
        broken += [Breakdown(fault) for fault in _TICKED if given.get(fault)]
        broken += [
            each for field, gun in self.guns.items() for each in self._guns_out(gun, given[field] or 0)
        ]
        return set_wounds.SetDamage(
            self.one.id, given["level"], tuple(broken), given.get("ions") or 0, given.get("rounds_left")
        )
