from typing import Any

from django import forms

from portal.clubs.models import Club

DOORS = {
    "open": "Open: anyone can look in and join",
    "invitation": "By invitation: anyone can look in",
    "private": "Private: by invitation, and only members see it",
}


class ClubForm(forms.Form):
    name = forms.CharField(max_length=80)
    description = forms.CharField(
        max_length=2000,
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text="Who it is for, and where or when you play.",
    )
    door = forms.ChoiceField(
        label="Who can join", choices=DOORS.items(), initial="open", widget=forms.RadioSelect
    )

    @staticmethod
    def initial_for(club: Club) -> dict[str, Any]:
        door = "private" if club.private else "open" if club.open else "invitation"
        return {"name": club.name, "description": club.description, "door": door}

    def settings(self) -> dict[str, Any]:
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
