"""The filters of the pages and the API. Each is a parameter in the address."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django import forms
from django.db.models import Exists, OuterRef, Q
from django.http import Http404, HttpRequest

from games import AnyGame, all_games, get_game
from portal.accounts.identity import player_of
from portal.clubs.models import Club, Membership
from portal.records.models import Edition, Record
from portal.refusals import Refusal
from portal.stats.ledger import BANDS
from portal.stats.models import Company
from portal.stats.periods import PERIOD, period_label, periods_since
from portal.stats.words import table_size

ALL = "all"
STANDARD = "standard"
CLUBS_OFFERED = 50
COMPANIES = {
    "false": [Company.PEOPLE, Company.MIXED],
    "none": [Company.PEOPLE],
    "true": list(Company),
}


@dataclass(frozen=True, slots=True)
class Selection:
    """Which seats some figures are about."""

    game: AnyGame
    seats: int | None = None
    period: str = ""
    band: str = ""
    edition: str = ALL
    club: Club | None = None
    bots: str = "false"

    def of_edition(self) -> Q:
        if self.edition == STANDARD:
            return Q(edition__in=[self.game.edition.id, ""])
        return Q() if self.edition == ALL else Q(edition=self.edition)

    def of_seats(self) -> Q:
        """The conditions that slices and appearances share."""
        wanted = Q(game=self.game.name, company__in=COMPANIES[self.bots]) & self.of_edition()
        wanted &= Q(seats=self.seats) if self.seats else Q(seats__gt=1)
        return wanted & Q(band=self.band) if self.band else wanted


def choice(label: str, about: str) -> forms.ChoiceField:
    """A field whose choices `Filters.offer` gives. The first of them is its default."""
    return forms.ChoiceField(label=label, help_text=about, required=False)


def flag(label: str, about: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=about, required=False)


class Filters(forms.Form):
    """Reads a request's parameters, or refuses them. A subclass declares those that it takes."""

    def __init__(self, request: HttpRequest, game: AnyGame | None = None, **fixed: str) -> None:
        super().__init__(
            {k: v.strip() for k, v in request.GET.dict().items()} | fixed, label_suffix=""
        )
        self.data = dict(self.data)
        self.viewer = player_of(request)
        self.game = game or game_in(request)
        self.chosen_club = self._club()
        for field in self.fields.values():
            field.help_text = ""  # It is for the API's schema.
        self.prepare()
        if not self.is_valid():
            faults = (
                f"{name}: {' '.join(map(str, errors))}" for name, errors in self.errors.items()
            )
            raise Refusal(" ".join(faults), "invalid")

    def prepare(self) -> None:
        """Give each field its choices."""

    def offer(self, name: str, choices: Iterable[tuple[Any, str]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = offered = [(str(value), label) for value, label in choices]
        self.data[name] = self.data.get(name) or offered[0][0]  # type: ignore[index]
        known = ", ".join(value for value, _ in offered if value).replace("%", "%%")
        field.error_messages = {"invalid_choice": f'There is no "%(value)s". There are: {known}.'}
        if len(offered) == 1:
            field.widget = forms.HiddenInput()

    def offer_seats(self, default: str) -> None:
        counts = [(n, table_size(n)) for n in self.game.seat_counts]
        self.offer("seats", [("", default), *counts])

    def offer_periods(self) -> None:
        first = Record.objects.order_by("played_at").values_list("played_at", flat=True).first()
        periods, asked = periods_since(first), self.data.get("period", "")
        if asked not in periods and PERIOD.fullmatch(asked):
            periods.append(asked)
        self.offer("period", [(period, period_label(period)) for period in periods])

    def offer_editions(self, *first: tuple[str, str]) -> None:
        current = self.game.edition
        stored = Edition.objects.filter(game=self.game.name).exclude(pk=current.id)
        others = list(stored.order_by("-added_at").values_list("pk", "name", "added_at"))
        # The latest edition of a name also answers to that name.
        by_name = {name: pk for pk, name, _ in reversed(others)} | {current.name: current.id}
        asked = self.data.get("edition", "")
        if asked not in dict(first):
            self.data["edition"] = by_name.get(asked, asked)  # type: ignore[index]
        labels = [(pk, f"{name}, added {added:%d %b %Y}") for pk, name, added in others]
        self.offer("edition", [*first, (current.id, f"{current.name} (current)"), *labels])
        if not others:
            self.fields["edition"].widget = forms.HiddenInput()

    def offer_clubs(self, default: str) -> None:
        joined = Exists(Membership.objects.filter(club=OuterRef("pk"), player=self.viewer))
        clubs = Club.objects.visible_to(self.viewer).order_by(joined.desc(), "name")
        names = dict(clubs.values_list("slug", "name")[:CLUBS_OFFERED])
        chosen = {self.chosen_club.slug: self.chosen_club.name} if self.chosen_club else {}
        self.offer("club", [("", default), *(names | chosen).items()])

    @property
    def selection(self) -> Selection:
        data = self.cleaned_data
        given = {name: data[name] for name in ("period", "band", "edition", "bots") if name in data}
        seats = int(data["seats"]) if data.get("seats") else None
        return Selection(self.game, seats, club=self.chosen_club, **given)

    def _club(self) -> Club | None:
        if "club" not in self.fields or not self.data.get("club"):
            return None
        club: Club | None = (
            Club.objects.visible_to(self.viewer).filter(slug=self.data["club"]).first()
        )
        if club is None:
            raise Http404("There is no such club.")
        return club


class FigureFilters(Filters):
    seats = choice("Players", "The number of seats. Solo games count only when this is 1.")
    period = choice("Period", "A year such as 2026, or a month such as 2026-03.")
    band = choice("Rating", f"The seat's rating before the game: {', '.join(BANDS)}.")
    edition = choice(
        "Edition",
        "An edition's id or name, `all`, or `standard`: the current one and games over the table.",
    )
    club = choice("Club", "A club's slug.")
    bots = choice("Bots", "`true` counts bots' seats too; `none` counts only games with no bot.")

    def prepare(self) -> None:
        self.data["bots"] = str(self.data.get("bots", "")).lower()  # type: ignore[index]
        self.offer_seats("Two or more")
        self.offer_periods()
        self.offer("band", [("", "Any"), *BANDS.items()])
        self.offer_editions((STANDARD, "Standard"), (ALL, "All editions"))
        self.offer_clubs("Whole site")
        labels = ["People's seats", "No bot at the table", "Bots' seats too"]
        self.offer("bots", zip(COMPANIES, labels, strict=True))


class CareerFilters(Filters):
    seats = choice("Players", "The number of seats.")
    edition = choice("Edition", "An edition's id or name. By default, all of them.")

    def prepare(self) -> None:
        self.offer_seats("Any number")
        self.offer_editions((ALL, "All editions"))


class RatingFilters(Filters):
    practice = forms.BooleanField(required=False, widget=forms.HiddenInput)
    club = choice("A club's list", "")
    idle = flag("Show idle players", "")

    def prepare(self) -> None:
        self.offer_clubs("None")


def game_in(request: HttpRequest, among: list[AnyGame] | None = None) -> AnyGame:
    """The game that the address names, or else the first."""
    name, names = request.GET.get("game"), [game.name for game in all_games()]
    if name and name not in names:
        raise Refusal(f'game: There is no "{name}". There are: {", ".join(names)}.', "invalid")
    return get_game(name) if name else (among or all_games())[0]
