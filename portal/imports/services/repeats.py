"""Finds the games in a file that the club already has.

Games are paired one to one, so two games with the same result in one file remain two games. `held`
is always the club's side of a comparison, and `offered` the file's.
"""

import datetime as dt
import hashlib
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby

from django.db.models import Q

from portal.accounts.models import Player
from portal.clubs.models import Club
from portal.imports.parsers import ParsedGame, Reading
from portal.imports.parsers.text import fold
from portal.imports.services.days import align_days, possible_days
from portal.imports.services.name_matching import Person
from portal.imports.services.similarity import GameSummary, Seat, Similarity, similarity
from portal.records.models import Placing, Record

ALREADY_THERE = "The club has this game already."
ONE_DAY = dt.timedelta(days=1)
MOST_COMPARED = 8
"""How many of the club's games are compared for each shared feature. This keeps the cost linear."""

Keys = Callable[[GameSummary], list[Hashable]]


@dataclass(frozen=True, slots=True)
class Repeat:
    """A game in the file, paired with the club's game that it seems to be."""

    played: ParsedGame
    offered: GameSummary
    held: GameSummary
    differs: bool = False

    @property
    def can_correct(self) -> bool:
        """A file can correct only an imported game that is not voided and has the same date."""
        held = self.held
        return held.batch is not None and not held.voided and held.date == self.offered.date


def fingerprint(game: ParsedGame) -> str:
    """A hash of a game's date, names and result, which survives later renames and merges."""
    return _fingerprint(game.date, ((s.player, s.place, s.score) for s in game.seats))


def _fingerprint(date: dt.date, seats: Iterable[tuple[str, int, int | None]]) -> str:
    results = sorted((fold(name), place, score or 0) for name, place, score in seats)
    return hashlib.blake2b(ascii((str(date), results)).encode(), digest_size=16).hexdigest()


def find_repeats(
    reading: Reading, people: Mapping[str, Person], club: Club, game: str
) -> dict[int, Repeat]:
    """The file's games that the club has, exactly or nearly, keyed by index in `reading.games`."""
    dates = [each.date for each in reading.games]
    held = list(_stored_games(club, game, reading.source, min(dates), max(dates))) if dates else []
    if not held:
        return {}
    offered = [_summarise(each, people) for each in reading.games]
    align_days(held, offered)
    pairing = Pairing(held, reading.games, offered)
    # The passes run from the most certain evidence to the least.
    pairing.by_record()
    pairing.by_keys(_by_number, _by_number)
    pairing.by_keys(_by_blanks, _by_agreement)
    # If a stored game's number now belongs to another game, the sheet has been renumbered.
    reused = {entry.number for entry in pairing.offered if entry.number and not entry.paired}
    pairing.by_keys(lambda entry: _by_result(entry) if entry.number in reused else [], _by_result)
    pairing.by_similarity()
    results = {key for entry in held for key in _by_result(entry)}
    for index, entry in pairing.unpaired():
        if not results.isdisjoint(_by_result(entry)):
            line = reading.games[index].line
            reading.remark(line, "It is new, but another game that day has the same result.")
    return pairing.repeats


class Pairing:
    """Pairs the file's games with the club's in several passes. Each takes only unpaired games."""

    def __init__(
        self, held: list[GameSummary], games: list[ParsedGame], offered: list[GameSummary]
    ) -> None:
        self.held, self.games, self.offered = held, games, offered
        self.repeats: dict[int, Repeat] = {}

    def unpaired(self) -> list[tuple[int, GameSummary]]:
        return [(index, entry) for index, entry in enumerate(self.offered) if not entry.paired]

    def by_record(self) -> None:
        """Pair the games that are numbered with a record's id, as in this site's own export."""
        records = {entry.public_id: entry for entry in self.held}
        for index, entry in self.unpaired():
            if (twin := records.get(entry.number)) and not twin.paired:
                same = not set(_by_result(twin)).isdisjoint(_by_result(entry))
                twin.label = entry.label
                edited = not same and similarity(twin, entry) != Similarity.SAME
                self._pair(index, twin, differs=edited and twin.batch is not None)

    def by_keys(self, of_club: Keys, of_file: Keys) -> None:
        """Pair games that share a key, given a key function for each side."""
        waiting = self._index(of_club)
        for index, entry in self.unpaired():
            for key in of_file(entry):
                candidates = waiting.get(key, [])
                while candidates and not entry.paired:
                    if not (twin := candidates.pop()).paired:
                        self._pair(index, twin, differs=False)

    def by_similarity(self) -> None:
        """Pair the games in which something was corrected, the most alike first."""
        resent = {repeat.held.batch for repeat in self.repeats.values()} - {None}
        waiting, found = self._index(_features), []
        for index, entry in self.unpaired():
            near = (waiting.get(key, [])[:MOST_COMPARED] for key in _features(entry))
            for twin in dict.fromkeys(twin for some in near for twin in some):
                numbered = bool(entry.label) and twin.label == entry.label
                timed = bool(entry.minute) and twin.minute == entry.minute
                if twin.date != entry.date:
                    # Same number and result on another date: a match if the sheet was sent before.
                    alike = Similarity.STRONG if twin.batch in resent else Similarity.NONE
                elif numbered or not _are_told_apart(twin, entry):
                    alike = similarity(twin, entry)
                else:
                    continue
                # Weak similarity is enough with other evidence. If a sheet is sent again and one
                # of its old games is missing, that game was most likely corrected.
                vouched = numbered or timed or twin.batch in resent
                if alike >= (Similarity.WEAK if vouched else Similarity.STRONG):
                    found.append(((numbered, alike), index, twin))
        for (_, alike), index, twin in sorted(found, key=lambda each: each[0], reverse=True):
            if not twin.paired and not self.offered[index].paired:
                self._pair(index, twin, differs=alike != Similarity.SAME)

    def _index(self, keys: Keys) -> dict[Hashable, list[GameSummary]]:
        waiting: dict[Hashable, list[GameSummary]] = defaultdict(list)
        for entry in self.held:
            for key in () if entry.paired else keys(entry):
                waiting[key].append(entry)
        return waiting

    def _pair(self, index: int, twin: GameSummary, *, differs: bool) -> None:
        entry = self.offered[index]
        twin.paired = entry.paired = True
        self.repeats[index] = Repeat(self.games[index], entry, twin, differs)


def _are_told_apart(one: GameSummary, other: GameSummary) -> bool:
    """Whether both games have a number, or both a time, and these differ."""
    marks = ((one.number, other.number), (one.minute, other.minute))
    return any(first and second and first != second for first, second in marks)


def _features(entry: GameSummary) -> list[Hashable]:
    """Index keys. A corrected copy of a game still shares at least one with the original."""
    results = frozenset((seat.place, seat.score) for seat in entry.seats)
    players = frozenset(seat.player for seat in entry.seats)
    seats = [
        (seat.player, seat.place if seat.score is None else seat.score) for seat in entry.seats
    ]
    features: list[Hashable] = [(entry.date, each) for each in (results, players, *seats)]
    if entry.label:
        features.append((entry.date, entry.label))
    if entry.number and entry.seats[0].score is not None:
        features.append((entry.number, _outcome(entry)))
    return features


def _outcome(entry: GameSummary) -> Hashable:
    return frozenset((seat.player, seat.place, seat.score) for seat in entry.seats)


def _by_result(entry: GameSummary) -> list[Hashable]:
    return [*entry.fingerprints, (entry.date, _outcome(entry))]


def _by_number(entry: GameSummary) -> list[Hashable]:
    return [(result, entry.number) for result in _by_result(entry) if entry.number]


def _by_blanks(entry: GameSummary) -> list[Hashable]:
    """Keys for a club's game: its result, whether it has a number, and its time or None for any."""
    minutes = (entry.minute, None)
    return [(key, bool(entry.number), minute) for key in _by_result(entry) for minute in minutes]


def _by_agreement(entry: GameSummary) -> list[Hashable]:
    """Keys for a file's game: those of `_by_blanks` that its number and time do not contradict."""
    minutes = (entry.minute, "") if entry.minute else (None,)
    numbered = (False,) if entry.number else (False, True)
    return [
        (key, has, minute) for minute in minutes for has in numbered for key in _by_result(entry)
    ]


def _summarise(game: ParsedGame, people: Mapping[str, Person]) -> GameSummary:
    seats = tuple(
        Seat(
            person.player.pk if person.player else person.name, person.name, seat.place, seat.score
        )
        for seat in game.seats
        for person in [people[seat.player]]
    )
    minute = f"{game.time:%H:%M}" if game.time else ""
    return GameSummary(game.date, seats, (fingerprint(game),), game.number, game.number, minute)


def _stored_games(
    club: Club, game: str, source: str, first: dt.date, last: dt.date
) -> Iterator[GameSummary]:
    """The club's games between two dates. Voided ones are included, so they are not added again."""
    of_record = ["pk", "public_id", "played_at", "source", "voided", "void_for_club"]
    of_record += [
        f"origin__{name}" for name in ("batch", "source", "number", "timed", "fingerprint")
    ]
    of_seat = ["player", "player__name", "place", "score", "player__kind"]
    start = dt.datetime.combine(first, dt.time.min, dt.UTC)
    end = dt.datetime.combine(last, dt.time.max, dt.UTC)
    rows = Placing.objects.filter(
        Q(record__played_at__range=(start, end)) | Q(record__source=Record.Source.TABLE),
        record__club=club,
        record__game=game,
        record__hidden_until=None,  # A match with a game at a deal would give its score away.
        record__played_at__range=(start - ONE_DAY, end + ONE_DAY),
    ).values_list(*(f"record__{name}" for name in of_record), *of_seat)
    for heading, group in groupby(rows.iterator(), lambda row: row[: len(of_record)]):
        pk, public_id, played_at, made_by, voided, void_for_club, *origin = heading
        batch, its_source, number, timed, as_imported = origin
        seats = tuple(
            Seat(player, name, place, score, kind == Player.Kind.FORMER)
            for *_, player, name, place, score, kind in group
        )
        # A player may have left the club, or been renamed, since the game was stored.
        as_named = _fingerprint(played_at.date(), ((s.name, s.place, s.score) for s in seats))
        # Different programs give the same game different numbers and times.
        comparable = its_source == source
        days = possible_days(played_at, scored=seats[0].score is not None)
        yield GameSummary(
            played_at.date(),
            seats,
            (as_named, as_imported) if as_imported not in (None, as_named) else (as_named,),
            label=number or "",
            number=number if comparable else "",
            minute=f"{played_at:%H:%M}" if comparable and timed else "",
            record=pk,
            public_id=public_id,
            batch=batch,
            voided=voided or void_for_club,
            days=tuple(days) if made_by == Record.Source.TABLE else (),
        )
