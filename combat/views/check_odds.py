"""The chances of a check that has not been rolled yet, for the sheet and for the dialogs."""

from collections.abc import Iterable

from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from catalog.stats.value import Value
from combat.encounter.commands.checks import SkillCheck
from combat.encounter.commands.opposed_checks import OpposedCheck
from combat.encounter.numbering import names
from combat.encounter.table import Table
from combat.forms import actions
from combat.forms.actions.checks import Check
from combat.rules.check_odds import chance_of, check_pools, opposed_chance
from combat.rules.combatant import Combatant
from combat.rules.distributions import percent
from combat.rules.pools import Pool
from combat.rules.refusal import Refusal
from combat.services import history
from combat.views.access import own_encounter
from combat.views.responses import gm_view, parts

MOST_NAMED = 2


class Chance(Value, frozen=True):
    label: str
    number: int | None
    text: str


class Odds(Value, frozen=True):
    line: str
    chances: tuple[Chance, ...] = ()


def _span(lowest: str, highest: str) -> str:
    return lowest if lowest == highest else f"{lowest} to {highest}"


def _percents(chances: Iterable[float]) -> str:
    """Of several who roll, from the worst one's chance to the best one's."""
    found = sorted(chances)
    lowest, highest = percent(found[0]), percent(found[-1])
    return lowest if lowest == highest else f"{lowest.removesuffix('%')}–{highest}"


def _line(pools: list[tuple[Combatant, Pool]], skill: str) -> str:
    rolling = [who for who, _ in pools]
    dice = sorted((pool for _, pool in pools), key=lambda pool: pool.code)
    who = names(rolling) if len(rolling) <= MOST_NAMED else f"Each of {len(rolling)}"
    return f"{who}: {skill} {_span(str(dice[0]), str(dice[-1]))}"


def odds_of(table: Table, check: SkillCheck | OpposedCheck) -> Odds:
    pools = check_pools(table, check.who, check.skill, check.bonus, check.points)
    line, distinct = _line(pools, check.skill), {pool for _, pool in pools}
    if isinstance(check, OpposedCheck):
        opposing = check_pools(table, check.against, check.against_skill)
        theirs = [pool for _, pool in opposing]
        wins = _percents(opposed_chance(pool, theirs, table.rules) for pool in distinct)
        return Odds(
            f"{line}, against {_line(opposing, check.against_skill)}", (Chance("to succeed", None, wins),)
        )
    labels = {number: band.label for band, number in table.rules.general.difficulties.items()}
    if check.difficulty is not None:
        labels.setdefault(check.difficulty, "Difficulty")
    chances = (
        Chance(label, number, _percents(chance_of(pool, number, table.rules) for pool in distinct))
        for number, label in sorted(labels.items())
    )
    return Odds(line, tuple(chances))


def odds_asked(form: Check) -> Odds:
    """A form that is half filled in gets the reason in place of its odds."""
    if not form.is_valid():
        return Odds(" ".join(str(error) for errors in form.errors.values() for error in errors))
    try:
        check = form.command()
    except Refusal as refusal:
        return Odds(refusal.reason)
    assert isinstance(check, SkillCheck | OpposedCheck)
    return odds_of(form.table, check)


@gm_view
@require_safe
def in_dialog(request: HttpRequest, pk: int, name: str) -> HttpResponse:
    encounter, kind = own_encounter(request, pk), actions.every_action().get(name)
    if kind is None or not issubclass(kind, Check):
        raise Http404
    form = kind(encounter, Table.of(history.current(encounter)), request.GET, request.GET)
    return parts(render_to_string("combat/dialogs/check_odds.html", {"odds": odds_asked(form)}))
