"""Figures by character, by trait and by seat."""

from dataclasses import dataclass
from functools import cached_property

from django.http import Http404

from engine import Named
from games import AnyGame
from portal.accounts.models import Player
from portal.stats.counts import Counts, Figures, Meetings, summed
from portal.stats.filters import Selection
from portal.stats.models import Mastery, Slice

BEST_PLAYERS = 10


@dataclass(frozen=True, slots=True)
class Line:
    """The figures of a character or a trait."""

    subject: Named
    figures: Figures
    pick_rate: float | None


@dataclass(frozen=True, slots=True)
class SeatLine:
    seats: int
    position: int
    figures: Figures


@dataclass(frozen=True, slots=True)
class Matchup:
    character: Named
    rival: Named
    meetings: Meetings


@dataclass(frozen=True, slots=True)
class Master:
    player: Player
    figures: Figures


class Survey:
    """All the figures for one choice of filters."""

    def __init__(self, selection: Selection) -> None:
        self.selection, self.game = selection, selection.game

    @cached_property
    def counts(self) -> Counts:
        chosen = self.selection
        slices = Slice.objects.filter(chosen.of_seats(), period=chosen.period, club=chosen.club)
        return summed(slices.values_list("counts", flat=True))

    @property
    def overall(self) -> Figures:
        return Figures.under(self.counts, "all")

    def characters(self) -> list[Line]:
        return character_lines(self.game.characters, self.counts)

    def traits(self) -> list[Line]:
        lines = []
        for trait in self.game.traits:
            figures = Figures.under(self.counts, f"trait:{trait.id}")
            could = f"detailed:{trait.character}" if trait.character else "detailed"
            lines.append(_line(trait, figures, self.counts.get(could, [0])[0]))
        return lines

    def positions(self) -> list[SeatLine]:
        lines = [
            SeatLine(seats, position, Figures.under(self.counts, f"position:{seats}:{position}"))
            for seats in self.game.seat_counts
            for position in range(seats)
        ]
        return [line for line in lines if line.figures.contests]

    def matchups(self, character: Named) -> list[Matchup]:
        return [
            Matchup(
                character,
                rival,
                Meetings(*self.counts.get(f"versus:{character.id}:{rival.id}", ())),
            )
            for rival in self.game.characters
            if rival != character
        ]

    def best_players(self, character: Named) -> list[Master]:
        """Of the filters, only the club and the bots apply."""
        chosen = self.selection
        rows = Mastery.objects.filter(game=self.game.name, character=character.id, club=chosen.club)
        rows = rows if chosen.bots == "true" else rows.filter(is_bot=False)
        best = (
            rows.filter(merit__gt=0).select_related("player__user").order_by("-merit", "player_id")
        )
        return [
            Master(row.player, Figures.under(summed([row.counts]), "all"))
            for row in best[:BEST_PLAYERS]
        ]


def character_or_404(game: AnyGame, name: str) -> Named:
    for character in game.characters:
        if character.id == name:
            return character
    raise Http404("There is no such character.")


def character_lines(characters: tuple[Named, ...], counts: Counts) -> list[Line]:
    figures = {each: Figures.under(counts, f"character:{each.id}") for each in characters}
    seats = sum(each.games for each in figures.values())
    return [_line(character, each, seats) for character, each in figures.items()]


def _line(subject: Named, figures: Figures, out_of: int) -> Line:
    return Line(subject, figures, figures.games / out_of if out_of else None)
