"""The forms of an organiser's actions on a duplicate competition's deals."""

from django import forms

from portal.competitions.durations import counted
from portal.competitions.forms.actions import ReasonForm, choose_player
from portal.competitions.queries.deals import owing


class CloseDealForm(ReasonForm):
    def add_fields(self) -> None:
        self.deal = self.subject.deals.open().first()
        number = self.deal.number if self.deal else 0
        self.fields["deal"] = forms.IntegerField(
            initial=number, min_value=0, max_value=1000, widget=forms.HiddenInput
        )

    def note(self) -> str:
        if self.deal is None:
            return "No deal is open."
        return f"{self.deal} still waits for {counted(owing(self.deal).count(), 'game')}."


class AttemptForm(ReasonForm):
    def add_fields(self) -> None:
        deals = [(deal.number, str(deal)) for deal in self.subject.deals.closed().reverse()]
        self.fields["deal"] = forms.TypedChoiceField(label="Deal", choices=deals, coerce=int)
        entrants = [entry.player for entry in self.subject.entries.seeded()]
        self.fields["player"] = choose_player("Player", entrants)
