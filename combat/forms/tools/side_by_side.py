"""The form for one shot in every game."""

from catalog import stock
from catalog.stats.characters import ORDINARY, CharacterSpec
from catalog.stats.die_codes import DieCode
from catalog.stats.gear import WeaponKind, WeaponSpec
from catalog.stats.ranges import Band
from catalog.stats.value import Value
from combat.forms.tools.base import ToolForm
from combat.forms.tools.fields import (
    Flag,
    Mode,
    Notation,
    WeaponField,
    choice,
    die_code,
    number,
    offer_weapons,
    small_roll,
    whole,
)
from combat.forms.tools.shadowrun import MOST_DICE
from combat.rules.other_games.shadowrun import Damage
from combat.rules.other_games.side_by_side import Setting
from combat.rules.standalone_odds import Duel

TRAINED = DieCode.of(4)
RIFLES = {Mode.SEMI: "Blaster Rifle", Mode.AUTO: "Light Repeating Blaster"}


class SideBySideForm(ToolForm):
    example = {"distance": "50", "aimed": "1"}
    legends = {
        "distance": "The shot",
        "skill": "The shooter's skill in each game",
        "band": "From your own books",
    }
    folded = ("skill", "band")
    wide = ("weapon", "band", "injury", "far_damage")

    distance = number("Metres", 0, 10_000, required=50)
    mode = choice("Fire", Mode)
    aimed = Flag("Aimed")
    weapon = WeaponField("Star Wars weapon")

    skill = die_code("Star Wars")
    shadowrun_dice = whole("Shadowrun dice", 1, MOST_DICE)
    traveller_skill = whole("Traveller", -5, 20)
    offense = whole("Top Secret", 0, 300)
    twilight_skill = whole("Twilight: 2000", 0, 200)
    gurps_skill = whole("GURPS", 0, 40)

    band = choice("Range in Traveller and Top Secret", Band, blank="As for a blaster rifle")
    injury = whole("Top Secret: points a hit", 1, 300)
    far_damage = small_roll("Twilight: damage past close range")
    shadowrun_damage = Notation("Shadowrun damage", Damage.parse)
    shadowrun_tn = whole("Shadowrun TN", 2, 30)

    def fit_fields(self) -> None:
        offer_weapons([self.fields["weapon"]], "Stock rifle or repeater")
        self.fields["skill"].widget.attrs["placeholder"] = str(TRAINED)

    def blanks(self) -> tuple[Value, ...]:
        return (Setting(distance=0),)

    def check_together(self) -> None:
        if (weapon := self.cleaned_data["weapon"]) and weapon.kind is not WeaponKind.RANGED:
            self.add_error("weapon", f"{weapon.name} is not a gun. Choose one like Blaster Rifle.")

    def setting(self) -> Setting:
        return Setting(
            **self.given("mode", "weapon", "skill"), automatic=self.cleaned_data["mode"] is Mode.AUTO
        )

    def duel(self) -> Duel:
        given, setting = self.given(), self.setting()
        weapon: WeaponSpec = given.get("weapon") or stock.spec(RIFLES[given.get("mode", Mode.SEMI)])
        return Duel(
            weapon=weapon,
            skill=given.get("skill", TRAINED),
            strength=ORDINARY,
            target=CharacterSpec(name="The target"),
            distance=setting.distance,
            shots=min(weapon.rate_of_fire, weapon.ammo or weapon.rate_of_fire) if setting.automatic else 1,
            conditions=(stock.spec("Aiming"),) if setting.aimed else (),
        )
