import json
import sys
from argparse import ArgumentParser
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connections

from catalog import lookup, summaries
from catalog.kinds import GEAR
from catalog.later_edits import EditedMeanwhile, Revisions, latest_revisions
from catalog.statblocks.as_json import summary
from catalog.stats.house_rules import HouseRules
from catalog.transfer.catalog_snapshot import CatalogSnapshot
from catalog.transfer.files import MOST_BYTES, plan_for
from catalog.transfer.plan import ImportRow, Plan, save
from swgm.storage import upgrade
from swgm.storage.schema import Schema

FAULTS_TOLD = 50


class Command(BaseCommand):
    help = (
        "Imports stat blocks, a CSV or XLSX sheet, or Foundry VTT JSON into the catalog: all of it or none."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--dry-run", action="store_true", help="Say what would change, and save nothing.")
        parser.add_argument("--json", action="store_true", help="Print what was read as a JSON list.")

    def handle(self, *args: Any, **options: Any) -> None:
        path, dry_run = Path(options["file"]), options["dry_run"]
        content = _content(path)
        has_catalog = _ready_catalog(dry_run)
        seen = latest_revisions() if has_catalog else {}
        plan = plan_for(
            content,
            CatalogSnapshot.load() if has_catalog else CatalogSnapshot.of_stock(),
            file_name=path.name,
        )
        # A dry run of stat blocks still shows what was read of one that, say, has no name.
        if plan.faults and (plan.is_table or not dry_run or not plan.arrivals):
            raise CommandError(_refusal(plan))
        if not dry_run:
            _save(plan, path.name, seen)
        rules = lookup.house_rules() if has_catalog else HouseRules()
        if options["json"]:
            self.stdout.write(json.dumps([_as_data(one, rules) for one in plan.arrivals], indent=2))
        else:
            for imported in plan.arrivals:
                self.stdout.write(_as_lines(imported, rules))
            self.stdout.write(plan.tally + (". Nothing was saved." if dry_run else "."))
        for note in plan.notes + [f"This would be refused. {fault}" for fault in plan.faults]:
            self.stderr.write(note, self.style.WARNING)


def _save(plan: Plan, file_name: str, seen: Revisions) -> None:
    try:
        save(plan.entries, None, file_name, seen)
    except EditedMeanwhile:
        raise CommandError("Nothing was imported: someone has just edited one of these. Try again.") from None


def _ready_catalog(dry_run: bool) -> bool:
    """Whether there is a catalog to read. A dry run makes no database, and upgrades none."""
    schema = Schema(connections["default"])
    if not schema.is_behind:
        return True
    if dry_run and schema.applied:
        raise CommandError("The data is from an older release. Start swgm once, then try again.")
    if not dry_run:
        with redirect_stdout(sys.stderr):
            upgrade.bring_up_to_date()
    return not dry_run


def _content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise CommandError(f"{path} cannot be opened: {error.strerror}.") from None


def _refusal(plan: Plan) -> str:
    more = len(plan.faults) - FAULTS_TOLD
    return "\n".join(
        ["Nothing was imported.", *plan.faults[:FAULTS_TOLD], *([f"And {more:,} more."] * (more > 0))]
    )


def _as_data(imported: ImportRow, rules: HouseRules) -> dict[str, Any]:
    data = summary(imported.draft)
    if imported.read:
        data["name"] = imported.read.spec.name or None
    if imported.read and imported.read.kind in GEAR:
        kept = ("flags", "hit_point_damage", "structural_damage")
        data |= {key: value for key, value in summary(imported.read).items() if key not in kept}
    return data | {
        "saved_as": imported.draft.spec.name,
        "points": summaries.summary(imported.draft.spec, rules),
        "effect": imported.effect.value,
        "changes": imported.changes,
    }


def _as_lines(imported: ImportRow, rules: HouseRules) -> str:
    draft = imported.draft
    heading = (
        f"{imported.effect.label} {draft.kind}: {draft.spec.name} ({summaries.summary(draft.spec, rules)})"
    )
    return "\n  ".join(
        [heading, *imported.changes, *(f"{flag.doubt.label}: {flag.text}" for flag in draft.flags)]
    )
