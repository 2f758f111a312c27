"""The form that compares weapons against one target."""

from catalog import lookup, stock
from catalog.kinds import Spec, kind_of
from catalog.stats.characters import ORDINARY
from catalog.stats.enums import Cover, RuleSetName
from catalog.stats.gear import WeaponSpec
from catalog.stats.ranges import Band
from catalog.stats.value import Choice
from combat.forms.tools.base import ToolForm
from combat.forms.tools.fields import EntryField, LongSelect, WeaponField, choice, die_code, offer_weapons
from combat.rules.standalone_odds import Duel

TARGET_KINDS = ("character", "structure", "craft")
WEAPON_FIELDS = tuple(f"weapon{place}" for place in range(1, 7))
MOST_SHOTS = 16  # of all the weapons together


class Measure(Choice):
    DROP = "drop"
    HIT = "hit"

    @property
    def label(self) -> str:
        return f"Chance to {self.value}"


def _in_catalog(name: str) -> Spec | None:
    return next(filter(None, (lookup.named(kind, name) for kind in TARGET_KINDS)), None)


def _in_stock(name: str) -> Spec | None:
    try:
        found: Spec = stock.spec(name)
    except KeyError:
        return None
    return found if kind_of(found) in TARGET_KINDS else None


class WeaponsForm(ToolForm):
    example = {
        "skill": "5D",
        "target": "Rebel pilot",
        "weapon1": "Blaster Pistol",
        "weapon2": "Bowcaster",
        "weapon3": "Blaster Carbine",
        "weapon4": "Blaster Rifle",
    }
    legends = {"target": "The shot", "weapon1": "Weapons"}
    wide = ("target", "chart", *WEAPON_FIELDS)

    target = EntryField("Target", "Stormtrooper", required=True)
    cover = choice("Its cover", Cover)
    rule_set = choice("Rules", RuleSetName)
    skill = die_code("Shooter's skill", required="5D")
    strength = die_code("Strength, if not 2D")
    chart = choice("Chart", Measure)

    def fit_fields(self) -> None:
        """A GM's own characters and craft may be secrets, so a visitor gets the stock files' targets."""
        target = self.fields["target"]
        assert isinstance(target, EntryField)
        target.find = _in_catalog if self.signed_in else _in_stock
        target.widget = LongSelect(
            (name for kind in TARGET_KINDS for name in self._names(kind)), "Choose one"
        )
        for place, name in enumerate(WEAPON_FIELDS, 1):
            self.fields[name] = WeaponField(f"Weapon {place}")
        offer_weapons((self.fields[name] for name in WEAPON_FIELDS), "None")

    def _names(self, kind: str) -> list[str]:
        return [name for _, name in lookup.entries(kind)] if self.signed_in else sorted(stock.names(kind))

    def check_together(self) -> None:
        if not self.weapons():
            self.add_error(WEAPON_FIELDS[0], "Choose at least one weapon, like Blaster Rifle.")
        if (shots := sum(weapon.rate_of_fire for weapon in self.weapons())) > MOST_SHOTS:
            fastest = max(WEAPON_FIELDS, key=lambda name: getattr(self.cleaned_data[name], "rate_of_fire", 0))
            self.add_error(fastest, f"These weapons fire {shots} shots in all. The most is {MOST_SHOTS}.")

    def weapons(self) -> list[WeaponSpec]:
        chosen = filter(None, (self.cleaned_data[name] for name in WEAPON_FIELDS))
        return list({weapon.name: weapon for weapon in chosen}.values())

    def duel(self, weapon: WeaponSpec, band: Band) -> Duel:
        given = self.given("rule_set", "chart", *WEAPON_FIELDS)
        given.setdefault("strength", ORDINARY)
        return Duel(**given, weapon=weapon, band=band)
