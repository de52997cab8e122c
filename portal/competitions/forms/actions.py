"""The forms of an organiser's actions, such as adding a player or extending a deadline."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from django import forms

import bots
from portal.accounts.models import Player
from portal.competitions.forms.fields import LengthField
from portal.competitions.models import Competition, Entry
from portal.competitions.services.steps.starting import starting_field
from portal.competitions.services.validation import outline
from portal.core.exceptions import Refusal


class ActionForm(forms.Form):
    """A form about one `subject`, a competition or a fixture, that feeds a service function."""

    def __init__(self, subject: Any, data: Any = None) -> None:
        super().__init__(data, label_suffix="")
        self.subject = subject
        self.warnings: list[str] = []
        self.add_fields()
        self.order_fields([name for name in self.fields if name != "reason"])

    def add_fields(self) -> None:
        """Add the fields that depend on the subject."""

    def arguments(self) -> dict[str, Any]:
        """The keyword arguments for the service function."""
        return dict(self.cleaned_data)

    def take_result(self, answer: Any) -> None:
        """Receive what the service function returned, to take any warnings from it."""

    def show_refusal(self, refusal: Refusal) -> None:
        self.add_error(None, forms.ValidationError(refusal.detail, refusal.code))


class StartForm(ActionForm):
    def note(self) -> str:
        competition = self.subject
        field = starting_field(competition)
        left_out = [e for e in competition.entries.placed().in_order() if e not in field]
        text = outline(competition, len(field)) if len(field) > 1 else ""
        if left_out:
            why = "checked in" if competition.is_checking_in else "reconfirmed"
            text += f" Left out, not having {why}: {', '.join(map(str, left_out))}."
        return text


class ReasonForm(ActionForm):
    reason = forms.CharField(max_length=300, required=False, help_text="Shown in the public log.")


class ExtendForm(ReasonForm):
    by = LengthField(label="Extra time")


class RosterForm(ActionForm):
    roster = forms.CharField(label="Names", max_length=50_000, widget=forms.Textarea({"rows": 12}))

    def add_fields(self) -> None:
        text = "One a line, best first."
        if self.subject.format.has_divisions:
            text += " Add a comma and a division to choose one, as in: ann, 2"
        if self.subject.over_the_table:
            text += " A name that is new to the club becomes a guest."
        self.fields["roster"].help_text = text

    def take_result(self, answer: list[str]) -> None:
        self.warnings = answer


class AddEntrantForm(ReasonForm):
    def add_fields(self) -> None:
        competition = self.subject
        entered = [entry.player for entry in competition.entries.active().in_order()]
        free = _eligible(competition, entered, competition.allow_bots)
        self.fields["player"] = choose_player("Player", free)
        self.fields["player"].help_text = "Someone who is not listed must first join the club."
        if competition.over_the_table:
            self.fields["player"].required = False
            self.fields["player"].help_text = ""
            self.fields["guest"] = forms.CharField(
                label="Or a new guest's name", max_length=80, required=False
            )
        numbers = {entry.division for entry in competition.entries.seeded()}
        if competition.format.has_divisions and numbers:
            self.fields["division"] = division_field(competition, len(numbers), "Division")

    def clean(self) -> None:
        if "guest" in self.fields and bool(self["guest"].data) == bool(self["player"].data):
            raise forms.ValidationError("Choose a member, or name a new guest.")

    def arguments(self) -> dict[str, Any]:
        asked = dict(self.cleaned_data)
        asked["player"] = asked.pop("guest", "") or asked["player"]
        return asked


class WithdrawForm(ReasonForm):
    def add_fields(self) -> None:
        entries = self.subject.entries.exclude(status=Entry.Status.WITHDRAWN).in_order()
        self.players = {entry.player.handle: entry.player for entry in entries}
        self.fields["player"] = choose_player("Player", self.players.values())

    def arguments(self) -> dict[str, Any]:
        return {**self.cleaned_data, "player": self.players[self.cleaned_data["player"]]}


class SwapForm(ReasonForm):
    def add_fields(self) -> None:
        players = [entry.player for entry in self.subject.entries.active().in_order()]
        self.fields["first"] = choose_player("This player", players)
        self.fields["second"] = choose_player("Changes seats with", players)


class GuestChallengeForm(ActionForm):
    def add_fields(self) -> None:
        entries = self.subject.entries.active().in_order()
        self.players = {entry.player.handle: entry.player for entry in entries}
        guests = [player for player in self.players.values() if player.user is None]
        self.fields["challenger"] = choose_player("Guest", guests)
        self.fields["defenders"] = forms.MultipleChoiceField(
            label="Challenges",
            choices=[(e.player.handle, f"{e.rank}. {e}") for e in entries.order_by("rank")],
            widget=forms.CheckboxSelectMultiple,
        )

    def arguments(self) -> dict[str, Any]:
        defenders = [self.players[handle] for handle in self.cleaned_data["defenders"]]
        return {"challenger": self.players[self.cleaned_data["challenger"]], "defenders": defenders}


class SubstituteForm(ReasonForm):
    def add_fields(self) -> None:
        seated, competition = self.subject.seated(), self.subject.competition
        self.fields["seat"] = forms.TypedChoiceField(
            label="In the seat of", coerce=int, choices=[(side.seat, str(side)) for side in seated]
        )
        taken = [side.player for side in seated]
        free = _eligible(competition, taken, not competition.over_the_table)
        self.fields["player"] = choose_player("Player", free)
        if any(side.substitute for side in seated):
            self.fields["player"].help_text = "To give a seat back, choose its entrant."


class DivisionsForm(ActionForm):
    def add_fields(self) -> None:
        self.preview = self.subject.format.preview_divisions()
        for entry in chain(*self.preview):
            count = max(len(self.preview) + 1, entry.division or 0)
            field = division_field(self.subject, count, f"Division of {entry}")
            field.initial = entry.division
            field.widget.attrs["aria-label"] = field.label
            self.fields[f"of_{entry.player.handle}"] = field

    def divisions(self) -> list[tuple[str, list[tuple[Entry, forms.BoundField]]]]:
        return [
            (
                self.subject.division_name(number),
                [(entry, self[f"of_{entry.player.handle}"]) for entry in entries],
            )
            for number, entries in enumerate(self.preview, 1)
        ]

    def arguments(self) -> dict[str, Any]:
        chosen = {name.removeprefix("of_"): number for name, number in self.cleaned_data.items()}
        return {"divisions": chosen}


def division_field(league: Competition, count: int, label: str) -> forms.TypedChoiceField:
    names = [(n, league.division_name(n)) for n in range(1, count + 1)]
    choices = [("", "Automatic"), *names]
    return forms.TypedChoiceField(
        label=label, required=False, coerce=int, empty_value=None, choices=choices
    )


def _eligible(competition: Competition, taken: list[Player], with_bots: bool) -> list[Player]:
    members = [p for p in competition.club.players() if p.user or competition.over_the_table]
    levels = bots.levels(competition.game) if with_bots else ()
    return [p for p in (*members, *map(Player.objects.bot, levels)) if p not in taken]


def choose_player(label: str, players: Iterable[Player]) -> forms.ChoiceField:
    names = sorted(((p.handle, str(p)) for p in players), key=lambda choice: choice[1].casefold())
    return forms.ChoiceField(label=label, choices=[("", "Choose…"), *names])
