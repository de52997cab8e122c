"""Validates RawGames from any source, works out the places, and builds ParsedGames."""

import datetime as dt
from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeVar

from engine.results import places_by
from portal.imports.parsers.datatypes import (
    Choices,
    ParsedGame,
    ParsedSeat,
    Question,
    RawGame,
    RawSeat,
    Reading,
    Rules,
)
from portal.imports.parsers.dates import choose_date_order, latest_today, read_date_and_time
from portal.imports.parsers.names import accented, best_spellings, check_name
from portal.imports.parsers.numbers import (
    are_counters,
    number_in,
    read_place,
    read_score,
    sequence_of,
)
from portal.imports.parsers.outcomes import are_outcomes, share_of_win
from portal.imports.parsers.text import quote, words
from portal.imports.parsers.unusable import usable_games

T = TypeVar("T")


def check_games(
    games: list[RawGame], rules: Rules, choices: Choices, reading: Reading
) -> list[tuple[RawGame, ParsedGame]]:
    """Fill `reading` with the games in order of play, and with every fault.

    Returns each valid game in both its raw and its parsed form.
    """
    if games and not choices.date and not any(game.date for game in games):
        reading.questions.append(Question("date", "The file has no dates. When was it played?"))
    reading.accented = accented(seat.player for game in games for seat in game.seats)
    _convert_scores_to_wins(games)
    games = usable_games(games, rules, choices, reading)
    validator = GameValidator(games, rules, choices, reading)
    checked = [(game, played) for game in games if (played := validator.game(game))]
    reading.games = [played for _, played in checked]
    reading.games.sort(key=lambda game: (game.played_at, game.sequence))
    return checked


def _convert_scores_to_wins(games: list[RawGame]) -> None:
    """If all scores are like 1, 0.5 and 0, or W and L, treat them as wins and not as scores."""
    scores = {seat.score for game in games for seat in game.seats}
    if scores <= {"", "0", "1"} or not are_outcomes(scores):
        return
    if all(number_in(score) in (0, 1) for score in scores - {""}):
        return
    for game in games:
        for seat in game.seats:
            seat.won, seat.score = seat.won or share_of_win(seat.score) or 0, ""


class GameValidator:
    """Validates one game at a time, with the settings that apply to the whole file."""

    def __init__(
        self, games: list[RawGame], rules: Rules, choices: Choices, reading: Reading
    ) -> None:
        self.rules, self.reading, self.default_date = rules, reading, choices.date
        self.from_app = reading.source != "table"
        self.skip_faulty = choices.skip_faulty
        self.counted = are_counters(game.number for game in games)
        self.dated = any(game.date for game in games)
        self.order = choose_date_order((game.date for game in games), choices.date_order, reading)
        self.spelling = best_spellings(seat.player for game in games for seat in game.seats)
        self.characters = {
            words(name): key for key, label in rules.characters.items() for name in (key, label)
        }
        self.read_score, self.read_place = cache(read_score), cache(read_place)
        self.check_name = cache(check_name)
        self.today = latest_today()

    def game(self, game: RawGame) -> ParsedGame | None:
        """Parse a game, or report its faults and return None.

        A faulty game in a table is an error, since its owner can edit the file. In an app's export,
        which nobody edits by hand, it is skipped instead.
        """
        faults = self.reading.faults
        before = len(faults)
        played = self.read(game)
        future = played is not None and played.date > self.today
        if future:
            self.reading.fault(
                game.line, f"The date {quote(game.date or self.default_date)} is in the future."
            )
        if len(faults) == before:
            return played
        if self.skip_faulty or (self.from_app and not future):
            self.reading.skip(game.line, " ".join(dict.fromkeys(f.text for f in faults[before:])))
            del faults[before:]
        return None

    def read(self, game: RawGame) -> ParsedGame | None:
        seats, reading = game.seats, self.reading
        faults = len(reading.faults)
        moment = self.moment(game)
        names = self.names(seats)
        scores = [self.attempt(seat.line, self.read_score, seat.score) for seat in seats]
        places = [self.attempt(seat.line, self.read_place, seat.place) for seat in seats]
        characters = self.read_characters(seats)
        self.check_complete(game)
        if len(reading.faults) > faults or moment is None:
            return None
        ranked = self.rank(game, scores, places)
        played = map(ParsedSeat, names, ranked, scores, characters, self.positions(seats))
        sequence = sequence_of(game.number) if self.counted else 0
        return ParsedGame(game.line, game.number, sequence, *moment, tuple(played), game.rated)

    def attempt(self, line: int, read: Callable[[str], T], text: str) -> T | None:
        """Parse a cell that is not empty. A ValueError becomes a fault, and the result None."""
        try:
            return read(text) if text else None
        except ValueError as error:
            self.reading.fault(line, str(error))
            return None

    def moment(self, game: RawGame) -> tuple[dt.date, dt.time | None] | None:
        date = game.date or self.default_date
        if not date and self.dated:
            self.reading.fault(game.line, "The date is missing.")
        return self.attempt(
            game.line, lambda day: read_date_and_time(day, game.time, self.order), date
        )

    def names(self, seats: list[RawSeat]) -> list[str]:
        names = [self.spelling[seat.player] for seat in seats]
        seen = set()
        for seat, name in zip(seats, names, strict=True):
            try:
                self.check_name(name)
            except ValueError as error:
                self.reading.fault(seat.line, str(error))
            else:
                if name in seen:
                    self.reading.fault(seat.line, f"{quote(name)} is in this game twice.")
            seen.add(name)
        return names

    def read_characters(self, seats: list[RawSeat]) -> list[str | None]:
        cast = [self.characters.get(words(seat.character)) for seat in seats]
        seen = set()
        for seat, character in zip(seats, cast, strict=True):
            if character is None and seat.character and self.characters:
                cause = f"{quote(seat.character)} is not a character of {self.rules.title}"
                if self.from_app:  # Apps use this field for colours and teams too.
                    self.reading.remark(seat.line, f"{cause}, and is left out.")
                else:
                    known = ", ".join(self.rules.characters.values())
                    self.reading.fault(seat.line, f"{cause}. There are: {known}.")
            elif character and character in seen:
                self.reading.remark(seat.line, f"Two players have {quote(seat.character)}.")
            seen.add(character)
        return cast

    def check_complete(self, game: RawGame) -> None:
        """Report missing results. A game needs all its scores, all its places, or a winner."""
        seats, fault = game.seats, self.reading.fault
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
        self, game: RawGame, scores: list[int | None], places: list[float | None]
    ) -> Sequence[int]:
        """The places as the file gives them, or else by score, with any marked winner first."""
        given = [place for place in places if place is not None]
        if len(given) == len(places):
            ranked = places_by([-place for place in given])
            # Ties are written as 1, 1, 3, as 1, 1, 2 or as 1.5, 1.5, 3.
            averages = [rank + (ranked.count(rank) - 1) / 2 for rank in ranked]
            is_dense = set(given) == set(range(1, len(set(given)) + 1))
            if not (is_dense or given in (list(ranked), averages)):
                listed = ", ".join(f"{place:g}" for place in sorted(given))
                self.reading.fault(game.line, f"The places {listed} leave a gap. Is a row missing?")
        else:
            keys = zip(game.seats, scores, places, strict=True)
            ranked = places_by(
                [(seat.won or float(at == 1), score or 0) for seat, score, at in keys]
            )
            if any(place not in (None, rank) for place, rank in zip(places, ranked, strict=True)):
                self.reading.fault(
                    game.line, "Some places are missing, and the scores give others."
                )
        scored = [pair for pair in zip(ranked, scores, strict=True) if pair[1] is not None]
        if any(a < b and (x or 0) < (y or 0) for a, x in scored for b, y in scored):
            self.reading.remark(game.line, "A lower score is placed higher. The places are kept.")
        return ranked

    def positions(self, seats: list[RawSeat]) -> Sequence[int | None]:
        """The turn order, if it is given in full, counted from 1 or from 0."""
        given = [int(s.position) for s in seats if len(s.position) == 1 and s.position.isdecimal()]
        if len(set(given)) == len(seats):
            return [sorted(given).index(position) for position in given]
        return [None] * len(seats)
