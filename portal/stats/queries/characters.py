"""A game's statistics by character, by trait and by turn order."""

from dataclasses import dataclass
from functools import cached_property

from django.http import Http404

from engine import Named
from games import AnyGame
from portal.accounts.models import Player
from portal.stats.arithmetic import Counts, Figures, Meetings, summed
from portal.stats.models import Mastery, Slice
from portal.stats.queries.selection import Selection

BEST_PLAYERS = 10


@dataclass(frozen=True, slots=True)
class PickStats:
    """The figures of a character or trait, and how often it was picked when it could be."""

    subject: Named
    figures: Figures
    pick_rate: float | None


@dataclass(frozen=True, slots=True)
class PositionStats:
    """The figures of one position in the opening turn order, at one size of table."""

    seats: int
    position: int
    figures: Figures


@dataclass(frozen=True, slots=True)
class Matchup:
    """One character's head-to-head record against another."""

    character: Named
    rival: Named
    meetings: Meetings


@dataclass(frozen=True, slots=True)
class PlayerStats:
    """One player's figures with a character."""

    player: Player
    figures: Figures


class GameStats:
    """A game's statistics across all players, for one choice of filters."""

    def __init__(self, selection: Selection) -> None:
        self.selection, self.game = selection, selection.game

    @cached_property
    def counts(self) -> Counts:
        chosen = self.selection
        slices = Slice.objects.filter(chosen.slice_filter(), period=chosen.period, club=chosen.club)
        return summed(slices.values_list("counts", flat=True))

    @property
    def overall(self) -> Figures:
        return Figures.under(self.counts, "all")

    def characters(self) -> list[PickStats]:
        return character_stats(self.game.characters, self.counts)

    def traits(self) -> list[PickStats]:
        rows = []
        for trait in self.game.traits:
            figures = Figures.under(self.counts, f"trait:{trait.id}")
            eligible = f"detailed:{trait.character}" if trait.character else "detailed"
            rows.append(_pick_stats(trait, figures, self.counts.get(eligible, [0])[0]))
        return rows

    def positions(self) -> list[PositionStats]:
        rows = [
            PositionStats(
                seats, position, Figures.under(self.counts, f"position:{seats}:{position}")
            )
            for seats in self.game.seat_counts
            for position in range(seats)
        ]
        return [row for row in rows if row.figures.contests]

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

    def best_players(self, character: Named) -> list[PlayerStats]:
        """Return the character's best players. Only the club and bots filters apply."""
        chosen = self.selection
        rows = Mastery.objects.filter(game=self.game.name, character=character.id, club=chosen.club)
        rows = rows if chosen.bots == "true" else rows.filter(is_bot=False)
        best = (
            rows.filter(merit__gt=0).select_related("player__user").order_by("-merit", "player_id")
        )
        return [
            PlayerStats(row.player, Figures.under(summed([row.counts]), "all"))
            for row in best[:BEST_PLAYERS]
        ]


def character_or_404(game: AnyGame, name: str) -> Named:
    for character in game.characters:
        if character.id == name:
            return character
    raise Http404("There is no such character.")


def character_stats(characters: tuple[Named, ...], counts: Counts) -> list[PickStats]:
    figures = {each: Figures.under(counts, f"character:{each.id}") for each in characters}
    seats = sum(each.games for each in figures.values())
    return [_pick_stats(character, each, seats) for character, each in figures.items()]


def _pick_stats(subject: Named, figures: Figures, out_of: int) -> PickStats:
    return PickStats(subject, figures, figures.games / out_of if out_of else None)
