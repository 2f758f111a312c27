"""What happened, in parts, so that one filter can later word it for the GM and for the players."""

from catalog.stats.value import Value


class Who(Value, frozen=True):
    """A combatant's name. Players get no line that names someone hidden."""

    id: str


class Private(Value, frozen=True):
    """Figures. Players read them only if they may see the exact points of `about`; with none, never."""

    text: str
    about: str | None = None


Part = str | Who | Private


class Line(Value, frozen=True):
    """`dice` and `details` are for the GM alone; the log shows the first and folds the second away."""

    parts: tuple[Part, ...]
    dice: str = ""
    details: tuple[str, ...] = ()
    unseen: tuple[Part, ...] = ()  # what players read instead when `parts` names someone hidden
    secret: bool = False
    divider: bool = False
    about: str | None = None  # players read it only if they may see this one's exact points


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def how_often(count: int) -> str:
    return {1: "", 2: " twice"}.get(count, f" {count} times")


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "\N{MINUS SIGN}")


def sentence(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the D of a die code alone."""
    return text[:1].upper() + text[1:]
