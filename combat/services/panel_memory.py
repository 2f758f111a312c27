"""Keeping what the attack panel remembers."""

import json
from typing import Any

from combat.models import Encounter, PanelMemory
from combat.services import queries


def recall(encounter: Encounter) -> dict[str, Any]:
    sql = "SELECT CAST(notes AS text) FROM combat_panelmemory WHERE encounter_id = %s"
    return next((json.loads(notes) for (notes,) in queries.rows(sql, encounter.pk)), {})


def keep(encounter: Encounter, notes: dict[str, Any]) -> None:
    row = PanelMemory(encounter=encounter, notes=notes)
    PanelMemory.objects.bulk_create(
        [row], update_conflicts=True, update_fields=["notes"], unique_fields=["encounter"]
    )
