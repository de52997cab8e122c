import zoneinfo
from functools import cache
from typing import Any

from django import forms

import bots
from games import AnyGame, all_games
from portal.accounts.models import Player, User
from portal.matches.seating import Terms, player_named
from portal.matches.time_controls import USUAL_CLOCKS
from portal.records.editions import offered_editions
from portal.refusals import Refusal

PERSON = "person"


class QuickStartForm(forms.Form):
    game = forms.ChoiceField(choices=lambda: [(game.name, game.title) for game in all_games()])
    bot = forms.CharField(required=False, max_length=20)
    rated = forms.BooleanField(required=False)


class NewTableForm(forms.Form):
    invite = forms.CharField(
        label="Invite by name",
        required=False,
        max_length=200,
        help_text="Names with commas between. Or leave it empty, and send the table's link.",
    )
    clock = forms.ChoiceField(
        required=False,
        choices=[("", "No clock"), *((key, str(clock)) for key, clock in USUAL_CLOCKS.items())],
    )
    rated = forms.BooleanField(
        required=False,
        initial=True,
        help_text="With a bot it counts on the practice list; alone, on the solo board.",
    )
    private = forms.BooleanField(
        required=False, help_text="Only those with the link can join, and nobody can watch."
    )

    def __init__(self, game: AnyGame, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        self.game = game
        levels = [(f"bot:{level}", f"{level.capitalize()} bot") for level in bots.levels(game.name)]
        self.seat_names = [f"seat_{n}" for n in range(2, max(game.seat_counts) + 1)]
        for number, name in enumerate(self.seat_names, 2):
            self.fields[name] = forms.ChoiceField(
                label=f"Seat {number}",
                required=False,
                choices=[("", "Nobody"), (PERSON, "A person"), *levels],
                initial=PERSON if number == 2 else "",
            )
        for option in game.options:
            self.fields[f"option_{option.id}"] = forms.BooleanField(
                label=option.label, help_text=option.help, required=False
            )
        editions = offered_editions(game)
        if len(editions) > 1:
            self.fields["edition"] = forms.ModelChoiceField(
                editions, initial=game.edition.id, empty_label=None
            )

    def seat_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.seat_names]

    def other_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self.seat_names]

    def rivals(self) -> list[Player | None]:
        """The other seats, with those invited by name in the first of the people's."""
        seats = [self.cleaned_data[name] for name in self.seat_names if self.cleaned_data[name]]
        invited = self.cleaned_data["invite"].replace(",", " ").split()
        if len(invited) > seats.count(PERSON):
            raise Refusal('Set one seat to "A person" for each name that you invite.')
        names = iter(invited)
        return [player_named(self.game, next(names, None) if s == PERSON else s) for s in seats]

    def terms(self) -> Terms:
        data = self.cleaned_data
        return Terms(
            self.game,
            rated=data["rated"],
            private=data["private"],
            options={option.id: data[f"option_{option.id}"] for option in self.game.options},
            edition=data.get("edition"),
            clock=USUAL_CLOCKS.get(data["clock"]),
        )


@cache
def time_zones() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in sorted(zoneinfo.available_timezones())]


class PreferencesForm(forms.ModelForm[User]):
    time_zone = forms.ChoiceField(choices=time_zones)

    class Meta:
        model = User
        fields = ["time_zone", "sound", "hints", "turn_emails", "notice_emails"]
        labels = {
            "sound": "Play a sound when it is my turn",
            "hints": "Show hints for new players",
            "turn_emails": "Email me about my turns in turn-based games, when I am away",
            "notice_emails": "Email me invitations, pairings, results and clock reminders",
        }


class HolidayForm(forms.Form):
    days = forms.IntegerField(min_value=1)
