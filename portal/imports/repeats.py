"""Finds the games of a file that a club has already.

Each game of the club can stand for only one game of the file, so that two with the same result in
one file are two games.
"""

import datetime as dt
import hashlib
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby

from portal.clubs.models import Club
from portal.imports.people import Person
from portal.imports.reading import PlayedGame, Reading
from portal.imports.reading.text import fold
from portal.records.models import Placing

ALREADY_THERE = "The club has this game already."
CHANGED = (
    "The club has a game with this number, date and players, but another result. Correct that "
    "game or take its import back. If this is another game, give it another number."
)


@dataclass(eq=False, slots=True)
class Entry:
    """A game of the club or of the file, as far as it is needed to compare them."""

    date: dt.date
    seats: frozenset[tuple[Hashable, int, int | None]]
    """Each seat's player, place and score."""
    fingerprint: str
    number: str = ""
    minute: str = ""
    record_id: str = ""
    paired: bool = False


Keys = Callable[[Entry], list[Hashable]]


def fingerprint(game: PlayedGame) -> str:
    """The same for the same date, names and result, whatever became of the players since."""
    seats = sorted((fold(seat.player), seat.place, seat.score or 0) for seat in game.seats)
    return hashlib.blake2b(ascii((str(game.date), seats)).encode(), digest_size=16).hexdigest()


def find_repeats(
    reading: Reading, people: Mapping[str, Person], club: Club, game: str
) -> dict[int, str]:
    """Why each repeated game is left out, by its position in `reading.games`."""
    dates = [each.date for each in reading.games]
    held = list(_club_entries(club, game, reading.source, min(dates), max(dates))) if dates else []
    if not held:
        return {}
    offered = [_file_entry(each, people) for each in reading.games]
    reasons: dict[int, str] = {}

    def pair(reason: str, of_club: Keys, of_file: Keys) -> None:
        waiting: dict[Hashable, list[Entry]] = defaultdict(list)
        for entry in held:
            for key in () if entry.paired else of_club(entry):
                waiting[key].append(entry)
        for index, entry in enumerate(offered):
            for key in () if entry.paired else of_file(entry):
                candidates = waiting.get(key, [])
                while candidates and not entry.paired:
                    if not (twin := candidates.pop()).paired:
                        twin.paired = entry.paired = True
                        reasons[index] = reason

    # An export names each game by its record. Then the surest likeness goes first.
    pair(ALREADY_THERE, lambda entry: [entry.record_id], lambda entry: [entry.number])
    pair(ALREADY_THERE, _by_number, _by_number)
    pair(CHANGED, _by_number_and_players, _by_number_and_players)
    pair(ALREADY_THERE, _by_blanks, _by_agreement)
    results = {key for entry in held for key in _by_result(entry)}
    for entry, played in zip(offered, reading.games, strict=True):
        if not entry.paired and not results.isdisjoint(_by_result(entry)):
            reading.remark(played.line, "It is new, but another game that day has the same result.")
    return reasons


def _by_result(entry: Entry) -> list[Hashable]:
    return [entry.fingerprint, (entry.date, entry.seats)]


def _by_number(entry: Entry) -> list[Hashable]:
    return [(result, entry.number) for result in _by_result(entry) if entry.number]


def _by_number_and_players(entry: Entry) -> list[Hashable]:
    players = frozenset(player for player, _, _ in entry.seats)
    return [(entry.date, entry.number, players)] if entry.number else []


def _by_blanks(entry: Entry) -> list[Hashable]:
    """A game of the club, under its result, whether it has a number, and its time or any."""
    minutes = (entry.minute, None)
    return [(key, bool(entry.number), minute) for key in _by_result(entry) for minute in minutes]


def _by_agreement(entry: Entry) -> list[Hashable]:
    """The keys of `_by_blanks` that neither a number nor a time of this game contradicts."""
    minutes = (entry.minute, "") if entry.minute else (None,)
    numbered = (False,) if entry.number else (False, True)
    return [
        (key, has, minute) for minute in minutes for has in numbered for key in _by_result(entry)
    ]


def _file_entry(game: PlayedGame, people: Mapping[str, Person]) -> Entry:
    def who(name: str) -> Hashable:
        player = people[name].player
        return player.pk if player else name

    seats = frozenset((who(seat.player), seat.place, seat.score) for seat in game.seats)
    minute = f"{game.time:%H:%M}" if game.time else ""
    return Entry(game.date, seats, fingerprint(game), game.number, minute)


def _club_entries(
    club: Club, game: str, source: str, first: dt.date, last: dt.date
) -> Iterator[Entry]:
    """Voided games count too, or each later file would bring them back."""
    origin = [f"record__origin__{field}" for field in ("source", "number", "timed", "fingerprint")]
    rows = Placing.objects.filter(
        record__club=club,
        record__game=game,
        record__played_at__gte=dt.datetime.combine(first, dt.time.min, dt.UTC),
        record__played_at__lte=dt.datetime.combine(last, dt.time.max, dt.UTC),
    ).values_list("record__public_id", "record__played_at", *origin, "player", "place", "score")
    for heading, seats in groupby(rows.iterator(), lambda row: row[:-3]):
        record_id, played_at, its_source, number, timed, its_fingerprint = heading
        # Two programs number, and stamp, the same game differently.
        comparable = its_source == source
        yield Entry(
            played_at.date(),
            frozenset(seat[-3:] for seat in seats),
            its_fingerprint or record_id,
            number if comparable else "",
            f"{played_at:%H:%M}" if comparable and timed else "",
            record_id,
        )
