from typing import Any

from django import forms

from portal.accounts.models import Player
from portal.moderation.models import LONGEST_REASON, LONGEST_TEXT, MOST_DAYS, Report, Sanction


class ReportForm(forms.Form):
    category = forms.ChoiceField(
        label="What is wrong", choices=Report.Category.choices, widget=forms.RadioSelect
    )
    text = forms.CharField(
        label="What happened",
        required=False,
        max_length=LONGEST_TEXT,
        widget=forms.Textarea({"rows": 4}),
    )


class SanctionForm(forms.Form):
    """Chooses a sanction for one of `players`."""

    player = forms.TypedChoiceField()
    kind = forms.ChoiceField(
        label="What to do",
        widget=forms.RadioSelect,
        choices=[
            (Sanction.Kind.WARNING, "Warn"),
            (Sanction.Kind.SILENCE, "Silence: they cannot write in chat"),
            (Sanction.Kind.SUSPENSION, "Suspend: they cannot sign in, and their clocks run on"),
        ],
    )
    days = forms.IntegerField(
        required=False,
        min_value=1,
        max_value=MOST_DAYS,
        help_text="For a silence or a suspension. If empty, it lasts until it is lifted.",
    )
    reason = forms.CharField(max_length=LONGEST_REASON, help_text="It is kept, and shown to them.")

    def __init__(self, players: list[Player], *args: Any) -> None:
        super().__init__(*args)
        self.label_suffix = ""
        by_handle = {player.handle: player for player in players}
        self.fields["player"] = forms.TypedChoiceField(
            choices=list(by_handle.items()), coerce=by_handle.__getitem__
        )


class NoteForm(forms.Form):
    note = forms.CharField(max_length=LONGEST_REASON, required=False)


class LiftForm(forms.Form):
    reason = forms.CharField(max_length=LONGEST_REASON)
