"""Merges mirrored rows, where a table lists each game once from the side of each player."""

from collections import defaultdict, deque
from collections.abc import Hashable
from itertools import islice

from portal.imports.parsers.columns import DataTable
from portal.imports.parsers.datatypes import Choices, RawGame, RawSeat, Reading
from portal.imports.parsers.headings import role_of, seat_of
from portal.imports.parsers.numbers import number_in
from portal.imports.parsers.outcomes import MOST_WIN_POINTS
from portal.imports.parsers.text import fold

ANSWERS = {"once": "One game, listed for each player", "each": "Different games"}
FIELDS = ("score", "place", "character", "position")
MOST_COMPARED = 20

Rows = list[RawGame]
"""Rows that may describe one game, each with a different player listed first."""


def merge_mirrored_rows(
    games: list[RawGame], table: DataTable, choices: Choices, reading: Reading
) -> list[RawGame]:
    """Merge mirrored rows if at least two signs point to them. With one sign, it may ask."""
    answer = choices.answers.get("mirrored", "")
    if answer == "each" or table.having("finisher"):
        return games
    groups = _group(games, by_number=True)
    same_numbers = len(groups) < len(games)
    if not same_numbers and table.having("number"):
        groups = _group(games, by_number=False)  # The numbers may count the rows.
    joined = [rows for rows in groups if len(rows) > 1]
    is_whole = all(len(rows) >= len(rows[0].seats) for rows in groups)
    if not joined or not (same_numbers or is_whole):
        return games
    # "Player" and "Opponent" describe a game from one side. "Player 1" and "Player 2" do not.
    headings = [table.headings[column] for column in table.having("player")]
    one_sided = any(role_of(each) == "player" and not seat_of(each) for each in headings)
    scored = any((number_in(s.score) or 0) > MOST_WIN_POINTS for r in joined for s in r[0].seats)
    is_common = sum(map(len, joined)) >= len(games) / 2
    first, second, *_ = joined[0]
    lines = f"Lines {first.line} and {second.line}"
    signs = one_sided + scored + (is_whole and same_numbers)
    if answer != "once" and signs < 2:
        if signs and (is_common or one_sided):
            text = f"{lines} have the same players and result, from either side. What are they?"
            reading.ask("mirrored", text, ANSWERS)
        return games
    reading.remark(0, f"{lines} are one game, seen from each side. All such games count once.")
    if is_common:
        _fault_disagreements(groups)
    return [_merged(rows) for rows in groups]


def _key(game: RawGame, *, by_number: bool) -> Hashable:
    players = frozenset(fold(seat.player) for seat in game.seats)
    return game.date, game.time, game.number if by_number else "", players


def _first_player(game: RawGame) -> str:
    return fold(game.seats[0].player) if game.seats else ""


def _group(games: list[RawGame], *, by_number: bool) -> list[Rows]:
    """Group the rows that have the same date, players and result, but a different first player."""
    groups: list[Rows] = []
    unfinished: dict[Hashable, deque[Rows]] = defaultdict(deque)
    for game in games:
        waiting = unfinished[_key(game, by_number=by_number)]
        for index, rows in enumerate(islice(waiting, MOST_COMPARED)):
            if all(_first_player(row) != _first_player(game) and _agree(row, game) for row in rows):
                rows.append(game)
                if len(rows) == len(game.seats):
                    del waiting[index]
                break
        else:
            groups.append([game])
            waiting.append(groups[-1])
    return groups


def _pairs(one: RawGame, other: RawGame) -> list[tuple[RawSeat, RawSeat]]:
    seats = {fold(seat.player): seat for seat in other.seats}
    return [(seat, seats[fold(seat.player)]) for seat in one.seats]


def _agree(one: RawGame, other: RawGame) -> bool:
    """Whether nothing that one row says is contradicted by the other."""
    pairs = _pairs(one, other)
    both_say_who_won = all(any(seat.won for seat in game.seats) for game in (one, other))
    if both_say_who_won and any(a.won != b.won for a, b in pairs):
        return False
    values = ((getattr(a, name), getattr(b, name)) for a, b in pairs for name in FIELDS)
    return all(_value(x) == _value(y) for x, y in values if x and y)


def _value(cell: str) -> float | str:
    number = number_in(cell)
    return fold(cell) if number is None else number


def _merged(rows: Rows) -> RawGame:
    game, *others = rows
    for other in others:
        for seat, twin in _pairs(game, other):
            for name in (*FIELDS, "won"):
                setattr(seat, name, getattr(seat, name) or getattr(twin, name))
    return game


def _fault_disagreements(groups: list[Rows]) -> None:
    """Report two unmerged rows that look like the two sides of one game, but disagree."""
    lone: dict[Hashable, RawGame] = {}
    for game, *others in groups:
        if not others:
            first = lone.setdefault(_key(game, by_number=False), game)
            if _first_player(first) != _first_player(game):
                for each in (first, game):
                    each.fault(
                        game.line, f"Line {first.line} gives this game another number or result."
                    )
