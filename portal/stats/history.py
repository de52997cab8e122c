"""The games behind the figures, a row for each seat."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django import forms
from django.db.models import Exists, OuterRef, Q, QuerySet

from portal.accounts.models import Player
from portal.records.models import Placing, Record
from portal.stats.filters import ALL, COMPANIES, STANDARD, FigureFilters, choice
from portal.stats.models import Appearance
from portal.stats.periods import bounds
from portal.stats.players import find_player
from portal.stats.words import ordinal, table_size

ANY = "any"


@dataclass(frozen=True, slots=True)
class Outing:
    """A seat, with its record and everyone at the table."""

    seat: Appearance
    record: Record
    player: Player
    rivals: list[Player]

    @property
    def character(self) -> str | None:
        return self.seat.character or None

    @property
    def place(self) -> int | None:
        return self.seat.place if self.rivals else None


class HistoryFilters(FigureFilters):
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
    """A name that was asked for, and is nobody's."""

    field_order = ["player", "rival", "character", "place"]

    def prepare(self) -> None:
        asked = dict(self.data)
        if asked.get("player"):
            # All their games, unless the address says otherwise.
            usual = {"seats": ANY, "edition": ALL, "bots": "true"}
            self.data = asked | {name: asked.get(name) or usual[name] for name in usual}
        super().prepare()
        most = range(max(self.game.seat_counts))
        counts = [(n, table_size(n)) for n in self.game.seat_counts]
        self.offer("seats", [("many", "Two or more"), (ANY, "Any number"), *counts])
        characters = [("", "Any"), *((each.id, each.label) for each in self.game.characters)]
        self.offer("character", characters)
        self.offer("versus", characters)
        self.offer(
            "trait", [("", "Anything"), *((each.id, each.label) for each in self.game.traits)]
        )
        self.offer("position", [("", "Any"), *((n, ordinal(n + 1)) for n in most)])
        self.offer("place", [("", "Any"), *((n + 1, ordinal(n + 1)) for n in most)])
        self.offer("list", [("", "Any list, or none"), *Record.Pool.choices])

    def clean(self) -> None:
        self.subject, self.opponent = self._named("player"), self._named("rival")

    def in_force(self) -> Iterator[str]:
        """In words, the filters that narrow the list."""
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
        """Latest first."""
        data, player, rival = self.cleaned_data, self.subject, self.opponent
        rows = (
            Appearance.objects.none() if self.unknown else Appearance.objects.filter(self._chosen())
        )
        if player:
            sitters = [player, rival] if rival else [player]
            rows = rows.filter(player=player).visible_to(self.viewer, *sitters)
        else:
            # As the figures by character count them.
            rows = rows.filter(left=False).visible_to(self.viewer if self.chosen_club else None)
        others = Appearance.objects.filter(record=OuterRef("record")).exclude(seat=OuterRef("seat"))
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

    def _chosen(self) -> Q:
        data = self.cleaned_data
        exact = {
            name: data[name] for name in ("band", "character", "position", "place") if data[name]
        }
        wanted = Q(game=self.game.name, **exact)
        if data["bots"] != "true":
            wanted &= Q(company__in=COMPANIES[data["bots"]])
        if data["edition"] != ALL:
            standard = [self.game.edition.id, ""]
            wanted &= Q(edition__in=standard if data["edition"] == STANDARD else [data["edition"]])
        if data["seats"] != ANY:
            wanted &= Q(seats=data["seats"]) if data["seats"].isdigit() else Q(seats__gt=1)
        if data["period"]:
            start, end = bounds(data["period"])
            wanted &= Q(played_at__gte=start, played_at__lt=end)
        if data["list"]:
            wanted &= Q(record__pool=data["list"])
        if data["trait"]:
            wanted &= Q(traits__contains=f" {data['trait']} ")
        return wanted & Q(club=self.chosen_club) if self.chosen_club else wanted


def outings(seats: Iterable[Appearance]) -> list[Outing]:
    """Those of a record that has just been deleted are left out."""
    seats = list(seats)
    ids = {seat.record_id for seat in seats}
    records = Record.objects.only("public_id", "game", "played_at").in_bulk(ids)
    tables: dict[int, dict[int, Player]] = {pk: {} for pk in ids}
    placings = Placing.objects.filter(record__in=ids).select_related("player__user")
    for placing in placings.defer("breakdown", "traits", "progress"):
        tables[placing.record_id][placing.seat] = placing.player
    return [
        Outing(
            seat,
            records[seat.record_id],
            table[seat.seat],
            [p for n, p in table.items() if n != seat.seat],
        )
        for seat in seats
        if seat.record_id in records and seat.seat in (table := tables[seat.record_id])
    ]
