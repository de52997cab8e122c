from typing import Any

from django import forms

import bots
from games import AnyGame, all_games
from portal.accounts.models import Player
from portal.core.exceptions import Refusal
from portal.matches.services.seating import Terms, player_named
from portal.matches.time_controls import CLOCK_PRESETS
from portal.records.editions import default_edition, offered_editions
from portal.records.stakes import Stakes

PERSON = "person"


class QuickStartForm(forms.Form):
    game = forms.ChoiceField(choices=lambda: [(game.name, game.title) for game in all_games()])
    bot = forms.CharField(required=False, max_length=20)
    rated = forms.BooleanField(required=False)


class NewTableForm(forms.Form):
    """The form for a new table. Its seats, options and editions depend on the game."""

    invite = forms.CharField(
        label="Invite by name",
        required=False,
        max_length=200,
        help_text="Names with commas between. Or leave it empty, and send the table's link.",
    )
    clock = forms.ChoiceField(
        required=False,
        choices=[("", "No clock"), *((key, str(clock)) for key, clock in CLOCK_PRESETS.items())],
    )
    rated = forms.BooleanField(required=False, initial=True)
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
                editions, initial=game.newest_edition.id, empty_label=None, required=False
            )

    def seat_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.seat_names]

    def other_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self.seat_names]

    def rivals(self) -> list[Player | None]:
        """The other seats' players, with None for an open seat. Invited people are seated first."""
        seats = [self.cleaned_data[name] for name in self.seat_names if self.cleaned_data[name]]
        invited = self.cleaned_data["invite"].replace(",", " ").split()
        if len(invited) > seats.count(PERSON):
            raise Refusal('Set one seat to "A person" for each name that you invite.')
        names = iter(invited)
        return [player_named(self.game, next(names, None) if s == PERSON else s) for s in seats]

    def stakes(self) -> Stakes:
        """Which ratings the game would count for as now filled in, even if the form is invalid."""
        seats = [seat for name in self.seat_names if (seat := self[name].value())]
        chosen = self["edition"].value() if "edition" in self.fields else None
        return Stakes(
            rated=bool(self["rated"].value()),
            private=bool(self["private"].value()),
            edition=next(
                (each for each in offered_editions(self.game) if each.id == chosen),
                default_edition(self.game),
            ),
            seats=1 + len(seats),
            with_bots=any(seat != PERSON for seat in seats),
            open_seats=PERSON in seats,  # The maker may give even an invited seat to a bot.
        )

    def terms(self) -> Terms:
        data = self.cleaned_data
        return Terms(
            self.game,
            rated=data["rated"],
            private=data["private"],
            options={option.id: data[f"option_{option.id}"] for option in self.game.options},
            edition=data.get("edition"),
            clock=CLOCK_PRESETS.get(data["clock"]),
        )
