"""The fight as a whole: its name, weather, countdowns, figures and end."""

from typing import Annotated, ClassVar

from catalog.stats.conditions import ConditionSpec
from catalog.stats.enums import Light, Smoke
from catalog.stats.house_rules import HouseRules
from combat.encounter import catalog_updates, reinforcements
from combat.encounter.command import Command
from combat.encounter.state import Countdown, FoeHealth
from combat.encounter.table import Table
from combat.rules.bounds import Between, Name
from combat.rules.log_lines import plural
from combat.rules.refusal import Refusal
from combat.rules.rule_sets import rule_set
from combat.rules.wings.wing import Wing

MOST_COUNTDOWNS = 20


class Rename(Command, frozen=True):
    after_the_fight: ClassVar[bool] = True
    name: Name

    def run(self, table: Table) -> str:
        table.set(name=self.name)
        return "renaming"


class SetVisibility(Command, frozen=True):
    light: Light | None = None
    smoke: Smoke | None = None

    def run(self, table: Table) -> str:
        table.light, table.smoke = self.light or table.light, self.smoke or table.smoke
        table.say(f"Light: {table.light.label.lower()}. Smoke: {table.smoke.label.lower()}")
        return "light" if self.light else "smoke"


class ShowFoeHealth(Command, frozen=True):
    after_the_fight: ClassVar[bool] = True
    shown: FoeHealth

    def run(self, table: Table) -> str:
        table.set(foe_health=self.shown)
        return "what players see"


class StartCountdown(Command, frozen=True):
    name: Name
    rounds: Annotated[int, Between(1, 10_000, "Rounds")]
    secret: bool = False

    def run(self, table: Table) -> str:
        if len(table.fight.countdowns) >= MOST_COUNTDOWNS:
            raise Refusal(f"At most {MOST_COUNTDOWNS} countdowns can run at once.")
        countdown = Countdown(table.dice.token(), self.name, self.rounds, self.secret)
        table.set(countdowns=(*table.fight.countdowns, countdown))
        table.say(f"{self.name} in {plural(self.rounds, 'round')}", secret=self.secret)
        return f"the countdown {self.name}"


class StopCountdown(Command, frozen=True):
    countdown: str

    def run(self, table: Table) -> str:
        stopped = next((count for count in table.fight.countdowns if count.id == self.countdown), None)
        if stopped is None:
            raise Refusal("That countdown has already ended.")
        table.set(countdowns=tuple(count for count in table.fight.countdowns if count is not stopped))
        table.say(f"{stopped.name}: called off", secret=stopped.secret)
        return f"stopping {stopped.name}"


class TakeUpdates(Command, frozen=True):
    """Carries the catalog's figures with it, since a command cannot read the catalog."""

    catalog: dict[str, catalog_updates.Source]
    rules: HouseRules
    rules_source: int | None
    presets: tuple[ConditionSpec, ...] | None = None

    def run(self, table: Table) -> str:
        with reinforcements.included(table):
            for who in list(table.combatants.values()):
                who = catalog_updates.updated(who, self.catalog)
                table.put(Wing(who, self.rules).refitted().who if who.is_wing else who)
            table.rules, table.rule_set = self.rules, rule_set(table.fight.rule_set, self.rules)
            table.rule_set.fit_harm_to_sheets(table)
        table.presets = table.presets if self.presets is None else self.presets
        table.set(rules_source=self.rules_source, presets=table.presets)
        table.say("The fight takes newer figures", secret=True)
        return "taking newer figures"


class Finish(Command, frozen=True):
    def run(self, table: Table) -> str:
        table.set(finished=True)
        table.say("The fight is over")
        return "finishing the fight"


class Reopen(Command, frozen=True):
    after_the_fight: ClassVar[bool] = True

    def run(self, table: Table) -> str:
        if not table.fight.finished:
            raise Refusal("This fight is not finished.")
        table.set(finished=False)
        table.say("The fight goes on")
        return "reopening the fight"
