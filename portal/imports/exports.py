"""Exports a club's results as a table with a row per seat, which can be imported again."""

import datetime as dt
from collections.abc import Iterator
from itertools import count, groupby
from operator import attrgetter

from games import AnyGame
from portal.accounts.models import Player
from portal.clubs.models import Club
from portal.imports.parsers.text import fold
from portal.records.models import ORDER_OF_PLAY, Placing, Record

HEADER = [
    "title",
    "game",
    "date",
    "time",
    "player",
    "place",
    "score",
    "character",
    "turn order",
    "rated",
]


def result_rows(club: Club, game: AnyGame, viewer: Player | None) -> Iterator[list[object]]:
    """Yield the rows in order of play, with times in UTC. Voided and solo games are left out."""
    records = Record.objects.of_club(club).visible_to(viewer)
    records = records.filter(game=game.name, seat_count__gt=1)
    placings = Placing.objects.filter(record__in=records).order_by(
        *(f"record__{field}" for field in ORDER_OF_PLAY), "seat"
    )
    rows = placings.values_list(
        *("record__public_id", "record__played_at", "record__rated"),
        *("record__origin__number", "record__origin__timed"),
        *("player_id", "player__name", "place", "score", "character", "position"),
        named=True,
    )
    characters = {each.id: each.label for each in game.characters}
    names = UniqueNames()
    numbers: set[tuple[dt.date, str]] = set()
    for public_id, group in groupby(rows.iterator(), attrgetter("record__public_id")):
        seats = list(group)
        first = seats[0]
        played_at, number = first.record__played_at, first.record__origin__number
        # An imported game keeps its own number, unless another game of that day has it.
        if not number or (played_at.date(), number) in numbers:
            number = public_id
        numbers.add((played_at.date(), number))
        time = "" if first.record__origin__timed is False else f"{played_at:%H:%M:%S}"
        for index, seat in enumerate(seats):
            earlier = sum(other.player_id == seat.player_id for other in seats[:index])
            yield [
                *(game.title, number, played_at.date(), time),
                names.of(seat.player_id, earlier, seat.player__name),
                *(seat.place, seat.score, characters.get(seat.character)),
                None if seat.position is None else seat.position + 1,
                "yes" if first.record__rated else "no",
            ]


class UniqueNames:
    """Numbers repeated names, as "Ann" and "Ann (2)": for namesakes, or a bot with two seats."""

    def __init__(self) -> None:
        self.given: dict[tuple[int, int], str] = {}
        self.taken: set[str] = set()

    def of(self, player_id: int, earlier_seats: int, name: str) -> str:
        key = player_id, earlier_seats
        if key not in self.given:
            candidates = (name if n == 1 else f"{name[:70]} ({n})" for n in count(1))
            self.given[key] = next(each for each in candidates if fold(each) not in self.taken)
            self.taken.add(fold(self.given[key]))
        return self.given[key]
