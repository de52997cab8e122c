from typing import Any

from django import forms

from portal.accounts.names import validate_visible
from portal.clubs.models import LONGEST_REASON, Club

ACCESS_CHOICES = {
    "open": "Open: anyone can look in and join",
    "invitation": "By invitation: anyone can look in",
    "private": "Private: by invitation, and only members see it",
}


class ClubForm(forms.Form):
    """A club's settings. The one choice `door` stands for the model's `open` and `private`."""

    name = forms.CharField(max_length=80, validators=[validate_visible])
    description = forms.CharField(
        max_length=2000,
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text="Who it is for, and where or when you play.",
    )
    door = forms.ChoiceField(
        label="Who can join",
        choices=ACCESS_CHOICES.items(),
        initial="open",
        widget=forms.RadioSelect,
    )

    @staticmethod
    def initial_for(club: Club) -> dict[str, Any]:
        door = "private" if club.private else "open" if club.open else "invitation"
        return {"name": club.name, "description": club.description, "door": door}

    def settings(self) -> dict[str, Any]:
        """The cleaned data as keyword arguments for `found_club` or `change_club`."""
        asked = dict(self.cleaned_data)
        door = asked.pop("door")
        return {**asked, "open": door == "open", "private": door == "private"}


class WebhookForm(forms.Form):
    url = forms.URLField(
        label="Webhook address",
        max_length=400,
        required=False,
        assume_scheme="https",
        help_text="In Discord: a channel's settings, Integrations, Webhooks, Copy Webhook URL.",
    )


class NameForm(forms.Form):
    name = forms.CharField(max_length=80, required=False)


class BanForm(forms.Form):
    name = forms.CharField(label="Name", max_length=80)
    reason = forms.CharField(
        max_length=LONGEST_REASON,
        required=False,
        help_text="Optional. The other organisers see it, and so does the banned player.",
    )
