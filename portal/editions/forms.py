from django import forms

from games import all_games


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
