"""Editing an encounter's notes."""

from django import forms

from combat.models.encounters import LONGEST_NOTES


class NotesForm(forms.Form):
    text = forms.CharField(required=False)
    version = forms.IntegerField(error_messages={"required": "The page is out of date. Save again."})

    def clean_text(self) -> str:
        """The length is checked here, since a browser would cut a long paste short without a word."""
        text: str = self.cleaned_data["text"].replace("\r\n", "\n")
        if len(text) > LONGEST_NOTES:
            raise forms.ValidationError(
                f"Notes hold up to {LONGEST_NOTES:,} characters, and these have {len(text):,}. "
                "Move some to another encounter."
            )
        return text
