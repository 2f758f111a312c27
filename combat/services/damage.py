"""Stored bytes that can no longer be read, as after a fault of the disk."""

import logging
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from combat.encounter import storage
from combat.models import Encounter
from combat.rules.refusal import Refusal

# A later release's data is refused at start-up, so here an unknown format is a damaged first byte.
UNREADABLE = (zlib.error, msgspec.DecodeError, LookupError, storage.NewerFormatError)

logger = logging.getLogger(__name__)


class Damaged(Refusal):
    """`recovery.recover` puts it right. The reason may be read by players."""

    def __init__(self, encounter: Encounter) -> None:
        super().__init__("Some of this table's stored data is damaged. Your GM can put it right.")
        self.encounter = encounter


@contextmanager
def reading(encounter: Encounter) -> Iterator[None]:
    try:
        yield
    except UNREADABLE as error:
        logger.warning("Encounter %s has damaged data: %s", encounter.pk, error)
        raise Damaged(encounter) from error
