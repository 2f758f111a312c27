"""What stands for someone beside their name: a picture, known by its hash, or initials."""

import re
from functools import lru_cache

NAME_LENGTH = 32
PICTURE_NAME = f"[0-9a-f]{{{NAME_LENGTH}}}"

_WORD = re.compile(r"[^\W_][\w'’-]*\.?")
_ASIDE = re.compile(r"\(.*?\)")
_MODEL = re.compile(r"[A-Z]{2}-([A-Z]{2})")  # an AT-AT and an AT-ST differ only at the end
_TWIN = re.compile(r"(.+) (?:(\d{1,3})|\(([A-Z]{1,2})\))")  # as in Stormtrooper 2, or Stormtrooper (B)


def is_picture_name(text: str) -> bool:
    return bool(re.fullmatch(PICTURE_NAME, text))


@lru_cache(maxsize=4096)
def initials(name: str) -> str:
    """IM for Ilsa Marrek, S1 for Stormtrooper 1, Ta for Tarruk, and Lt for Lt. Corvane."""
    twin = _TWIN.fullmatch(name)
    name = twin[1] if twin else name
    words: list[str] = _WORD.findall(_ASIDE.sub("", name)) or _WORD.findall(name) or ["?"]
    first, last = words[0], words[-1]
    if twin:
        return f"{first[0].upper()}{twin[2] or twin[3]}"
    if model := _MODEL.fullmatch(name):
        return model[1]
    is_title = first.endswith(".") and len(first) > 2
    if len(words) > 1 and not is_title and not last[0].islower():
        return (first[0] + last[0]).upper()
    return first[0].upper() + "".join(filter(str.isalnum, first[1:]))[:1]
