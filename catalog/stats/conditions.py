"""What a condition does to whoever has it."""

from catalog.stats.die_codes import NO_DICE, DieCode
from catalog.stats.enums import Cover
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

    def effects(self) -> list[str]:
        dice = {
            "attack": self.attack_dice,
            "defence": self.defence_dice,
            "damage": self.damage_dice,
            "Strength": self.strength,
            "fire control": self.fire_control,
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
        }
        return [
            *(f"{code.signed()} {what}" for what, code in dice.items() if code),
            *(f"{number:+} on {what} rolls" for what, number in points.items() if number),
            *(text for text, applies in others.items() if applies),
        ]
