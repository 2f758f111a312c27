"""Whatever a camera or a paint program saves becomes a portrait, or is refused with the cause."""

import struct
import zlib
from io import BytesIO
from random import Random

import pytest
from PIL import ExifTags, Image, ImageCms, ImageOps

from catalog.pictures import encoding
from catalog.pictures.encoding import BadPicture, as_portrait, check_stored, name_of
from tests.pictures import plain, saved

RED, BLUE = (255, 0, 0), (0, 0, 255)


def shown(upload):
    content = as_portrait(upload)
    check_stored(name_of(content), content)
    return Image.open(BytesIO(content))


def near(colour):
    return pytest.approx(colour, abs=12)


def marked():
    """Blue, with a red corner at the top left."""
    image = Image.new("RGB", (900, 900), BLUE)
    image.paste(RED, (0, 0, 450, 450))
    return image


def noise(mode="RGB", side=120):
    return Image.frombytes(mode, (side, side), Random(1).randbytes(side * side * len(mode)))


@pytest.mark.parametrize(
    ("mode", "kind"),
    [*(("RGB", kind) for kind in encoding.FORMATS), ("CMYK", "JPEG"), ("CMYK", "TIFF"), ("P", "PNG")],
)
def test_colours_stay(mode, kind):
    image = shown(saved(marked().convert(mode), kind))
    assert image.size == (encoding.SIDE, encoding.SIDE)
    assert (image.getpixel((20, 20)), image.getpixel((300, 300))) == (near(RED), near(BLUE))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photo_is_upright_and_loses_its_metadata(kind, orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Model] = orientation, "Secret phone"
    if kind != "TIFF":
        exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSMapDatum: "Secret place"}
    upload = saved(marked().resize((60, 60)), kind, exif=exif, xmp=b"<x>Secret</x>", comment="Secret")
    upright, image = ImageOps.exif_transpose(Image.open(BytesIO(upload))), shown(upload)
    for corner in ((5, 5), (55, 5), (5, 55), (55, 55)):
        assert image.getpixel(corner) == near(upright.getpixel(corner))
    assert b"Secret" in upload
    assert b"Secret" not in as_portrait(upload)
    assert not image.getexif()


def test_a_tall_photo_that_lies_on_its_side_is_cut_near_its_top():
    lying, exif = Image.new("RGB", (1500, 500), BLUE), Image.Exif()
    lying.paste(RED, (0, 0, 750, 500))
    exif[ExifTags.Base.Orientation] = 6
    assert shown(saved(lying, "JPEG", exif=exif)).getpixel((200, 380)) == near(RED)


@pytest.mark.parametrize(
    "upload",
    [
        saved(Image.new("RGBA", (9, 9))),
        saved(Image.new("LA", (9, 9))),
        saved(Image.new("P", (9, 9)), "GIF", transparency=0),
        saved(Image.new("RGB", (9, 9)), transparency=(0, 0, 0)),
    ],
    ids=["alpha", "grey", "palette", "one colour"],
)
def test_transparency_stays(upload):
    assert shown(upload).getpixel((4, 4))[3] == 0


@pytest.mark.parametrize(("mode", "kind"), [("I;16", "PNG"), ("I;16B", "TIFF")])
def test_sixteen_bits_of_grey_are_not_all_white(mode, kind):
    assert shown(saved(Image.new(mode, (9, 9), 0x8080), kind)).getpixel((4, 4)) == near((128, 128, 128))


@pytest.mark.parametrize("kind", ["GIF", "WEBP", "PNG", "MPO"])
def test_an_animation_gives_its_first_frame(kind):
    first, second = (Image.new("RGB", (20, 20), colour) for colour in (RED, BLUE))
    image = shown(saved(first, kind, save_all=True, append_images=[second]))
    assert image.convert("RGB").getpixel((4, 4)) == near(RED)


def test_a_colour_profile_is_applied_and_a_faulty_one_passed_over():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    assert shown(saved(marked(), icc_profile=swapped)).getpixel((9, 9)) == near(BLUE)
    image = shown(saved(marked(), icc_profile=b"not a profile"))
    assert image.getpixel((9, 9)) == near(RED)
    assert "icc_profile" not in image.info


@pytest.mark.parametrize(("size", "side"), [((1, 1), 1), ((20_000, 2), 2), ((385, 4000), 384)])
def test_any_shape_gives_a_square_and_is_never_enlarged(size, side):
    assert shown(saved(Image.new("1", size))).size == (side, side)


def test_the_hardest_picture_to_compress_can_still_be_imported():
    assert shown(saved(noise("RGBA", encoding.SIDE))).mode == "RGBA"


def claiming(width, height):
    """A PNG's header gives this size, and its pixels are missing."""
    header = b"IHDR" + struct.pack(">II", width, height) + plain()[24:29]
    return plain()[:12] + header + struct.pack(">I", zlib.crc32(header)) + plain()[33:]


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize(
    ("upload", "cause"),
    [
        (b"name,damage\nBlaster,4D\n", "not a picture"),
        (b"<!doctype html><html><svg></svg>", "not a picture"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "not a picture"),
        (b'<svg xmlns="http://www.w3.org/2000/svg"/>', "SVG"),
        (b'\xef\xbb\xbf<?xml version="1.0"?>\n<!-- drawn -->\n<svg/>', "SVG"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(99), "HEIC"),
        (b"\0\0\0\x18ftypmif1\0\0\0\0mif1heic" + bytes(99), "HEIC"),
        (b"%PDF-1.7\n", "PDF"),
        (claiming(10_001, 10_000), "over 100 megapixels"),
        (claiming(60_000, 60_000), "over 100 megapixels"),
    ],
    ids=range(10),
)
def test_a_refusal_names_the_cause(upload, cause):
    with pytest.raises(BadPicture, match=cause):
        as_portrait(upload)


def test_thirty_megabytes_are_the_most():
    largest = plain().ljust(30 * 1024 * 1024, b"\0")
    assert shown(largest).getpixel((4, 4)) == near(RED)
    with pytest.raises(BadPicture, match="over 30 MB"):
        as_portrait(largest + b"\0")


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("kind", encoding.FORMATS)
def test_a_picture_that_is_cut_short_is_refused(kind):
    whole = saved(noise(), kind)
    for length in (10, 30, len(whole) // 2, len(whole) * 9 // 10):
        with pytest.raises(BadPicture, match="damaged"):
            as_portrait(whole[:length])
