from functools import cache
from typing import Any

from django import forms

from portal.accounts.models import User
from portal.accounts.names import validate_visible
from portal.accounts.time_zones import known_zones


class TokenForm(forms.Form):
    name = forms.CharField(
        max_length=60,
        validators=[validate_visible],
        help_text="So that you know later which one to revoke.",
    )
    power = forms.ChoiceField(
        label="It may",
        choices=[("read", "Only read"), ("play", "Play and act as you")],
        initial="read",
        widget=forms.RadioSelect,
    )


class DeletionForm(forms.Form):
    """Confirms deleting an account with its password, or with its name if it has no password."""

    proof = forms.CharField(strip=False)

    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(data, label_suffix="")
        self.user, field = user, self.fields["proof"]
        if user.has_usable_password():
            field.label = "Your password"
            field.widget = forms.PasswordInput({"autocomplete": "current-password"})
        else:
            field.label = "Your name"

    def clean_proof(self) -> None:
        user, proof = self.user, self.cleaned_data["proof"]
        if not user.has_usable_password():
            if proof.strip() != user.username:
                raise forms.ValidationError("That is not your name.")
        elif not user.check_password(proof):
            raise forms.ValidationError("That is not your password.")


@cache
def time_zones() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in sorted(known_zones())]


class PreferencesForm(forms.ModelForm[User]):
    time_zone = forms.ChoiceField(choices=time_zones)

    class Meta:
        model = User
        fields = ["time_zone", "sound", "hints"]
        labels = {
            "sound": "Play a sound when it is my turn",
            "hints": "Show hints for new players",
        }


class HolidayForm(forms.Form):
    days = forms.IntegerField(min_value=1)
