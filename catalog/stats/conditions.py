"""What a condition does to whoever has it."""

from catalog.stats.die_codes import NO_DICE, DieCode
from catalog.stats.enums import Cover
from catalog.stats.skills import Attribute
from catalog.stats.value import Value


class ConditionSpec(Value, frozen=True, kw_only=True, tag="condition"):
    """Dice change the skill or the damage dice; points change the roll. Both may be negative."""

    name: str
    attack_dice: DieCode = NO_DICE
    attack_points: int = 0
    defence_dice: DieCode = NO_DICE
    defence_points: int = 0
    damage_dice: DieCode = NO_DICE
    damage_points: int = 0
    strength: DieCode = NO_DICE
    fire_control: DieCode = NO_DICE
    cover: Cover = Cover.NONE
    defends_at: DieCode | None = None
    no_attack: bool = False
    loses_turns: bool = False
    out_of_fight: bool = False
    lightsabre_combat: bool = False
    surprised: bool = False
    skill_dice: DieCode = NO_DICE  # on attacks and checks
    one_action: bool = False  # the skill dice go on the round's only other action, which ends it
    attribute: Attribute | None = None
    attribute_dice: DieCode = NO_DICE  # on that attribute and its skills
    resist_dice: DieCode = NO_DICE  # under the classic rules
    damage_off: int = 0  # each hit on a character, under the hit-point rules
    ignores_wounds: bool = False
    resists_stun: bool = False
    absorbs_energy: bool = False
    parries_bolts: bool = False
    acts_first: bool = False

    def effects(self) -> list[str]:
        dice = {
            "attack": self.attack_dice,
            "defence": self.defence_dice,
            "damage": self.damage_dice,
            "Strength": self.strength,
            "fire control": self.fire_control,
            "on one action" if self.one_action else "attacks and checks": self.skill_dice,
            "to resist": self.resist_dice,
        }
        points = {"attack": self.attack_points, "defence": self.defence_points, "damage": self.damage_points}
        others = {
            f"{self.cover} cover": self.cover is not Cover.NONE,
            f"defends at {self.defends_at}": self.defends_at is not None,
            "no attack": self.no_attack,
            "no turns": self.loses_turns or self.out_of_fight,
            "out of the fight": self.out_of_fight,
            "Sense on Lightsabre, Control on its damage": self.lightsabre_combat,
            "no dodge or parry, ends with the round": self.surprised,
            f"{self.attribute_dice.signed()} {self.attribute}": self.attribute and self.attribute_dice,
            f"{self.damage_off} off each hit": self.damage_off,
            "no wound or stun penalty": self.ignores_wounds,
            "ignores stuns": self.resists_stun,
            "rolls Control to cancel energy hits": self.absorbs_energy,
            "parries bolts": self.parries_bolts,
            "acts first, and may delay": self.acts_first,
        }
        return [
            *(f"{code.signed()} {what}" for what, code in dice.items() if code),
            *(f"{number:+} on {what} rolls" for what, number in points.items() if number),
            *(text for text, applies in others.items() if applies),
        ]
