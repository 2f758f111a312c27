"""The fields of a manner, for the sheets that have one and for the tracker."""

from django import forms

from catalog.fields import WordField
from catalog.spec_forms.base import flag, whole
from catalog.stats.manner import Manner, Stance

MANNER = Manner.__struct_fields__


class MannerFields(forms.Form):
    stance = WordField(Stance, label="Stance", required=False)
    focuses = flag("Focuses its fire")
    breaks_at = whole("Breaks at a loss of, in %", 1, 100, "Of its health or its group. Empty fights on.")
    surrenders = flag("Surrenders when it breaks", "Otherwise it flees.")
    gm_plays = flag("Only the GM plays it")
