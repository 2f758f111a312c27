"""The fields of a station's job, for the GM's dialog and for a phone."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django import forms

from catalog.fields import DieCodeField
from catalog.stats.enums import Arc
from combat.encounter.commands.stations import DoJob, jobs_of
from combat.encounter.table import Table
from combat.forms.bounded import bounded
from combat.rules.combatant import Combatant, Role
from combat.rules.distributions import percent
from combat.rules.refusal import Refusal
from combat.rules.stations import jobs
from combat.rules.stations.jobs import Job


def value_of(job: Job) -> str:
    return f"{job.station}:{job.key}"


def odds_of(table: Table, who: Combatant, job: Job, points: int = 0, actions: int | None = None) -> str:
    how = (table, who, job, points, actions)
    return f"{jobs.pool(*how)} against {job.needs}, {percent(jobs.chance(*how))}"


def _typed(name: str, sent: Mapping[str, Any]) -> Any:
    with suppress(forms.ValidationError):
        return bounded(DoJob, name, required=False).clean(sent.get(name))
    return None


def fields(table: Table, who: Combatant, sent: Mapping[str, Any]) -> dict[str, forms.Field]:
    """Each job's odds follow the points and the actions in `sent`."""
    points, actions = _typed("points", sent) or 0, _typed("actions", sent)
    found, craft = jobs_of(table, who), jobs.craft_worked(table, who)
    if not (found and craft):
        raise Refusal(f"There is no job for {who.name} just now.")
    job = forms.ChoiceField(
        label="Job",
        choices=[
            (value_of(job), f"{job.label}: {odds_of(table, who, job, points, actions)}") for job in found
        ],
        initial=value_of(found[0]),
        widget=forms.RadioSelect,
        error_messages=dict.fromkeys(
            ("required", "invalid_choice"), "Choose one of the jobs that are there now."
        ),
    )
    offered: dict[str, forms.Field] = {"job": job}
    if (dice := table.rule_set.repairs.dice_to_split(table, craft)) and table.fight.round:
        offered |= {arc.value: DieCodeField(label=f"{arc.label} shields", required=False) for arc in Arc}
        offered[Arc.FRONT].help_text = f"Or split {dice} your own way."
    if who.character_points:
        offered["points"] = bounded(DoJob, "points", label="Character Points", required=False)
    if table.rule_set.counts_actions and who.is_character and table.fight.round:
        offered["actions"] = bounded(DoJob, "actions", label="Actions this round", required=False)
    for field in offered.values():
        field.widget.attrs["data-keep-typed"] = ""
    return offered


def command(who: Combatant, given: Mapping[str, Any]) -> DoJob:
    station, _, key = given["job"].partition(":")
    split = {arc: given[arc] for arc in Arc if given.get(arc)}
    role = Role.SHIELDS if split else Role(station)
    return DoJob(who.id, role, "" if split else key, given.get("points") or 0, given.get("actions"), split)
