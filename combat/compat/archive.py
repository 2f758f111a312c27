"""The campaign file's checks, as the first release gave them."""

from collections.abc import Hashable, Mapping
from typing import Any

from combat.rules.combatant import Combatant
from combat.services.archive.validate import Rows, checked


def read(
    content: bytes, keys: Mapping[Hashable, Any], reserved: list[int]
) -> tuple[dict[int, Combatant], list[Rows]]:
    members, histories = checked(content, keys, reserved)
    return members, list(histories)
