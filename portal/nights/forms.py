from datetime import datetime
from typing import Any

from django import forms
from django.utils import timezone

from games import all_games
from portal.accounts.time_zones import known_zones
from portal.nights.models import (
    LONGEST,
    MOST_COUNTED,
    MOST_PRESENT,
    SHORTEST,
    Answer,
    Night,
    Series,
)
from portal.nights.recurrence import Repeat
from portal.nights.services.tables import Who
from portal.nights.services.timer import MOST_MINUTES, TimerAction


class WallClockField(forms.DateTimeField):
    """A date and time with no zone: the night's own zone applies, and not the reader's."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> datetime | None:
        with timezone.override("UTC"):
            moment: datetime | None = super().to_python(value)
        return moment and moment.replace(tzinfo=None)


class SeriesForm(forms.Form):
    name = forms.CharField(max_length=80, initial="Club night")
    starts_at = WallClockField(label="Starts")
    time_zone = forms.ChoiceField(
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in sorted(known_zones())],
        help_text="Each night keeps its hour there when the clocks change.",
    )
    repeat = forms.ChoiceField(
        label="Repeats", choices=[("", "Only once"), *Repeat.choices], required=False
    )
    ends_on = forms.DateField(
        label="Repeats until",
        required=False,
        help_text="Leave it empty to go on.",
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
    )
    minutes = forms.IntegerField(
        label="Length in minutes", initial=180, min_value=SHORTEST, max_value=LONGEST
    )
    place = forms.CharField(
        max_length=200, required=False, help_text="Anyone who can see the club can read it."
    )
    capacity = forms.IntegerField(
        label="Cap",
        required=False,
        min_value=1,
        max_value=MOST_PRESENT,
        help_text="Once this many have said yes, others join a waiting list.",
    )
    best_of = forms.IntegerField(
        label="Nights that count",
        required=False,
        min_value=1,
        max_value=MOST_COUNTED,
        help_text="For standings over the series: how many of each player's best nights count.",
    )
    description = forms.CharField(
        max_length=2000, required=False, widget=forms.Textarea({"rows": 3})
    )

    @classmethod
    def initial_for(cls, series: Series) -> dict[str, Any]:
        """It shows the next start, from which a change to the schedule then applies."""
        following = series.nights.upcoming().first() or series.nights.last()
        if following is None:
            start = series.starts_at
        else:
            start = series.start_on(following.day) if series.repeat else following.starts_at
        initial = {name: getattr(series, name) for name in cls.base_fields}
        return initial | {"starts_at": timezone.make_naive(start, series.zone)}

    def changes(self) -> dict[str, Any]:
        """A new repeat counts from the start that the form showed."""
        names = {*self.changed_data, *(["starts_at"] if "repeat" in self.changed_data else [])}
        return {name: self.cleaned_data[name] for name in names}


class NightForm(forms.Form):
    starts_at = WallClockField(label="Starts")
    place = forms.CharField(max_length=200, required=False)
    called_off = forms.BooleanField(
        label="Called off", required=False, help_text="Answers are kept, in case it is on again."
    )

    @staticmethod
    def initial_for(night: Night) -> dict[str, Any]:
        start = night.local_start.replace(tzinfo=None)
        return {"starts_at": start, "place": night.place, "called_off": night.called_off}


class AnswerForm(forms.Form):
    reply = forms.ChoiceField(choices=Answer.Reply.choices)
    player = forms.CharField(max_length=80, required=False)


class HandlesField(forms.MultipleChoiceField):
    """Players' handles. One that names no member matches nothing, so any text is valid."""

    def valid_value(self, value: str) -> bool:
        return value.isprintable()


class AttendanceForm(forms.Form):
    """Only what the organiser changed is applied, so two organisers can tick at once."""

    here = HandlesField(required=False)
    before = forms.CharField(required=False)
    newcomer = forms.CharField(label="Name", max_length=80, required=False)

    def ticked_and_unticked(self) -> tuple[set[str], set[str]]:
        """The handles of each."""
        now, before = set(self.cleaned_data["here"]), set(self.cleaned_data["before"].split())
        return now - before, before - now


class SeatingForm(forms.Form):
    game = forms.ChoiceField(choices=[(game.name, game.title) for game in all_games()])
    seats = forms.IntegerField(required=False)
    who = forms.ChoiceField(choices=Who.choices)
    round = forms.IntegerField(required=False)


class MoveForm(forms.Form):
    """`to` is a table's id, the name of a game for a new table, or empty for no table."""

    player = forms.CharField(max_length=80)
    to = forms.CharField(max_length=30, required=False)


class TableForm(forms.Form):
    table = forms.CharField(max_length=30)


class TimerForm(forms.Form):
    action = forms.ChoiceField(choices=TimerAction.choices)
    minutes = forms.IntegerField(required=False, min_value=1, max_value=MOST_MINUTES)


class FeedForm(forms.Form):
    club = forms.SlugField(required=False)
