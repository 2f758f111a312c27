"""From whatever was uploaded to the form in which it is kept: a WebP, small and square for a portrait."""

import hashlib
import re
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from io import BytesIO

from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError

from catalog.stats.portraits import NAME_LENGTH

MEGABYTE = 1024 * 1024
MOST_BYTES = 30 * MEGABYTE
MOST_PIXELS = 100_000_000
SIDE = 384
MAP_SIDE = 2560  # the longer one
MOST_STORED = 3  # bytes a pixel; even noise with noisy transparency takes fewer
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP", "TIFF")

USUAL = "a JPEG, PNG, WebP or GIF"
TOO_LARGE = f"That picture is over {MOST_BYTES // MEGABYTE} MB, which is the most. Choose a smaller one."
TOO_MANY_PIXELS = (
    f"That picture is over {MOST_PIXELS // 10**6} megapixels, which is the most. Choose a smaller one."
)
DAMAGED = "That picture is damaged or cut short. Save or download it again."
NOT_A_PICTURE = f"That file is not a picture, or its start is damaged. Choose {USUAL}."
_OTHER_FORMATS = {
    rb"\A....ftyp.{0,24}hei[cx]": "swgm cannot read a HEIC photo. Save it as a JPEG first.",
    rb"\A%PDF": "That is a PDF, not a picture. Take a screenshot of the part that you want.",
    rb"\A\W*<(?:\?xml.*<|!doctype |!--.*<)?svg\b": "swgm cannot read an SVG drawing. Save it as a PNG first.",
}
_FACE = (0.5, 0.2)  # what stays of a tall picture is near its top

Image.MAX_IMAGE_PIXELS = MOST_PIXELS
# A small file can unpack to most of a gigabyte.
_one_at_a_time = threading.Lock()


class BadPicture(ValueError):
    """The message is written for the person who chose the file."""


def name_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:NAME_LENGTH]


def as_portrait(upload: bytes) -> bytes:
    small = _upright(upload, SIDE, min)
    side = min(SIDE, *small.size)
    return _encoded(ImageOps.fit(small, (side, side), centering=_FACE))


def as_map(upload: bytes) -> tuple[bytes, float]:
    """With its height over its width."""
    image = _upright(upload, MAP_SIDE, max)
    return _encoded(image), image.height / image.width


def _upright(upload: bytes, side: int, of: Callable[[Iterable[int]], int]) -> Image.Image:
    """With nothing of the upload but its pixels. Of an animation, the first frame."""
    if len(upload) > MOST_BYTES:
        raise BadPicture(TOO_LARGE)
    with _one_at_a_time, _opened(upload) as image:
        small = _in_srgb(_shrunk(image, side, of), image.info.get("icc_profile"))
        orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
    small.info.clear()
    small.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(small, in_place=True)
    return small


def _encoded(image: Image.Image) -> bytes:
    content = BytesIO()
    image.save(content, "WEBP", quality=82)
    return content.getvalue()


def check_stored(name: str, content: bytes) -> None:
    """For one that another swgm has made. It is not encoded again, since that would change its name."""
    with _opened(content) as image:
        is_small = max(image.size) <= MAP_SIDE and len(content) <= MOST_STORED * max(SIDE, *image.size) ** 2
        is_bare = not (image.info.keys() & {"exif", "xmp"} or getattr(image, "is_animated", False))
        if not (image.format == "WEBP" and is_small and is_bare and name == name_of(content)):
            raise BadPicture("That picture is not as swgm saved it.")
        image.load()


@contextmanager
def _opened(content: bytes) -> Iterator[Image.Image]:
    """Only the header has been read. A fault in the rest comes up inside the block, and is worded here."""
    try:
        with Image.open(BytesIO(content), formats=FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise BadPicture(TOO_MANY_PIXELS)
            yield image
    except BadPicture:
        raise
    except Image.DecompressionBombError:
        raise BadPicture(TOO_MANY_PIXELS) from None
    except UnidentifiedImageError:
        known = (why for sign, why in _OTHER_FORMATS.items() if re.search(sign, content[:2000], re.S | re.I))
        raise BadPicture(next(known, NOT_A_PICTURE)) from None
    except Exception as error:  # Pillow's decoders raise many kinds, and promise no list.
        raise BadPicture(DAMAGED) from error


def _shrunk(image: Image.Image, side: int, of: Callable[[Iterable[int]], int]) -> Image.Image:
    """A copy, whose shorter or longer side is at most `side`, as `of` is `min` or `max`."""
    image.draft(None, (2 * side, 2 * side))  # a JPEG is then decoded at a fraction of its size
    image.load()
    if image.mode.startswith("I;16"):
        image = image.convert("I").point(lambda level: level / 257).convert("L")
    elif image.mode not in ("RGB", "RGBA", "L", "CMYK") or "transparency" in image.info:
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    scale = min(1, side / of(image.size))
    size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    return image.resize(size, Image.Resampling.LANCZOS, reducing_gap=2)


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """The colour profile goes with the rest of the metadata, so it is applied first, unless it is faulty."""
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if profile:
        with suppress(ImageCms.PyCMSError):
            source, srgb = ImageCms.getOpenProfile(BytesIO(profile)), ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, source, srgb, outputMode=mode) or image
    return image.convert(mode)
