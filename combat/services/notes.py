"""The GM's notes on an encounter. They are outside the snapshots, so no action copies them or undoes them."""

from combat.models import Encounter, Notes
from combat.rules.refusal import Refusal
from combat.services import fights


class ChangedElsewhere(Refusal):
    pass


def of(encounter: Encounter) -> Notes:
    """Also brings the encounter's `notes_version` up to date, so that the two agree."""
    row = Encounter.objects.values_list("notes_version", "notes__text", "notes__earlier")
    encounter.notes_version, text, earlier = row.get(pk=encounter.pk)
    return Notes(encounter_id=encounter.pk, text=text or "", earlier=earlier or "")


def save(encounter: Encounter, text: str, version: int) -> None:
    """`version` is that of the notes that the GM began from. Sending the same text twice is harmless."""
    with fights.writing(encounter, None):
        stored = of(encounter).text
        if text == stored:
            return
        if version != encounter.notes_version:
            raise ChangedElsewhere("The notes were changed on another screen while you were writing.")
        Notes(encounter=encounter, text=text, earlier=stored).save()
        encounter.notes_version += 1
        encounter.save(update_fields=["notes_version"])
