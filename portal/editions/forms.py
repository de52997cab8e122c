from typing import Any

from django import forms

from games import AnyGame, all_games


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


class BalanceForm(forms.Form):
    seats = forms.TypedChoiceField(label="Players", coerce=int)
    games = forms.TypedChoiceField(
        coerce=int,
        choices=[(60, "60: a first look"), (240, "240"), (600, "600: shares to within 4 points")],
    )
    barred = forms.CharField(
        label="Keep one bot from a move",
        max_length=60,
        required=False,
        help_text="Optional. The first words of the move's id, such as “sell” or “skill bouquet”.",
    )

    def __init__(self, game: AnyGame, data: Any = None) -> None:
        super().__init__(data, initial={"seats": max(game.seat_counts)}, label_suffix="")
        seats: Any = self.fields["seats"]
        seats.choices = [(count, str(count)) for count in game.seat_counts]

    def clean_barred(self) -> str:
        return " ".join(self.cleaned_data["barred"].lower().split())
