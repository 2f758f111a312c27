"""A forecast in progress. It is one value, so any process can carry it on and none has to remember it."""

from collections.abc import Iterable
from functools import reduce

from msgspec import field
from msgspec.structs import replace

from catalog.stats.house_rules import HouseRules
from catalog.stats.value import Value
from combat.encounter.state import Fight
from combat.forecast import even_fight, what_if
from combat.forecast.results import Outcome, Results
from combat.tactics.settings import Tactics

# Two forecasts side by side take turns, so that both fill in together.
FIGHTS_A_TURN = 250


class WhatIf(Value, frozen=True, kw_only=True):
    foe: str = ""
    count: int | None = None  # with a foe and no count, the number that makes an even fight is sought
    rules: HouseRules | None = None
    rules_name: str = ""

    @property
    def seeks_even(self) -> bool:
        return bool(self.foe) and self.count is None


class ForecastRequest(Value, frozen=True, kw_only=True):
    fight: Fight
    tactics: Tactics = field(default_factory=Tactics)
    what_if: WhatIf | None = None
    fights: int = 1000
    seed: int = 1

    def fight_for(self, job: "Job") -> Fight:
        fight, asked = self.fight, self.what_if
        if asked is None or not job.changed:
            return fight
        if job.count is not None:
            fight = what_if.with_count(fight, asked.foe, job.count)
        return what_if.with_rules(fight, asked.rules) if asked.rules else fight


class Job(Value, frozen=True):
    """Fights to play, by their numbers. Each number has its own dice, whoever plays it and when."""

    first: int
    end: int
    changed: bool = False  # it is the what-if's fight,
    count: int | None = None  # with this number of its foe


class ForecastProgress(Value, frozen=True):
    question: ForecastRequest
    now: Results = field(default_factory=Results)
    changed: Results = field(default_factory=Results)
    trials: dict[int, Results] = {}  # by the number of the foe, in the search for an even fight
    even: int | None = None  # what that search found

    @property
    def is_searching(self) -> bool:
        asked = self.question.what_if
        return asked is not None and asked.seeks_even and self.even is None

    @property
    def count(self) -> int | None:
        """The number of the foe in the what-if."""
        asked = self.question.what_if
        return self.even or (asked.count if asked else None)

    @property
    def played(self) -> int:
        return self.now.fights + self.changed.fights

    @property
    def wanted(self) -> int:
        return self.question.fights * (2 if self.question.what_if else 1)

    @property
    def is_finished(self) -> bool:
        return self.played >= self.wanted

    def job(self) -> Job:
        """What to play next. The fight as it stands always gives the first estimate."""
        now, changed, wanted = self.now.fights, self.changed.fights, self.question.fights
        if not self.question.what_if or not now:
            return Job(now, wanted)
        if self.is_searching:
            trying = self._search()
            return Job(self.trials.get(trying.count, Results()).fights, trying.fights, True, trying.count)
        if changed < now:
            return Job(changed, min(wanted, changed + FIGHTS_A_TURN), True, self.count)
        return Job(now, min(wanted, now + FIGHTS_A_TURN))

    def after(self, job: Job, outcomes: Iterable[Outcome]) -> "ForecastProgress":
        """With the outcomes of the first fights of the job."""
        if not job.changed:
            return replace(self, now=reduce(Results.plus, outcomes, self.now))
        if not self.is_searching:
            return replace(self, changed=reduce(Results.plus, outcomes, self.changed))
        assert job.count is not None
        tally = reduce(Results.plus, outcomes, self.trials.get(job.count, Results()))
        study = replace(self, trials=self.trials | {job.count: tally})
        found = study._search()
        return study if found.fights else replace(study, even=found.count)

    def _search(self) -> even_fight.Search:
        assert self.question.what_if is not None
        fight, foe = self.question.fight, self.question.what_if.foe
        return even_fight.search(self.trials, what_if.foe_counts(fight)[foe], what_if.most_of(fight, foe))
