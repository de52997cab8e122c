from typing import Any

from django import forms

from games import all_games
from portal.accounts.models import User


class TokenForm(forms.Form):
    name = forms.CharField(max_length=60, help_text="So that you know later which one to revoke.")
    power = forms.ChoiceField(
        label="It may",
        choices=[("read", "Only read"), ("play", "Play and act as you")],
        initial="read",
        widget=forms.RadioSelect,
    )


class DeletionForm(forms.Form):
    """Asks for the password, or of an account that has none, the name."""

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


class EditionForm(forms.Form):
    game = forms.ChoiceField(
        choices=lambda: [(game.name, game.title) for game in all_games()], widget=forms.RadioSelect
    )
    file = forms.FileField(label="Your edited file", widget=forms.FileInput({"accept": ".toml"}))
    rated = forms.BooleanField(
        required=False,
        label="Rated",
        help_text="Its games move the site's ratings, together with those of other rated editions.",
    )
