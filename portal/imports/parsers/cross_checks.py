"""Compares a table's columns with the games read from it, and asks where they disagree."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

from portal.imports.parsers.columns import DataTable
from portal.imports.parsers.datatypes import ROW_PER_SEAT, ParsedGame, RawGame, RawSeat, Reading
from portal.imports.parsers.headings import role_of, split_side
from portal.imports.parsers.name_lists import parts_of
from portal.imports.parsers.numbers import number_in, read_place
from portal.imports.parsers.outcomes import are_outcomes, share_of_win
from portal.imports.parsers.text import fold, words

Checked = Sequence[tuple[RawGame, ParsedGame]]
Ranking = Callable[[RawSeat], float | None]
"""Rates a seat by one column, where higher is better. It returns None if the cell does not say."""

SAMPLE_GAMES = 200
TIEBREAK = re.compile(r"\b(?:tie|tb\b)")
MOSTLY = 0.85
SIGNIFICANT_PAIRS = 8
"""With this many pairs of seats in the same order, chance is ruled out."""


@dataclass(slots=True)
class Comparison:
    """Counts the pairs of seats that a column orders as their places do, or the opposite way."""

    same: int = 0
    opposite: int = 0
    untied: int = 0
    """The pairs that share a place, but have different values in the column."""

    @classmethod
    def of(cls, games: Iterable[tuple[RawGame, ParsedGame]], ranking: Ranking) -> "Comparison":
        counts = cls()
        for written, played in games:
            seats = zip(map(ranking, written.seats), played.seats, strict=True)
            for (a, one), (b, other) in combinations(seats, 2):
                if a is None or b is None or a == b:
                    continue
                if one.place == other.place:
                    counts.untied += 1
                elif (a > b) == (one.place < other.place):
                    counts.same += 1
                else:
                    counts.opposite += 1
        return counts

    def agrees(self, share: float) -> bool:
        return self.same >= share * (self.same + self.opposite)

    @property
    def is_reversed(self) -> bool:
        return self.opposite >= SIGNIFICANT_PAIRS and not self.same


def question_columns(table: DataTable, games: Checked, reading: Reading) -> None:
    """Ask about each unused column that looks like a result and would change one."""
    rows = {row.line: row for row in table.rows}
    for column in table.guessed("ignore"):
        heading = table.headings[column]
        if role_of(heading) in ("ignore", "number") or not table.sample(column):
            continue
        cells = {line: row.cells[column] for line, row in rows.items()}
        for role, ranking in _possible_roles(table, column, cells, games, reading):
            # A heading that suggests a place, such as "Ending position", needs less agreement.
            share = 0.6 if split_side(heading)[1] == role == "place" else MOSTLY
            if not (first := Comparison.of(games[:SAMPLE_GAMES], ranking)).agrees(share):
                if first.is_reversed and role == "place":
                    table.ask(reading, column, "looks like places, the lowest score first", role)
                continue
            found = Comparison.of(games, ranking)
            adds_scores = role == "score" and found.same > 1
            if found.agrees(share) and (found.untied or found.opposite or adds_scores):
                table.ask(reading, column, "looks like a result, and would change some", role)
                break
        if TIEBREAK.search(words(heading)) and Comparison.of(games, _numbers(cells)).untied:
            reading.remark(0, f"{table.name(column)} is not used, so equal scores share a place.")
    _question_places(table, games, reading)


def _numbers(cells: dict[int, str]) -> Ranking:
    return lambda seat: number_in(cells[seat.line])


def _possible_roles(
    table: DataTable, column: int, cells: dict[int, str], games: Checked, reading: Reading
) -> list[tuple[str, Ranking]]:
    """The roles that an unused column's values would fit, each with the ranking it would give."""
    first = [written for written, _ in games[:SAMPLE_GAMES]]

    def is_named(seat: RawSeat) -> float:
        return fold(seat.player) in map(fold, (cells[seat.line], *parts_of(cells[seat.line])))

    def flag(seat: RawSeat) -> float | None:
        return share_of_win(cells[seat.line]) if cells[seat.line] not in lone_mark else 1

    def place(seat: RawSeat) -> float | None:
        try:
            return -read_place(cells[seat.line])
        except ValueError:
            return None

    def fits(test: Callable[[RawGame], bool]) -> bool:
        return bool(first) and sum(map(test, first)) >= MOSTLY * len(first)

    def ranks(game: RawGame) -> bool:
        places = [-(place(seat) or 0) for seat in game.seats]
        return 1 <= min(places) < 2 and max(places) <= len(places)

    found: list[tuple[str, Ranking]] = []
    marks = set(table.values(column))
    lone_mark = marks if len(marks) == 1 and not are_outcomes(marks) else set()
    are_flags = reading.layout == ROW_PER_SEAT and (lone_mark or are_outcomes(marks))
    if not table.having("winner", "finisher", "place", "own_place"):
        if fits(lambda game: any(map(is_named, game.seats))):
            found.append(("winner", is_named))
        elif are_flags and fits(lambda game: any(map(flag, game.seats))):
            found.append(("winner", flag))
    if reading.layout == ROW_PER_SEAT and not table.having("place") and fits(ranks):
        found.append(("place", place))
    elif reading.layout == ROW_PER_SEAT and not table.having("score", "place"):
        found.append(("score", _numbers(cells)))
    return found


def _question_places(table: DataTable, games: Checked, reading: Reading) -> None:
    """Ask about a column of places or wins that often contradicts the scores.

    It may really hold the turn order, a place on a ladder or a winning streak.
    """
    places = table.guessed("place")
    flags = [c for c in table.guessed("winner") if role_of(table.headings[c]) is None]
    if len(places) != 1 and not flags:
        return
    by_game = [Comparison.of([game], lambda seat: number_in(seat.score)) for game in games]
    against = sum(each.opposite > 0 for each in by_game)
    opposite, same = sum(each.opposite for each in by_game), sum(each.same for each in by_game)
    if len(places) == 1 and against > 1 and opposite > same / 3:
        table.ask(reading, places[0], "often goes against the scores", "place", "position")
    elif not places and against > len(games) / 10:
        table.ask(reading, flags[0], "goes against the scores", "winner")
