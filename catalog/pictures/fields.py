"""The form field that takes a picture."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from catalog.pictures import encoding


class PictureField(forms.FileField):
    """Cleans to a portrait's bytes. `static/js/picture-input.js` refuses a large file before it is sent."""

    treatment = "It is cut to a square."
    default_error_messages = {
        "required": f"Choose a picture: {encoding.USUAL}.",
        "empty": f"That file is empty. Choose {encoding.USUAL}.",
    }

    def __init__(self, **options: Any) -> None:
        limits = f"{encoding.MOST_BYTES // encoding.MEGABYTE} MB"
        help_text = f"A photo or drawing of up to {limits}. {self.treatment}"
        # With these types named, an iPhone sends its HEIC photos as JPEG.
        accepted = ",".join(f"image/{name.lower()}" for name in encoding.FORMATS)
        attrs = {
            "accept": accepted,
            "data-most-bytes": encoding.MOST_BYTES,
            "data-too-large": encoding.TOO_LARGE,
        }
        super().__init__(widget=forms.FileInput(attrs), help_text=help_text, **options)

    def to_python(self, data: Any) -> Any:
        upload = super().to_python(data)
        if upload is None:
            return None
        upload.seek(0)
        try:
            return self.encode(upload.read())
        except encoding.BadPicture as fault:
            raise ValidationError(str(fault), "invalid") from None

    def encode(self, upload: bytes) -> Any:
        return encoding.as_portrait(upload)


class MapPictureField(PictureField):
    """Cleans to the picture's bytes, and its height over its width."""

    treatment = "Players see all of it when they see the map."

    def encode(self, upload: bytes) -> Any:
        return encoding.as_map(upload)
