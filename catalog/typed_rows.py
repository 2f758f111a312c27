"""What a page posts for a list that it shows as rows."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

Row = tuple[str, str]  # a name, and its dice or count


@dataclass(frozen=True)
class TypedRows:
    """Kept as they were typed, so that a refused form shows them again."""

    rows: tuple[Row, ...]

    @classmethod
    def posted(cls, data: Mapping[str, Any], field: str) -> Self:
        """A row that was added and left empty is no row."""
        keys = (re.fullmatch(rf"{re.escape(field)}-([0-9]{{1,6}})-name", key) for key in data)
        numbers = sorted((found[1] for found in keys if found), key=int)
        rows = ((data[f"{field}-{n}-name"], data.get(f"{field}-{n}-figure", "")) for n in numbers)
        return cls(tuple(row for row in rows if "".join(row).strip()))
