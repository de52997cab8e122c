"""Reads the seats in a table's row: which score belongs to which player, and who won."""

import re
from dataclasses import dataclass, replace

from portal.imports.parsers.columns import DataTable
from portal.imports.parsers.datatypes import RawGame, RawSeat
from portal.imports.parsers.headings import LOSERS, OPPONENT, plain, role_of, seat_of, split_side
from portal.imports.parsers.name_lists import parts_of
from portal.imports.parsers.numbers import DASHES, number_in
from portal.imports.parsers.outcomes import (
    DRAW,
    MOST_WIN_POINTS,
    are_outcomes,
    is_draw,
    share_of_win,
)
from portal.imports.parsers.rows import Row
from portal.imports.parsers.text import fold, is_nothing, quote
from portal.imports.parsers.unusable import is_no_result

SEAT_FIELDS = ("score", "place", "character", "position", "team")
NUMBER_LIST = re.compile(r"-?\d{1,4}(?:(?: ?[-:;/|,] ?| )-?\d{1,4}){1,9}")


@dataclass(frozen=True, slots=True)
class SeatColumns:
    """The columns of one seat: the player's column, and the column of each other field."""

    player: int
    fields: dict[str, int]
    side: str
    """The side that the heading names, such as "red" or "opponent". See `split_side`."""
    finish: str = ""
    """The place that the heading implies, such as "2" for "2nd"."""

    @property
    def may_list(self) -> bool:
        """Whether several names in the cell are separate seats, rather than a team."""
        return bool(self.finish) or self.side == OPPONENT

    def read(self, row: Row) -> RawSeat:
        seat = RawSeat(row.line, row.cells[self.player], place=self.finish)
        for name, column in self.fields.items():
            if name != "winner" and not is_nothing(row.cells[column]):
                setattr(seat, name, row.cells[column])
        return seat

    def read_all(self, row: Row, names: list[str]) -> list[RawSeat]:
        """A seat for each name in the cell. Their scores and characters may be lists too."""
        seat = self.read(row)
        if len(names) == 1:
            # Forms fill an empty seat's score with 0.
            is_empty = is_nothing(seat.player) and seat.score in ("", "0") and not seat.character
            return [] if is_empty else [seat]
        seats = [replace(seat, player=name) for name in names]
        for name in self.fields.keys() - {"winner"}:
            cell = getattr(seat, name)
            values = numbers_in(cell) if name != "character" else parts_of(cell)
            for each, value in zip(seats, values, strict=True) if len(values) == len(seats) else ():
                setattr(each, name, value)
        return seats


def numbers_in(cell: str) -> list[str]:
    """The numbers in a cell such as "212-190" or "212, 190, 170"."""
    text = cell.translate(DASHES).strip("[]")
    if not NUMBER_LIST.fullmatch(text) or re.fullmatch(r"\d+,0+|0,\d+", text):
        return [cell]
    return re.findall(r"(?:(?<!\d)(?<!\d )-)?\d+", text)


def share_out_scores(seats: list[RawSeat]) -> None:
    """If one cell holds everyone's scores, such as "212-190", give each seat its own."""
    cells = [seat.score for seat in seats if seat.score]
    if len(cells) != 1 or len(seats) < 2:
        return
    if len(scores := numbers_in(cells[0])) == len(seats):
        for seat, score in zip(seats, scores, strict=True):
            seat.score = score
    elif share_of_win(cells[0]) == DRAW:
        for seat in seats:
            seat.score = str(DRAW)


def seat_columns(table: DataTable) -> list[SeatColumns]:
    """Match each player column with its score and other columns: by side, number or else order."""
    players = table.having("player", "finisher")
    sides = [split_side(table.headings[column])[0] for column in players]
    numbers = [_number_of(table.headings[column]) for column in players]
    numbered = None not in numbers and len(set(numbers)) == len(numbers)
    fields: dict[int, dict[str, int]] = {player: {} for player in players}
    flags = ("winner",) if len(table.having("winner")) > 1 else ()
    for name in (*SEAT_FIELDS, *flags):
        columns = table.having(name)
        for index, column in enumerate(columns):
            heading = table.headings[column]
            if sides.count(side := split_side(heading)[0]) == 1:
                player = players[sides.index(side)]
            elif numbered and (number := seat_of(heading)) in numbers:
                player = players[numbers.index(number)]
            elif len(columns) == len(players):
                player = players[index]
            else:
                player = max((player for player in players if player < column), default=players[0])
            fields[player][name] = column

    def order(index: int) -> tuple[int, bool]:
        is_winner = table.roles[players[index]] == "finisher" and numbers[index] == 1
        rank = numbers[index] if numbered else not is_winner
        return rank or 0, OPPONENT in sides[index]

    found, rank, after_loser = [], 0, False
    for index in sorted(range(len(players)), key=order):
        player = players[index]
        # "Loser 1" and "Loser 2" are in no order.
        is_loser = sides[index].partition(" ")[0] in (*LOSERS, OPPONENT)
        rank, after_loser = rank + (not (is_loser and after_loser)), is_loser
        finish = str(rank) if table.roles[player] == "finisher" else ""
        found.append(SeatColumns(player, fields[player], sides[index], finish))
    return found


def _number_of(heading: str) -> int | None:
    is_winner = role_of(heading) == "winner" or split_side(heading)[0] == "winner"
    return 1 if is_winner else seat_of(heading)


class Winners:
    """Reads a table's winner column, which holds flags, names or sides."""

    def __init__(self, table: DataTable, sides: list[SeatColumns]) -> None:
        self.sides = sides
        columns = table.having("winner")
        self.column = columns[0] if len(columns) == 1 else None
        marks = set(table.values(columns[0])) if len(columns) == 1 else set()
        players = {fold(cell) for side in sides for cell in table.values(side.player)}
        self.are_names = any(not players.isdisjoint(_names_in(mark)) for mark in marks)
        # One mark of any kind, on some rows and not on others, can only mean a win.
        blanks = any(is_nothing(row.cells[column]) for column in columns for row in table.rows)
        self.has_one_mark = len(marks) == 1 and blanks
        self.labels = {side.side: index for index, side in enumerate(sides) if side.side}
        self.labels |= {plain(table.headings[s.player]): index for index, s in enumerate(sides)}
        # Under "Winner", a 1 or a 0 may be a seat's number. Under "Won" it is a flag.
        says_who = any(plain(table.headings[column]) == "winner" for column in columns)
        self.are_flags = are_outcomes(marks) and not (says_who and marks <= {"0", "1"})
        numbers = [number_in(mark) for mark in marks]
        points = [n for n in numbers if n is not None and 0 <= n <= MOST_WIN_POINTS]
        self.most_points = max(points) if len(points) == len(marks) and 0 in points else 0

    def mark_seat(self, game: RawGame, seat: RawSeat, row: Row) -> None:
        """Set `won` for a row that is one seat. The cell is a flag or the winner's name."""
        if self.column is None:
            return
        cell = row.cells[self.column]
        if fold(seat.player) in _names_in(cell):
            seat.won = 1
        elif self.most_points > 1:
            seat.won = (number_in(cell) or 0) / self.most_points
        elif (share := share_of_win(cell)) is not None:
            seat.won = share
        elif self.are_names:
            seat.won = 0
        elif self.has_one_mark:
            seat.won = 1
        elif is_no_result(cell):
            seat.score = cell
        else:
            game.fault(row.line, f"{quote(cell)} is no win, draw or loss. Write 1, 0.5 or 0.")

    def mark_game(self, game: RawGame, row: Row, seated: list[list[RawSeat]]) -> None:
        """Set `won` for the seats of a row that is a whole game. `seated` has them by side."""
        for side, seats in zip(self.sides, seated, strict=True):
            for seat in seats if "winner" in side.fields else ():
                seat.won = share_of_win(row.cells[side.fields["winner"]]) or 0
        if self.column is None or is_nothing(cell := row.cells[self.column]) or not game.seats:
            return
        names = _names_in(cell)
        label = self.labels.get(plain(cell), self.labels.get(split_side(cell)[0]))
        if named := [seat for seat in game.seats if fold(seat.player) in names]:
            shares = [(seat, 1.0) for seat in named]
        elif self.are_flags and len(seated) > 1 and (share := share_of_win(cell)) is not None:
            # The flag is for the first side. If that lost and has one opponent, the opponent won.
            rivals = game.seats[1:] if len(game.seats) == 2 or share == DRAW else []
            shares = [(game.seats[0], share), *((seat, 1 - share) for seat in rivals)]
        elif is_draw(cell):
            shares = [(seat, DRAW) for seat in game.seats]
        elif label is not None:
            shares = [(seat, 1.0) for seat in seated[label]]
        elif is_no_result(cell):
            game.unusable, shares = f"Its result is {quote(cell)}.", []
        else:
            game.fault(row.line, f"The winner {quote(cell)} is not one of the players.")
            return
        for seat, share in shares:
            seat.won = share


def _names_in(cell: str) -> set[str]:
    return {fold(name) for name in (cell, *parts_of(cell))} - {""}
