"""Pictures to upload, drawn on the spot."""

from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from catalog.pictures import encoding


def saved(image, kind="PNG", **options):
    content = BytesIO()
    image.save(content, kind, **options)
    return content.getvalue()


def plain(colour="red"):
    return saved(Image.new("RGB", (40, 40), colour))


def upload(colour="red"):
    return SimpleUploadedFile("face.png", plain(colour))


def stored_as(colour="red"):
    return encoding.as_portrait(plain(colour))


def name_for(colour="red"):
    return encoding.name_of(stored_as(colour))
