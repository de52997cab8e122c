"""The filters of the statistics pages, which the API accepts too."""

from collections.abc import Iterator

from django import forms
from django.db.models import Exists, OuterRef, Q, QuerySet

from portal.accounts.models import Player
from portal.listings.forms import ALL, Filters, choice, flag
from portal.listings.periods import bounds
from portal.listings.players import find_player
from portal.listings.wording import ordinal, table_size
from portal.records.models import Record
from portal.stats.models import BANDS, Appearance
from portal.stats.queries.selection import COMPANIES, STANDARD, Selection

ANY = "any"


class SelectionFilters(Filters):
    """Filters whose values can be handed to a query as a `Selection`."""

    @property
    def selection(self) -> Selection:
        data = self.cleaned_data
        given = {name: data[name] for name in ("period", "band", "edition", "bots") if name in data}
        seats = int(data["seats"]) if data.get("seats") else None
        return Selection(self.game, seats, club=self.chosen_club, **given)


class FigureFilters(SelectionFilters):
    """The filters of the character statistics."""

    seats = choice("Players", "The number of seats. Solo games count only when this is 1.")
    period = choice("Period", "A year such as 2026, or a month such as 2026-03.")
    band = choice("Rating", f"The seat's rating before the game: {', '.join(BANDS)}.")
    edition = choice(
        "Edition",
        "An edition's id or name, `all`, or `standard`: the shipped ones and games over the table.",
    )
    club = choice("Club", "A club's slug.")
    bots = choice("Bots", "`true` counts bots' seats too; `none` counts only games with no bot.")

    def prepare(self) -> None:
        self.data["bots"] = str(self.data.get("bots", "")).lower()  # type: ignore[index]
        self.offer_seats("Two or more")
        self.offer_periods()
        self.set_choices("band", [("", "Any"), *BANDS.items()])
        self.offer_editions((STANDARD, "Standard"), (ALL, "All editions"))
        self.offer_clubs("Whole site")
        labels = ["People's seats", "No bot at the table", "Bots' seats too"]
        self.set_choices("bots", zip(COMPANIES, labels, strict=True))


class CareerFilters(SelectionFilters):
    """The filters of a player's profile."""

    seats = choice("Players", "The number of seats.")
    edition = choice("Edition", "An edition's id or name. By default, all of them.")
    club = choice("Club", "A club's slug, for its games alone: imported ones count only there.")

    def prepare(self) -> None:
        self.offer_seats("Any number")
        self.offer_editions((ALL, "All editions"))
        self.offer_clubs("Whole site")


class RatingFilters(Filters):
    """Chooses a rating list."""

    practice = forms.BooleanField(required=False, widget=forms.HiddenInput)
    club = choice("A club's list", "")
    idle = flag("Show idle players", "")

    def prepare(self) -> None:
        self.offer_clubs("None")


class HistoryFilters(FigureFilters):
    """The filters of the game history. `appearances` applies them."""

    player = forms.CharField(required=False, max_length=80, help_text="A player's handle.")
    rival = forms.CharField(
        label="Against", required=False, max_length=80, help_text="Another player at the table."
    )
    character = choice("Character", "The seat's character.")
    versus = choice("Against character", "A rival's character.")
    trait = choice("Holding", "An ability card, species or bonus that the seat held.")
    position = choice("Turn order", "The seat's position in the opening turn order, from 0.")
    place = choice("Place", "The seat's place, from 1.")

    list = choice("Counts on", "Only games rated on the `site` or `practice` list.")

    unknown = ""
    """The name given as `player` or `rival`, if no such player was found."""

    field_order = ["player", "rival", "character", "place"]

    def prepare(self) -> None:
        asked = dict(self.data)
        if asked.get("player"):
            # For one player, the default is all their games.
            usual = {"seats": ANY, "edition": ALL, "bots": "true"}
            self.data = asked | {name: asked.get(name) or usual[name] for name in usual}
        super().prepare()
        most = range(max(self.game.seat_counts))
        counts = [(n, table_size(n)) for n in self.game.seat_counts]
        self.set_choices("seats", [("many", "Two or more"), (ANY, "Any number"), *counts])
        characters = [("", "Any"), *((each.id, each.label) for each in self.game.characters)]
        self.set_choices("character", characters)
        self.set_choices("versus", characters)
        self.set_choices(
            "trait", [("", "Anything"), *((each.id, each.label) for each in self.game.traits)]
        )
        self.set_choices("position", [("", "Any"), *((n, ordinal(n + 1)) for n in most)])
        self.set_choices("place", [("", "Any"), *((n + 1, ordinal(n + 1)) for n in most)])
        self.set_choices("list", [("", "Any list, or none"), *Record.Pool.choices])

    def clean(self) -> None:
        self.subject, self.opponent = self._named("player"), self._named("rival")

    def active_filters(self) -> Iterator[str]:
        """Describe each filter that narrows the list, as "Label: value"."""
        for field in self:
            value = self.cleaned_data[field.name]
            if (
                value not in ("", ANY, ALL, "true")
                and field.name != "player"
                and not field.is_hidden
            ):
                labels = dict(getattr(field.field, "choices", ()))
                yield f"{field.label}: {labels.get(value, value)}"

    def appearances(self) -> QuerySet[Appearance]:
        """Return the matching seats that the viewer may see, latest first."""
        data, player, rival = self.cleaned_data, self.subject, self.opponent
        rows = (
            Appearance.objects.none()
            if self.unknown
            else Appearance.objects.filter(self._conditions())
        )
        players = [each for each in (player, rival) if each]
        rows = rows.counted_for(self.chosen_club, *players)
        if player:
            rows = rows.filter(player=player).visible_to(self.viewer, *players)
        else:
            # The same seats that the character statistics count.
            rows = rows.filter(left=False).visible_to(self.viewer if self.chosen_club else None)
        table = Appearance.objects.filter(record=OuterRef("record"), scope=OuterRef("scope"))
        others = table.exclude(seat=OuterRef("seat"))
        if rival:
            rows = rows.filter(Exists(others.filter(player=rival)))
        if data["versus"]:
            rows = rows.filter(Exists(others.filter(character=data["versus"])))
        found: QuerySet[Appearance] = rows.order_by("-played_at", "-record_id", "seat")
        return found

    def _named(self, field: str) -> Player | None:
        name = self.cleaned_data.get(field)
        player = find_player(self.viewer, name) if name else None
        if name and player is None:
            self.unknown = name
        return player

    def _conditions(self) -> Q:
        data = self.cleaned_data
        exact = {
            name: data[name] for name in ("band", "character", "position", "place") if data[name]
        }
        wanted = Q(game=self.game.name, **exact)
        if data["bots"] != "true":
            wanted &= Q(company__in=COMPANIES[data["bots"]])
        wanted &= Selection(self.game, edition=data["edition"]).edition_filter()
        if data["seats"] != ANY:
            wanted &= Q(seats=data["seats"]) if data["seats"].isdigit() else Q(seats__gt=1)
        if data["period"]:
            start, end = bounds(data["period"])
            wanted &= Q(played_at__gte=start, played_at__lt=end)
        if data["list"]:
            wanted &= Q(record__pool=data["list"])
        if data["trait"]:
            wanted &= Q(traits__contains=f" {data['trait']} ")
        return wanted
