"""The forms that record a cardboard game, and that enter or correct its result."""

from collections.abc import Iterator
from datetime import datetime, time
from typing import Any

from django import forms
from django.utils import timezone

from engine.results import places_by
from games import AnyGame
from portal.accounts.models import Player
from portal.cardboard.models import CardboardGame, CardboardSide
from portal.cardboard.services.validation import SeatEntry, seat_counts
from portal.competitions.services.claims import CONTRADICTION, RankBy


class SeatsForm(forms.Form):
    """For each seat: a player, a character, a score, a place and a column of the score pad."""

    def __init__(self, rules: AnyGame, names: list[str], data: Any) -> None:
        super().__init__(data, label_suffix="")
        self.rules, self.names = rules, names
        characters = [("", "Character"), *((each.id, each.label) for each in rules.characters)]
        places = [("", "By score"), *((n, str(n)) for n in range(1, len(names) + 1))]
        for seat, name in enumerate(names):
            self.fields[f"character_{seat}"] = forms.ChoiceField(
                choices=characters,
                required=False,
                widget=forms.Select({"aria-label": f"Character of {name}"}),
            )
            self.fields[f"score_{seat}"] = _points(f"Score of {name}", placeholder="Score")
            self.fields[f"place_{seat}"] = forms.TypedChoiceField(
                label=f"Place of {name}",
                choices=places,
                coerce=int,
                empty_value=None,
                required=False,
            )
            for each in rules.categories:
                field = _points(f"{each.label} of {name}", **{"data-seat": str(seat)})
                self.fields[f"pad_{each.id}_{seat}"] = field

    def rows(self) -> Iterator[dict[str, Any]]:
        for seat, name in enumerate(self.names):
            parts = ("player", "character", "score", "place", "forfeit")
            shown = [part for part in parts if f"{part}_{seat}" in self.fields]
            yield {"name": name} | {part: self[f"{part}_{seat}"] for part in shown}

    def pad(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [
            (each.label, [self[f"pad_{each.id}_{seat}"] for seat in range(len(self.names))])
            for each in self.rules.categories
        ]

    def uses_pad(self) -> bool:
        return any(field.value() not in (None, "") for _, row in self.pad() for field in row)

    def uses_places(self) -> bool:
        return any(row["place"].value() for row in self.rows())

    def entries(self) -> list[SeatEntry]:
        data = self.cleaned_data
        return [
            SeatEntry(
                player=data[f"player_{seat}"],
                score=data[f"score_{seat}"],
                place=data[f"place_{seat}"],
                forfeit=data.get(f"forfeit_{seat}", False),
                character=data[f"character_{seat}"],
                breakdown={
                    each.id: points
                    for each in self.rules.categories
                    if (points := data[f"pad_{each.id}_{seat}"]) is not None
                },
            )
            for seat in range(len(self.names))
        ]


class NewGameForm(SeatsForm):
    played_on = forms.DateField(
        label="Played on",
        required=False,
        help_text="Leave it empty for today.",
        widget=forms.DateInput({"type": "date"}),
    )
    unrated = forms.BooleanField(label="Leave it off the club's rating list", required=False)
    another = forms.BooleanField(
        label="It is a second game with the same players and result", required=False
    )

    def __init__(self, rules: AnyGame, me: Player, data: Any = None) -> None:
        names = [f"player {number}" for number in range(1, max(seat_counts(rules)) + 1)]
        super().__init__(rules, names, data)
        for seat, name in enumerate(names):
            label = name.capitalize()
            hints = {"list": "members", "autocomplete": "off", "autocapitalize": "off"}
            self.fields[f"player_{seat}"] = forms.CharField(
                max_length=80,
                required=False,
                initial="" if seat else me.name,
                widget=forms.TextInput({"aria-label": label, "placeholder": label, **hints}),
            )

    def clean(self) -> None:
        if not self.errors and any(
            not seat.player and (seat.score is not None or seat.breakdown)
            for seat in self.entries()
        ):
            raise forms.ValidationError("A score has no player beside it.")

    def arguments(self) -> dict[str, Any]:
        day = self.cleaned_data["played_on"]
        noon = day and datetime.combine(day, time(12), timezone.get_current_timezone())
        return {
            "game": self.rules.name,
            "seats": [seat for seat in self.entries() if seat.player],
            "played_at": None if day == timezone.localdate() else noon,
            "rated": not self.cleaned_data["unrated"],
            "another": self.cleaned_data["another"],
        }


class ResultForm(SeatsForm):
    """The result of a stored game. It names the players that it showed, in case they change."""

    version = forms.IntegerField(required=False, widget=forms.HiddenInput)
    reason = forms.CharField(max_length=300, required=False, help_text="It is shown in the log.")
    rank_by = forms.ChoiceField(
        label="Which should decide?",
        required=False,
        choices=RankBy.choices,
        widget=forms.RadioSelect,
    )

    def __init__(self, game: CardboardGame, data: Any = None) -> None:
        sides: list[CardboardSide] = list(game.sides.all())
        super().__init__(game.rules, [str(side) for side in sides], data)
        placed = [side for side in sides if side.place]
        # Where the scores alone give the places, correcting a score should be enough.
        scores = [side.score for side in placed if side.score is not None]
        follow_scores = places_by(scores) == tuple(side.place for side in placed)
        self.initial["version"] = game.version
        for side in sides:
            self.fields[f"player_{side.seat}"] = forms.CharField(
                required=False, widget=forms.HiddenInput
            )
            self.fields[f"forfeit_{side.seat}"] = forms.BooleanField(
                label=f"{side} did not play", required=False
            )
            initial = {
                "player": side.player.handle,
                "character": side.character,
                "score": side.score,
                "place": None if follow_scores else side.place,
                "forfeit": bool(placed) and not side.place,
            }
            if game.has_score_pad:
                initial |= {f"pad_{id}": points for id, points in side.breakdown.items()}
            self.initial.update({f"{part}_{side.seat}": value for part, value in initial.items()})

    def asks_ranking(self) -> bool:
        return self.has_error("__all__", CONTRADICTION) or bool(self["rank_by"].data)

    def arguments(self) -> dict[str, Any]:
        ruling = {name: self.cleaned_data[name] for name in ("version", "reason", "rank_by")}
        return {"seats": self.entries(), **ruling}


class RulingForm(forms.Form):
    version = forms.IntegerField(required=False)
    reason = forms.CharField(max_length=300, required=False)


class ConfirmationForm(forms.Form):
    revision = forms.IntegerField()
    report = forms.IntegerField(required=False)


def _points(label: str, **attributes: str) -> forms.IntegerField:
    widget = forms.NumberInput({"aria-label": label, **attributes})
    return forms.IntegerField(label=label, required=False, widget=widget)
