"""The same shot in both of our rule sets and in every other game."""

from catalog import stock
from catalog.stats.characters import ORDINARY, CharacterSpec
from catalog.stats.die_codes import DieCode
from catalog.stats.enums import RuleSetName
from catalog.stats.gear import WeaponKind, WeaponSpec
from catalog.stats.numbers import show_number
from catalog.stats.ranges import Band
from catalog.stats.value import Value
from combat.calculators.calculator import Answer, AnswerTable, Calculator, CalculatorForm
from combat.calculators.entries import (
    WeaponField,
    offer_weapons,
)
from combat.calculators.fields import Mode, Notation, TickField, choice, die_code, number, small_roll, whole
from combat.calculators.other_games.shadowrun import DamageCode
from combat.calculators.other_games.side_by_side import NOT_KNOWN, GameOdds, SameShot, rows
from combat.calculators.shadowrun import MOST_DICE
from combat.charts import grouped_bars
from combat.rules import standalone_odds
from combat.rules.distributions import percent
from combat.rules.log_lines import plural
from combat.rules.refusal import Refusal
from combat.rules.rule_sets import RULE_SETS
from combat.rules.standalone_odds import Duel

TRAINED = DieCode.of(4)
RIFLES = {Mode.SEMI: "Blaster Rifle", Mode.AUTO: "Light Repeating Blaster"}
MEASURES = ("To hit", "To put down")


class SideBySideForm(CalculatorForm):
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
    aimed = TickField("Aimed")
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
    shadowrun_damage = Notation("Shadowrun damage", DamageCode.parse)
    shadowrun_tn = whole("Shadowrun TN", 2, 30)

    def fit_fields(self) -> None:
        offer_weapons([self.fields["weapon"]], "Stock rifle or repeater")
        self.fields["skill"].widget.attrs["placeholder"] = str(TRAINED)

    def blanks(self) -> tuple[Value, ...]:
        return (SameShot(distance=0),)

    def check_together(self) -> None:
        if (weapon := self.cleaned_data["weapon"]) and weapon.kind is not WeaponKind.RANGED:
            self.add_error("weapon", f"{weapon.name} is not a gun. Choose a gun, or the stock rifle.")

    def setting(self) -> SameShot:
        return SameShot(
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


def _ours(form: SideBySideForm, name: RuleSetName) -> GameOdds:
    game, shot = f"Star Wars: {name.label.lower().replace('d6', 'D6')}", form.duel()
    try:
        preview = standalone_odds.preview(shot, name, form.rules)
    except Refusal as refusal:
        if refusal.field == "distance" and shot.weapon.ranges:
            reach = f"{shot.weapon.name} reaches {show_number(shot.weapon.ranges.long)} m."
            return GameOdds(game, "Out of range", "Out of range", (reach,))
        return GameOdds(game, "No shot", "No shot", (refusal.reason,))
    remarks = [f"{shot.weapon.name}, {plural(shot.shots or 1, 'shot')}."]
    remarks += [] if shot.weapon.ranges else [f"It lists no ranges, so {shot.band} is assumed."]
    return GameOdds(
        game, preview.to_hit, NOT_KNOWN if preview.to_drop is None else preview.to_drop, tuple(remarks)
    )


def _text(chance: float | str) -> str:
    return chance if isinstance(chance, str) else percent(chance)


def _number(chance: float | str) -> float | None:
    return None if isinstance(chance, str) else chance


def answer(form: SideBySideForm) -> Answer:
    games = [*(_ours(form, name) for name in RULE_SETS), *rows(form.setting())]
    data = [
        {"game": row.game, "hit": _number(row.hit), "down": _number(row.down), "remarks": row.remarks}
        for row in games
    ]
    table = [(row.game, _text(row.hit), _text(row.down), " ".join(row.remarks)) for row in games]
    return Answer(
        {"games": data},
        charts=[
            grouped_bars("One turn of fire", MEASURES, [(row.game, (row.hit, row.down)) for row in games])
        ],
        tables=[AnswerTable("The figures, and what they rest on", ("Game", "Hit", "Down", "Remarks"), table)],
        notes=[
            "The target is an average, unarmoured person in the open, who defends only where the game "
            "does so unasked. Down is unconscious or worse. A yard counts as a metre."
        ],
    )


CALCULATOR = Calculator(
    "side-by-side",
    "Side by side",
    "The same shot in all these games and both of our rule sets.",
    SideBySideForm,
    answer,
)
