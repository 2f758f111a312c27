"""An entry's portrait in the admin. The page holds its name, so an upload outlasts a refused save."""

from contextlib import suppress
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from catalog.pictures import store
from catalog.pictures.fields import PictureField
from catalog.stats.portraits import initials, is_picture_name


class PortraitForm(forms.Form):
    portrait = forms.CharField(required=False, widget=forms.HiddenInput)
    picture = PictureField(label="New picture", required=False)
    no_portrait = forms.BooleanField(label="Remove the picture", required=False)

    @property
    def _held(self) -> str:
        return str(self.data.get("portrait", self.initial.get("portrait", "")))

    def clean_portrait(self) -> str:
        if self["no_portrait"].data or not self._held:
            return ""
        if not (is_picture_name(self._held) and store.is_in_catalog(self._held)):
            raise ValidationError("The catalog does not have that picture. Choose it again.")
        return self._held

    @property
    def drawn(self) -> dict[str, Any]:
        """For `combat/parts/portrait.html`."""
        picture = "" if "portrait" in self.errors else self._held
        return {"picture": picture, "initials": initials(self["name"].value() or "")}


def take_upload(request: HttpRequest) -> None:
    """Stores the picture, and posts its name in its place. One that is refused is left for the form to tell.

    Django's view checks the form inside a transaction, which on SQLite would hold up every fight meanwhile.
    """
    with suppress(ValidationError):
        name = store.keep(PictureField().clean(request.FILES["picture"]), None)
        del request.FILES["picture"]
        posted: Any = request.POST.copy()
        posted["portrait"], posted["no_portrait"] = name, ""
        request.POST = posted
