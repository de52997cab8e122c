"""Checks games as they are written, whatever their source, and works out the places."""

import datetime as dt
from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeVar

from engine.results import places_by
from portal.imports.reading.dates import read_moment, settle_order
from portal.imports.reading.findings import (
    Choices,
    PlayedGame,
    PlayedSeat,
    Question,
    Reading,
    Rules,
    WrittenGame,
    WrittenSeat,
)
from portal.imports.reading.names import best_spellings, check_name
from portal.imports.reading.numbers import are_counters, read_place, read_score, sequence_of
from portal.imports.reading.text import quote, words

T = TypeVar("T")


def check_games(games: list[WrittenGame], rules: Rules, choices: Choices, reading: Reading) -> None:
    """Fill `reading` with the games in order of play, and with every fault."""
    if games and not choices.date and not any(game.date for game in games):
        reading.questions.append(Question("date", "The file has no dates. When was it played?"))
    checker = Checker(games, rules, choices, reading)
    reading.games = [played for game in games if (played := checker.game(game))]
    reading.games.sort(key=lambda game: (game.played_at, game.sequence))


class Checker:
    def __init__(
        self, games: list[WrittenGame], rules: Rules, choices: Choices, reading: Reading
    ) -> None:
        self.rules, self.reading, self.default_date = rules, reading, choices.date
        self.from_app = reading.source != "table"
        self.counted = are_counters(game.number for game in games)
        self.dated = any(game.date for game in games)
        self.order = settle_order((game.date for game in games), choices.date_order, reading)
        self.spelling = best_spellings(seat.player for game in games for seat in game.seats)
        self.characters = {
            words(name): key for key, label in rules.characters.items() for name in (key, label)
        }
        self.read_score, self.read_place = cache(read_score), cache(read_place)
        self.tomorrow = dt.date.today() + dt.timedelta(days=1)

    def game(self, game: WrittenGame) -> PlayedGame | None:
        seats, reading = game.seats, self.reading
        if reason := self.reason_to_skip(seats):
            reading.skip(game.line, reason)
            return None
        faults = len(reading.faults)
        moment = self.moment(game)
        names = self.names(seats)
        scores = [self.attempt(seat.line, self.read_score, seat.score) for seat in seats]
        places = [self.attempt(seat.line, self.read_place, seat.place) for seat in seats]
        characters = self.cast(seats)
        self.check_complete(game)
        if len(reading.faults) > faults or moment is None:
            return None
        ranked = self.rank(game, scores, places)
        played = map(PlayedSeat, names, ranked, scores, characters, self.positions(seats))
        sequence = sequence_of(game.number) if self.counted else 0
        return PlayedGame(game.line, game.number, sequence, *moment, tuple(played), game.rated)

    def reason_to_skip(self, seats: list[WrittenSeat]) -> str:
        """Apps log every play, with a result or not. In a table, these are faults."""
        if not self.from_app:
            return ""
        if len(seats) < 2:
            return "It has only one player." if seats else "It has no players."
        if not any(seat.score not in ("", "0") or seat.place or seat.won for seat in seats):
            return "It has no result."
        return ""

    def attempt(self, line: int, read: Callable[[str], T], text: str) -> T | None:
        try:
            return read(text) if text else None
        except ValueError as error:
            self.reading.fault(line, str(error))
            return None

    def moment(self, game: WrittenGame) -> tuple[dt.date, dt.time | None] | None:
        date = game.date or self.default_date
        if not date and self.dated:
            self.reading.fault(game.line, "The date is missing.")
        moment = self.attempt(game.line, lambda day: read_moment(day, game.time, self.order), date)
        if moment and moment[0] > self.tomorrow:
            self.reading.remark(game.line, f"The date {quote(date)} is in the future.")
        return moment

    def names(self, seats: list[WrittenSeat]) -> list[str]:
        names = [self.spelling[seat.player] for seat in seats]
        seen = set()
        for seat, name in zip(seats, names, strict=True):
            try:
                check_name(name)
            except ValueError as error:
                self.reading.fault(seat.line, str(error))
            else:
                if name in seen:
                    self.reading.fault(seat.line, f"{quote(name)} is in this game twice.")
            seen.add(name)
        return names

    def cast(self, seats: list[WrittenSeat]) -> list[str | None]:
        cast = [self.characters.get(words(seat.character)) for seat in seats]
        seen = set()
        for seat, character in zip(seats, cast, strict=True):
            if character is None and seat.character and self.characters:
                cause = f"{quote(seat.character)} is not a character of {self.rules.title}"
                if self.from_app:  # The same field holds a colour or a team.
                    self.reading.remark(seat.line, f"{cause}, and is left out.")
                else:
                    known = ", ".join(self.rules.characters.values())
                    self.reading.fault(seat.line, f"{cause}. There are: {known}.")
            elif character and character in seen:
                self.reading.remark(seat.line, f"Two players have {quote(seat.character)}.")
            seen.add(character)
        return cast

    def check_complete(self, game: WrittenGame) -> None:
        seats, fault = game.seats, self.reading.fault
        if len(seats) < 2:
            fault(game.line, "This game has only one player. Check its number and date.")
        elif len(seats) > self.rules.most_seats:
            fault(
                game.line,
                f"This game has {len(seats)} players, and {self.rules.title} takes up to "
                f"{self.rules.most_seats}. Give each game its own number.",
            )
        if all(seat.place for seat in seats) or all(seat.score for seat in seats):
            return
        scored, placed = any(seat.score for seat in seats), any(seat.place for seat in seats)
        if not scored and not placed and any(seat.won for seat in seats):
            return
        lacking = "score" if scored else "place" if placed else "score or place"
        for seat in seats:
            if not (seat.score if scored else seat.place):
                fault(seat.line, f"{quote(seat.player)} has no {lacking}.")

    def rank(
        self, game: WrittenGame, scores: list[int | None], places: list[int | None]
    ) -> Sequence[int]:
        """Places as written, or else by score, with a marked winner first."""
        given = [place for place in places if place is not None]
        if len(given) == len(places):
            ranked = places_by([-place for place in given])
            # Ties are written as 1, 1, 3 or as 1, 1, 2.
            if list(ranked) != given and max(given) != len(set(given)):
                listed = ", ".join(map(str, sorted(given)))
                self.reading.fault(game.line, f"The places {listed} leave a gap. Is a row missing?")
        else:
            keys = zip(game.seats, scores, places, strict=True)
            ranked = places_by([(seat.won or at == 1, score or 0) for seat, score, at in keys])
            if any(place not in (None, rank) for place, rank in zip(places, ranked, strict=True)):
                self.reading.fault(
                    game.line, "Some places are missing, and the scores give others."
                )
        scored = [pair for pair in zip(ranked, scores, strict=True) if pair[1] is not None]
        if any(a < b and (x or 0) < (y or 0) for a, x in scored for b, y in scored):
            self.reading.remark(game.line, "A lower score is placed higher. The places are kept.")
        return ranked

    def positions(self, seats: list[WrittenSeat]) -> Sequence[int | None]:
        """The turn order, if it is given in full, counted from 1 or from 0."""
        given = [int(s.position) for s in seats if len(s.position) == 1 and s.position.isdecimal()]
        if len(set(given)) == len(seats):
            return [sorted(given).index(position) for position in given]
        return [None] * len(seats)
