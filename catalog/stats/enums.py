"""The fixed words of the rules: scales, arcs, cover, visibility and difficulty."""

from catalog.stats.value import Choice


class Scale(Choice):
    CHARACTER = "character"
    SPEEDER = "speeder"
    WALKER = "walker"
    STARFIGHTER = "starfighter"
    CAPITAL = "capital"
    DEATH_STAR = "death-star"

    @property
    def label(self) -> str:
        return self.value.replace("-", " ").title()

    @property
    def is_starship(self) -> bool:
        return self in (Scale.STARFIGHTER, Scale.CAPITAL, Scale.DEATH_STAR)

    @property
    def for_points(self) -> "Scale":
        """The hit-point rules know no scale above capital."""
        return Scale.CAPITAL if self is Scale.DEATH_STAR else self


class Arc(Choice):
    FRONT = "front"
    LEFT = "left"
    RIGHT = "right"
    REAR = "rear"


class Cover(Choice):
    NONE = "none"
    QUARTER = "quarter"
    HALF = "half"
    THREE_QUARTERS = "three-quarters"

    @property
    def label(self) -> str:
        return self.value.capitalize()


class Smoke(Choice):
    NONE = "none"
    LIGHT = "light"
    THICK = "thick"
    VERY_THICK = "very-thick"


class Light(Choice):
    GOOD = "good"
    POOR = "poor"
    MOONLIGHT = "moonlight"
    STARLIGHT = "starlight"
    DARKNESS = "darkness"


class Difficulty(Choice):
    VERY_EASY = "very-easy"
    EASY = "easy"
    MODERATE = "moderate"
    DIFFICULT = "difficult"
    VERY_DIFFICULT = "very-difficult"
    HEROIC = "heroic"

    @property
    def label(self) -> str:
        return self.value.replace("-", " ").title()


class RuleSetName(Choice):
    HIT_POINTS = "hit-points"
    CLASSIC = "classic"

    @property
    def label(self) -> str:
        return "Classic D6" if self is RuleSetName.CLASSIC else "Hit points"
