"""From an upload's bytes to a campaign file of a known format. Its states are not looked into yet."""

import gzip
import zlib
from io import BytesIO

import msgspec
from charset_normalizer import from_bytes

from combat.encounter import storage
from combat.services.archive import format
from combat.services.archive.format import BadFileError, CampaignFile, Heading

FOREIGN = "This is not a campaign file. Choose one that Export made, like outer-rim-run.swgm."
ELSEWHERE = {
    b"PK": "This is a zip file or a spreadsheet, not a campaign file. Take out any .swgm file inside.",
    b"SQLite": "This is a database, not a campaign file. Restore a backup with the command “swgm restore”.",
}
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]


def _start(content: bytes, length: int) -> bytes:
    """Some browsers unzip a download, so plain JSON is taken too."""
    if not content.startswith(b"\x1f\x8b"):
        return content[:length]
    try:
        return gzip.GzipFile(fileobj=BytesIO(content)).read(length)
    except (OSError, EOFError, zlib.error):
        raise BadFileError("The file is damaged or cut short. Export or copy it again.") from None


def is_longer(content: bytes, length: int) -> bool:
    """Once it is unzipped."""
    return len(_start(content, length + 1)) > length


def _unzipped(content: bytes) -> bytes:
    content = _start(content, format.MOST_UNZIPPED + 1)
    if len(content) > format.MOST_UNZIPPED:
        raise BadFileError(
            f"The file unzips to more than {format.MOST_UNZIPPED // format.MB} MB, which is the most."
        )
    for start, advice in ELSEWHERE.items():
        if content.startswith(start):
            raise BadFileError(advice)
    return content


def _text(content: bytes) -> str:
    # Only the opening is judged: it is our own words, while a GM's names may look like any noise.
    match = from_bytes(content, cp_isolation=_ENCODINGS, steps=1, chunk_size=48).best()
    if match is None:
        is_ours = format.KIND.encode() in content
        raise BadFileError("The file's text is not UTF-8. Save it as UTF-8." if is_ours else FOREIGN)
    return str(match)


def _check_heading(text: bytes) -> None:
    try:
        heading = msgspec.json.decode(text, type=Heading)
    except (msgspec.DecodeError, RecursionError) as error:
        is_ours = format.KIND.encode() in text and not isinstance(error, msgspec.ValidationError)
        raise BadFileError(f"The file is damaged: {error}." if is_ours else FOREIGN) from None
    if heading.kind != format.KIND:
        raise BadFileError(FOREIGN)
    for found, known in ((heading.format, format.FORMAT), (heading.state_format, storage.FORMAT)):
        if isinstance(found, int) and found > known:
            raise BadFileError(
                f"The file is from a newer swgm: it has format {found}, and this one reads up to {known}. "
                "Update swgm, then import it again."
            )


def opened(content: bytes) -> CampaignFile:
    text = _text(_unzipped(content)).encode()
    _check_heading(text)
    try:
        file = msgspec.json.decode(text, type=CampaignFile)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadFileError(f"The file is damaged: {str(error)[:300]}.") from None
    if file.format < 1:
        raise BadFileError(f"The file is damaged: there is no format {file.format}.")
    if steps_in(file) > format.MOST_STEPS:
        raise BadFileError(f"The file holds more than {format.MOST_STEPS:,} actions, which is the most.")
    return file


def steps_in(file: CampaignFile) -> int:
    return sum(len(each.steps) for each in (file.party, *file.encounters))
