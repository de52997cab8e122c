from django import forms


class PositionForm(forms.Form):
    """A seat of a game, and a number of moves into it."""

    seat = forms.IntegerField(min_value=0)
    at = forms.IntegerField(min_value=0)
