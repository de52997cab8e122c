"""The base of the filter forms, which the pages and the API both fill from the query string."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.db.models import Exists, OuterRef
from django.http import Http404, HttpRequest

from games import AnyGame, all_games, get_game
from portal.accounts.identity import player_of
from portal.clubs.models import Club, Membership
from portal.core.exceptions import Refusal
from portal.listings.periods import PERIOD, period_label, periods_since
from portal.listings.wording import table_size
from portal.records.models import Edition, Record

ALL = "all"
CLUBS_OFFERED = 50


def choice(label: str, about: str) -> forms.ChoiceField:
    """Make an optional choice field. The form's `prepare` gives it its choices."""
    return forms.ChoiceField(label=label, help_text=about, required=False)


def flag(label: str, about: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=about, required=False)


class Filters(forms.Form):
    """A form bound to the query string, which raises Refusal at once if that is invalid.

    A subclass declares its fields and sets their choices in `prepare`. Keyword arguments override
    the request's parameters.
    """

    def __init__(self, request: HttpRequest, game: AnyGame | None = None, **fixed: str) -> None:
        super().__init__(
            {k: v.strip() for k, v in request.GET.dict().items()} | fixed, label_suffix=""
        )
        self.data = dict(self.data)
        self.viewer = player_of(request)
        self.game = game or game_from_query(request)
        self.chosen_club = self._club()
        for field in self.fields.values():
            field.help_text = ""  # Help texts are for the API's schema, not the page.
        self.prepare()
        if not self.is_valid():
            messages = (
                f"{name}: {' '.join(map(str, errors))}" for name, errors in self.errors.items()
            )
            raise Refusal(" ".join(messages), "invalid")

    def prepare(self) -> None:
        """Set the fields' choices. This runs before validation."""

    def set_choices(self, name: str, choices: Iterable[tuple[Any, str]]) -> None:
        """Set a field's choices. The first is the default, and a field with only one is hidden."""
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
        self.set_choices("seats", [("", default), *counts])

    def offer_periods(self) -> None:
        first = Record.objects.order_by("played_at").values_list("played_at", flat=True).first()
        periods, asked = periods_since(first), self.data.get("period", "")
        if asked not in periods and PERIOD.fullmatch(asked):
            periods.append(asked)
        self.set_choices("period", [(period, period_label(period)) for period in periods])

    def offer_editions(self, *first: tuple[str, str]) -> None:
        """Offer the `first` choices, then the current edition, then the game's other editions."""
        current = self.game.newest_edition
        stored = Edition.objects.filter(game=self.game.name).exclude(pk=current.id)
        others = list(stored.order_by("-added_at").values_list("pk", "name", "added_at"))
        # An edition may be given by name, which means the latest one of that name.
        by_name = {name: pk for pk, name, _ in reversed(others)} | {current.name: current.id}
        asked = self.data.get("edition", "")
        if asked not in dict(first):
            self.data["edition"] = by_name.get(asked, asked)  # type: ignore[index]
        labels = [(pk, f"{name}, added {added:%d %b %Y}") for pk, name, added in others]
        self.set_choices("edition", [*first, (current.id, f"{current.name} (current)"), *labels])
        if not others:
            self.fields["edition"].widget = forms.HiddenInput()

    def offer_clubs(self, default: str) -> None:
        """Offer the clubs that the viewer may see, their own first. `default` labels "no club"."""
        joined = Exists(Membership.objects.filter(club=OuterRef("pk"), player=self.viewer))
        clubs = Club.objects.visible_to(self.viewer).order_by(joined.desc(), "name")
        names = dict(clubs.values_list("slug", "name")[:CLUBS_OFFERED])
        chosen = {self.chosen_club.slug: self.chosen_club.name} if self.chosen_club else {}
        self.set_choices("club", [("", default), *(names | chosen).items()])

    def _club(self) -> Club | None:
        if "club" not in self.fields or not self.data.get("club"):
            return None
        club: Club | None = (
            Club.objects.visible_to(self.viewer).filter(slug=self.data["club"]).first()
        )
        if club is None:
            raise Http404("There is no such club.")
        return club


def game_from_query(request: HttpRequest, among: list[AnyGame] | None = None) -> AnyGame:
    """Return the game that `?game=` names. The default is the first of `among`, or of all games."""
    name, names = request.GET.get("game"), [game.name for game in all_games()]
    if name and name not in names:
        raise Refusal(f'game: There is no "{name}". There are: {", ".join(names)}.', "invalid")
    return get_game(name) if name else (among or all_games())[0]
