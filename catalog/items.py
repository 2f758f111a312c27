"""The plain items on a sheet, which have a name and a count."""

import re

MOST_ITEMS = 200
MOST_OF_AN_ITEM = 1_000_000
MEDPAC = "Medpac"

_MEDPAC = re.compile(r"medi?[- ]?pa(?:c|ck|k)s?", re.I)


def item_name(text: str) -> str:
    """The rules count medpacs, so those have one spelling."""
    return MEDPAC if _MEDPAC.fullmatch(text) else text
