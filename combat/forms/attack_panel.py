"""The attack panel: what was posted, filled in from memory, checked against the fight, with its odds."""

from collections.abc import Mapping

from django.http import QueryDict

from catalog.stats.craft import CraftSpec
from combat.encounter.table import Table
from combat.forms.attack import MOST_ZONES, AttackForm
from combat.forms.panel_memory import FOR_BEARING, FOR_PAIR, Recall, Values
from combat.rules.attack import Preview
from combat.rules.combatant import Combatant
from combat.rules.dice import Purpose
from combat.rules.engagement import Engagement, check, declare, warnings
from combat.rules.refusal import Refusal

PREFIX = "p-"
_ZONES = {str(zone): zone for zone in range(1, MOST_ZONES + 1)}
_FOR_ONE_TARGET = (
    "cover",
    "head",
    "target_speed",
    "reacts",
    "dodge_points",
    "resist_points",
    "defence",
    "resist",
)
_FOR_ONE_WEAPON = ("shots", "stun")


def posted_values(data: QueryDict) -> Values:
    """The panel's fields travel with every request, under a prefix."""
    values: Values = {key.removeprefix(PREFIX): data[key] for key in data if key.startswith(PREFIX)}
    zones = {key.removeprefix("zone-"): zone for key, zone in values.items() if key.startswith("zone-")}
    caught = {who: _ZONES[zone] for who, zone in zones.items() if zone in _ZONES}
    return {**values, "spread": data.getlist(f"{PREFIX}spread"), "caught": caught} if values else {}


class Panel:
    """With nothing posted, it follows whoever's turn it is."""

    def __init__(self, table: Table, notes: Values, posted: Mapping[str, object] | None = None) -> None:
        self.table, self.recall = table, Recall(table, notes)
        self.values = self._filled_in(dict(posted or {}))
        self.form = AttackForm(self.values, table.rule_set)
        self.attacker = table.combatants.get(self.values.get("attacker", ""))
        self.target = table.combatants.get(self.values.get("target", ""))
        self.engagement: Engagement | None = None
        self.refusal: Refusal | None = None
        self.form.is_valid()
        if self.attacker and self.target:
            try:
                self.engagement = declare(table, self.form.attack())
                check(table, self.engagement)
            except Refusal as refusal:
                self.refusal = refusal

    def _filled_in(self, posted: Values) -> Values:
        """`was-…` say what the page showed, so a new attacker, target or weapon brings its own settings."""
        combatants = self.table.combatants
        attacker = combatants.get(posted.get("attacker", ""))
        if attacker is None or attacker.id != posted.get("was-attacker", attacker.id):
            attacker = attacker or self._default_attacker()
            return self.recall.for_attacker(attacker) if attacker else {}
        usual = self.recall.for_attacker(attacker)
        if posted.get("was-target") == "":  # it aimed at nobody, and so showed no settings
            posted = usual | {"target": posted.get("target"), "was-target": ""}
        if posted.get("target") not in combatants:
            posted["target"] = usual["target"]
        if target := combatants.get(posted["target"]):
            remembered = self.recall.for_pair(attacker, target)
            if target.id != posted.get("was-target", target.id):
                posted |= dict.fromkeys(_FOR_ONE_TARGET, "") | remembered
                for aimed_at in (target.id, posted["was-target"]):
                    posted.get("caught", {}).pop(aimed_at, None)
            elif "was-shown" in posted:
                unseen = set(FOR_PAIR + FOR_BEARING) - set(posted["was-shown"].split())
                posted |= {name: remembered[name] for name in unseen}
        if posted.get("weapon") != posted.get("was-weapon", posted.get("weapon")):
            posted |= dict.fromkeys(_FOR_ONE_WEAPON, "")
        posted["caught"] = {who: zone for who, zone in posted.get("caught", {}).items() if who in combatants}
        posted["spread"] = [who for who in posted.get("spread", ()) if who in combatants]
        return posted

    def _default_attacker(self) -> Combatant | None:
        able = (who for who in self.table.combatants.values() if self.table.takes_turn(who))
        return next(iter(self.table.acting()), None) or next(able, None)

    @property
    def squad(self) -> tuple[str, ...]:
        """Those who can fire together, the chosen attacker first."""
        if self.attacker is None:
            return ()
        mates = (mate.id for mate in self.table.squad_of(self.attacker) if self.table.takes_turn(mate))
        return tuple(dict.fromkeys((self.attacker.id, *mates)))

    def shown(self) -> set[str]:
        """The fields that apply to this attack."""
        if self.engagement is None:
            return set()
        attacker, arm = self.engagement.attacker, self.engagement.arm
        ranged = not (arm.is_melee or arm.is_mine)
        craft = self.engagement.carrier.sheet
        applies = {
            "shots": not (arm.is_explosive or self.engagement.carrier.is_wing),
            "band": ranged,
            "distance": ranged,
            "in_space": arm.gun is not None and arm.gun.space_ranges is not None,
            "arc": arm.gun is not None and isinstance(craft, CraftSpec) and arm.gun.turrets < arm.gun.count,
            "stun": arm.weapon is not None and arm.weapon.can_stun,
            "reveal": attacker.hidden,
            "volley": len(self.squad) > 1,
            "cover": not arm.is_explosive,
            "modifier": not arm.is_mine,
            "hit": not arm.is_mine,
            "damage_modifier": not arm.is_hold,
            "damage": not arm.is_hold,
            "attack_points": attacker.is_character and not arm.is_mine,
            "force_point": attacker.is_character and not self.table.get(attacker.id).activity.force_point,
        }
        always = {"weapon", "target", "ask_dice", "offer_points"}
        own = self.table.rule_set.options(self.table, self.engagement)
        return always | own | {name for name, matters in applies.items() if matters}

    def preview(self) -> tuple[Preview | None, list[str]]:
        """The odds and the warnings. Sets `refusal` for an attack that cannot be made."""
        if self.engagement is None or self.refusal:
            return None, []
        try:
            preview = self.table.rule_set.preview(self.table, self.engagement)
        except Refusal as refusal:
            self.refusal = refusal
            return None, []
        return preview, [*warnings(self.table, self.engagement), *preview.warnings]

    def notes(self) -> Values:
        """What to remember of this."""
        if self.attacker is None or self.target is None:
            return self.recall.notes
        return self.recall.with_choices(
            self.attacker, self.target, self.values, self.shown() - set(self.form.errors)
        )

    def refuse(self, refusal: Refusal) -> None:
        """A roll that the dice cannot show belongs by its field; any other reason takes the odds' place."""
        if refusal.field in tuple(Purpose) and refusal.field in self.shown():
            self.form.add_error(refusal.field, refusal.reason)
        else:
            self.refusal = refusal
