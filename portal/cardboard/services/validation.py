"""Validates a cardboard game as someone entered it: its players, characters and score pad."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta

from django.utils import timezone

from games import AnyGame
from portal.accounts.models import Player
from portal.accounts.names import caseless, tidy
from portal.clubs.models import Club
from portal.clubs.queries import Directory
from portal.competitions.outcomes import Outcome
from portal.competitions.services.claims import LARGEST_SCORE, Claim, ranked
from portal.core.exceptions import Refusal

EARLIEST = datetime(2000, 1, 1, tzinfo=UTC)
FAST_CLOCK = timedelta(minutes=10)
"""How far ahead of the site's clock a caller's may be."""


@dataclass(frozen=True, slots=True)
class SeatEntry:
    """One seat as entered. `player` is a name or a handle, and only a new game needs it."""

    player: str = ""
    score: int | None = None
    place: int | None = None
    forfeit: bool = False
    character: str | None = None
    """An id or a name. None leaves a stored one as it is."""
    breakdown: Mapping[str, int] = field(default_factory=dict)


def seat_counts(rules: AnyGame) -> list[int]:
    return [count for count in rules.seat_counts if count > 1]


def check_seat_count(rules: AnyGame, count: int) -> None:
    if count not in (counts := seat_counts(rules)):
        raise Refusal(f"A game of {rules.title} needs {counts[0]} to {counts[-1]} players here.")


def check_time(played_at: datetime) -> None:
    if not EARLIEST <= played_at <= timezone.now() + FAST_CLOCK:
        raise Refusal(f"A game was played between {EARLIEST.year} and now.")


def players_of(club: Club, seats: Sequence[SeatEntry]) -> list[Player]:
    directory = Directory(club)
    players: list[Player] = []
    for seat in seats:
        player = directory.find(seat.player)
        if player is None or player.level:
            text = f"{club} has no member called {seat.player!r}. An organiser can add a guest."
            raise Refusal(text, "unknown_player")
        if player in players:
            raise Refusal(f"{player} is named twice.")
        players.append(player)
    return players


def is_called(player: Player, name: str) -> bool:
    return name == player.handle or caseless(tidy(name)) == caseless(player.name)


def cleaned(rules: AnyGame, seats: Sequence[SeatEntry]) -> list[SeatEntry]:
    """The seats with their characters as ids, and with each score pad filled in and added up."""
    if len({bool(seat.breakdown) for seat in seats if not seat.forfeit}) > 1:
        raise Refusal("Fill in the score pad for everyone, or for nobody.")
    return [
        replace(_added_up(rules, seat), character=_character_id(rules, seat.character))
        for seat in seats
    ]


def outcomes_from(seats: Sequence[SeatEntry], rank_by: str = "") -> list[Outcome]:
    if sum(not seat.forfeit for seat in seats) < 2:
        raise Refusal("At least two must have played. An organiser can void a game that was not.")
    return ranked([Claim(seat.place, seat.score, seat.forfeit) for seat in seats], rank_by)


def _character_id(rules: AnyGame, asked: str | None) -> str | None:
    if not asked:
        return asked
    for character in rules.characters:
        if caseless(tidy(asked)) in (character.id, caseless(character.label)):
            return character.id
    raise Refusal(f"{rules.title} has no character called {asked!r}.", "unknown_character")


def _added_up(rules: AnyGame, seat: SeatEntry) -> SeatEntry:
    if seat.forfeit or not seat.breakdown:
        return replace(seat, breakdown={})
    known = [category.id for category in rules.categories]
    if not set(seat.breakdown) <= set(known):
        raise Refusal(f"The score pad of {rules.title} has only: {', '.join(known)}.")
    if any(abs(points) > LARGEST_SCORE for points in seat.breakdown.values()):
        raise Refusal(f"A score is at most {LARGEST_SCORE:,}.")
    total = sum(seat.breakdown.values())
    if seat.score not in (None, total):
        raise Refusal(
            f"A column of the score pad adds up to {total}, but its score is {seat.score}."
        )
    return replace(seat, score=total, breakdown={id: seat.breakdown.get(id, 0) for id in known})
