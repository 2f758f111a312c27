"""A forecast as the GM reads it."""

from collections import Counter
from dataclasses import dataclass
from math import ceil

from combat import charts
from combat.encounter import reinforcements
from combat.encounter.state import Fight
from combat.encounter.table import Table
from combat.forecast import even_fight, what_if
from combat.forecast.progress import ForecastProgress
from combat.forecast.results import Results
from combat.rules.combatant import Side
from combat.rules.distributions import percent
from combat.rules.log_lines import plural
from combat.tactics import targets

MOST_STATES, MOST_THREATS = 4, 8
MOST_COLUMNS = 20
CHARTED = 0.98  # of the fights that end; the longer ones share the last column
EVEN_ENOUGH = 0.2  # a lead of 60% to 40%


@dataclass(frozen=True)
class Chance:
    label: str
    figure: str
    margin: str


@dataclass(frozen=True)
class Verdict:
    """One of the forecasts that stand side by side."""

    title: str
    subtitle: str
    fights: int
    chances: tuple[Chance, ...]
    typical_rounds: str
    notes: tuple[str, ...]
    rounds: charts.Columns | None


def _all_who_fight(fight: Fight) -> Table:
    return Table.of(reinforcements.all_in(reinforcements.only_timed(fight)))


def obstacle(fight: Fight) -> str:
    """Why there is nothing to forecast, if there is not."""
    table = _all_who_fight(fight)
    for team, name in ((Side.PARTY, "nobody in the party, and no ally,"), (Side.FOE, "no foe")):
        if not targets.contenders(table, team):
            return f"A forecast needs two sides, and {name} is standing in this fight."
    return ""


def verdicts(study: ForecastProgress) -> list[Verdict]:
    asked = study.question.what_if
    longest = max(_usual_longest(study.now), _usual_longest(study.changed))
    found = [_verdict(study, "As it stands", _foes(study.question.fight), study.now, longest)]
    if asked:
        changes = (asked.foe and _new_number(study, asked.foe), asked.rules_name)
        found.append(_verdict(study, "What if", ", ".join(filter(None, changes)), study.changed, longest))
    return found


def _new_number(study: ForecastProgress, foe: str) -> str:
    if study.is_searching:
        return f"finding the number of {foe}"
    now = what_if.foe_counts(study.question.fight)[foe]
    return f"{study.count} × {foe}" + (", as now" if study.count == now else f" instead of {now}")


def _usual_longest(tally: Results) -> int:
    """One freak fight must not squeeze the chart."""
    return tally.rounds_within(CHARTED * tally.share(sum(tally.rounds.values()))) or 0


def _foes(fight: Fight) -> str:
    here = ", ".join(f"{count} × {name}" for name, count in what_if.foe_counts(fight).items())
    waves = reinforcements.only_timed(fight).waves
    later = (f"in round {wave.round}, {reinforcements.described(wave)}" for wave in waves)
    return "; ".join(filter(None, (here, *later)))


def _verdict(study: ForecastProgress, title: str, subtitle: str, tally: Results, longest: int) -> Verdict:
    limit = study.question.tactics.most_rounds
    typical = tally.rounds_within(0.5)
    notes = []
    if tally.timed_out:
        share = percent(tally.share(tally.timed_out))
        notes.append(f"Nobody had won by the limit of {plural(limit, 'round')} in {share} of the fights.")
    if tally.both_fell:
        notes.append(f"Both sides fell in {percent(tally.share(tally.both_fell))} of the fights.")
    return Verdict(
        title=title,
        subtitle=subtitle,
        fights=tally.fights,
        chances=(_chance("Party wins", tally, tally.won), _chance("Foes win", tally, tally.lost)),
        typical_rounds=f"{limit}+" if typical is None else str(typical),
        notes=tuple(notes),
        rounds=_rounds_chart(study, tally, longest) if tally.rounds else None,
    )


def _chance(label: str, tally: Results, count: int) -> Chance:
    margin = max(1, round(tally.margin(count) * 100))
    return Chance(label, percent(tally.share(count)), f"± {margin}")


def _rounds_chart(study: ForecastProgress, tally: Results, longest: int) -> charts.Columns:
    """Both forecasts' charts run to `longest`, so that they can be compared."""
    width = ceil(longest / MOST_COLUMNS)
    firsts = range(1, longest + 1, width)
    labels = [str(first) if width == 1 else f"{first}–{first + width - 1}" for first in firsts]
    fights = [0] * len(firsts)
    for rounds, count in tally.rounds.items():
        fights[min((rounds - 1) // width, len(firsts) - 1)] += count
    if max((*study.now.rounds, *study.changed.rounds)) != firsts[-1] + width - 1:
        labels[-1] = f"{firsts[-1]}+"
    chances = list(zip(labels, map(tally.share, fights), strict=True))
    title = "Rounds it lasts" + (", counting this one" if study.question.fight.round else "")
    return charts.columns(title, chances, axis="Rounds")


def casualties(study: ForecastProgress) -> charts.Bars:
    tallies = {"As it stands": study.now} | ({"What if": study.changed} if study.changed.fights else {})
    members = targets.party(_all_who_fight(study.question.fight))
    rows = [
        (who.name, [tally.share(tally.down.get(who.id, 0)) for tally in tallies.values()]) for who in members
    ]
    if len(members) > 1:
        rows.append(("At least one", [tally.share(tally.anyone_down) for tally in tallies.values()]))
    return charts.grouped_bars("Chance of going down", list(tallies) if len(tallies) > 1 else [""], rows)


@dataclass(frozen=True)
class CostLine:
    name: str
    states: str  # how they may end, the likeliest first
    lost: str
    spent: str


def costs(study: ForecastProgress) -> list[CostLine]:
    """For the fight as it stands. Points are averages, over the fights that the party lost too."""
    tally, lines = study.now, []
    for who in targets.party(_all_who_fight(study.question.fight)):
        if cost := tally.costs.get(who.id):
            likeliest = sorted(cost.states.items(), key=lambda state: -state[1])[:MOST_STATES]
            states = " · ".join(f"{word} {percent(tally.share(count))}" for word, count in likeliest)
            lost = (
                f"{tally.share(cost.lost):,.0f} {'HP' if who.is_character else 'struct'}" if cost.lost else ""
            )
            lines.append(
                CostLine(who.name, states, lost, f"{tally.share(cost.spent):.1f}" if cost.spent else "")
            )
    return lines


def threats(study: ForecastProgress) -> charts.Bars | None:
    """Each kind of foe's share of the harm that is done to the party and its allies."""
    dealt, table = study.now.dealt, _all_who_fight(study.question.fight)
    if not (total := sum(dealt.values())):
        return None
    counts = Counter(
        who.sheet.name for who in table.combatants.values() if who.side is Side.FOE and table.is_standing(who)
    )
    worst = sorted(dealt, key=lambda name: -dealt[name])[:MOST_THREATS]
    rows = [(f"{counts[name]} × {name}" if counts[name] > 1 else name, dealt[name] / total) for name in worst]
    return charts.bars("Which foes matter most: their share of the harm done", rows)


def even_answer(study: ForecastProgress) -> str:
    asked = study.question.what_if
    if asked is None or study.even is None:
        return ""
    answer, trial = f"{study.even} × {asked.foe}", study.trials[study.even]
    leads = [even_fight.lead(tally) for tally in study.trials.values()]
    if trial.timed_out * 2 > trial.fights:
        return f"No number makes an even fight: with {answer}, most fights reach the round limit undecided."
    if abs(even_fight.lead(trial)) <= EVEN_ENOUGH:
        return f"{answer} makes an even fight."
    if min(leads) > 0:
        return f"No number makes an even fight: the party is ahead even against {answer}, the most that fit."
    if max(leads) < 0:
        return f"No number makes an even fight: the party is behind even against {answer}."
    return f"{answer} comes nearest to an even fight."


def trials(study: ForecastProgress) -> charts.Bars | None:
    """What the search for an even fight has tried."""
    asked = study.question.what_if
    if asked is None or not study.trials:
        return None
    tried = study.trials | ({study.even: study.changed} if study.even and study.changed.fights else {})
    rows = [
        (f"{count} ({tally.fights:,} fights)", tally.share(tally.won))
        for count, tally in sorted(tried.items())
    ]
    return charts.bars(f"The party's chance, by the number of {asked.foe}", rows)
