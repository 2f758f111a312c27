"""The pictures in a campaign file: those that its sheets and maps name, each once."""

import re
from collections.abc import Iterable, Mapping

from catalog.pictures import encoding, store
from catalog.stats.portraits import PICTURE_NAME
from catalog.stats.value import quoted
from combat.services.archive.format import BadFileError

# Within a text the quotes would be escaped, so nothing that was typed can match.
_NAMED = re.compile(f'"(?:portrait|picture)":"({PICTURE_NAME})"'.encode())


def named_in(json: bytes) -> set[str]:
    return {name.decode() for name in _NAMED.findall(json)}


def contents(names: Iterable[str], gm_id: int) -> dict[str, bytes]:
    """Less any that is damaged or gone, which would have the whole file refused."""
    found = ((name, store.read(name, gm_id)) for name in sorted(names))
    return {name: content for name, content in found if content and encoding.name_of(content) == name}


def check(pictures: Mapping[str, bytes]) -> None:
    for name, content in pictures.items():
        try:
            encoding.check_stored(name, content)
        except encoding.BadPicture as fault:
            raise BadFileError(f"The file is damaged in its picture {quoted(name, 40)}. {fault}") from None
