"""What happened, in parts, so that one filter can later word it for the GM and for the players."""

from catalog.stats.value import Value
from combat.rules.health import Tone
from combat.rules.shown_rolls import FAILURE, SUCCESS, ShownRoll


class Who(Value, frozen=True):
    """A combatant's name. Players get no line that names someone hidden."""

    id: str


class Private(Value, frozen=True):
    """Figures. Players read them only if they may see the exact points of `about`; with none, never."""

    text: str
    about: str | None = None


class Outcome(Value, frozen=True):
    """What came of a deed, which the log colours. With `about`, it is as private as that one's points."""

    lead: str  # such as ": ", which is not coloured
    text: str
    tone: Tone
    about: str | None = None


Part = str | Who | Private | Outcome


class Line(Value, frozen=True):
    """`dice` and `details` are for the GM alone; the log folds them away behind its `rolls`."""

    parts: tuple[Part, ...]
    dice: str = ""
    details: tuple[str, ...] = ()
    unseen: tuple[Part, ...] = ()  # what players read instead when `parts` names someone hidden
    secret: bool = False
    divider: bool = False
    about: str | None = None  # players read it only if they may see this one's exact points
    rolls: tuple[ShownRoll, ...] = ()  # players get those that the party made


def verdict(succeeds: bool) -> Outcome:
    return Outcome(": ", SUCCESS, Tone.GOOD) if succeeds else Outcome(": ", FAILURE, Tone.WARN)


def fall(text: str, lead: str = " ") -> Outcome:
    """Anyone can see that someone has fallen."""
    return Outcome(lead, text, Tone.BAD)


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def how_often(count: int) -> str:
    return {1: "", 2: " twice"}.get(count, f" {count} times")


def which_shot(number: int, shots: int) -> str:
    """Ends the question for a damage roll, when there is more than one."""
    return f" (shot {number} of {shots})" if shots > 1 else ""


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "\N{MINUS SIGN}")


def sentence(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the D of a die code alone."""
    return text[:1].upper() + text[1:]
