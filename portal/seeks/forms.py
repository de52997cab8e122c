from typing import Any

from django import forms

from games import all_games
from portal.accounts.models import Player
from portal.clubs.models import Club
from portal.matches.time_controls import CLOCK_PRESETS
from portal.seeks.models import HIGHEST_RATING, MOST_KEPT, Seek

UNCHANGED = "unchanged"


def _seat_choices() -> list[tuple[int, int]]:
    counts = {count for game in all_games() for count in game.seat_counts if count > 1}
    return [(count, count) for count in sorted(counts)]


def _rating_field(label: str) -> forms.IntegerField:
    return forms.IntegerField(label=label, required=False, min_value=0, max_value=HIGHEST_RATING)


class SeekForm(forms.Form):
    """The form for a new request or, given `seek`, for changing one."""

    game = forms.ChoiceField(choices=lambda: [(game.name, game.title) for game in all_games()])
    seats = forms.TypedChoiceField(label="Players", choices=_seat_choices, coerce=int)
    clock = forms.ChoiceField(
        label="Pace",
        initial="days",
        help_text="A turn-based request waits for days. A live one lasts while its page is open.",
    )
    club = forms.ModelChoiceField(
        Club.objects.none(),
        label="With",
        required=False,
        empty_label="Anyone",
        to_field_name="slug",
    )
    keep = forms.TypedChoiceField(
        label="How many games",
        required=False,
        coerce=int,
        choices=[
            (0, "Just one"),
            *((n, f"Keep me in {n} game{'s' * (n > 1)}") for n in range(1, MOST_KEPT + 1)),
        ],
        help_text="A turn-based request can renew as games end, until you run out of time in one.",
    )
    rated = forms.BooleanField(required=False, initial=True)
    min_rating = _rating_field("Lowest rating")
    max_rating = _rating_field("Highest rating")

    def __init__(self, player: Player, *args: Any, seek: Seek | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        self.clocks: dict[str, Any] = dict(CLOCK_PRESETS)
        if seek:
            if seek.clock not in self.clocks.values():  # The API takes any clock.
                self.clocks[UNCHANGED] = seek.clock
            self.initial = {name: getattr(seek, name) for name in self.fields}
            self.initial["clock"] = next(k for k, v in self.clocks.items() if v == seek.clock)
        pace, club = self.fields["clock"], self.fields["club"]
        assert isinstance(pace, forms.ChoiceField)
        assert isinstance(club, forms.ModelChoiceField)
        pace.choices = [(key, str(clock or "No clock")) for key, clock in self.clocks.items()]
        club.queryset = Club.objects.filter(memberships__player=player).order_by("name")
        self.has_clubs = club.queryset.exists()

    def clean_keep(self) -> int:
        return int(self.cleaned_data["keep"] or 0)

    def clean_clock(self) -> Any:
        return self.clocks[self.cleaned_data["clock"]]


class SwitchForm(forms.Form):
    """Names the table or the request for which a player gives up their own table."""

    table = forms.SlugField(required=False)
    seek = forms.SlugField(required=False)
