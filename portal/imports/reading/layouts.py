"""Gathers a table's cells into games: a row per seat, a row per game or a column per player."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from portal.imports.reading import limits
from portal.imports.reading.columns import Table, is_absent
from portal.imports.reading.dates import split_moment
from portal.imports.reading.findings import Reading, Unreadable, WrittenGame, WrittenSeat
from portal.imports.reading.grids import Row
from portal.imports.reading.headings import ROLES, STAGES, owner_of, plain, seat_of
from portal.imports.reading.numbers import game_number, read_score
from portal.imports.reading.text import fold, is_nothing, quote, words
from portal.imports.reading.titles import TitleFilter

SEAT_FIELDS = ("score", "place", "character", "position")
YES = frozenset(
    ["1", "1.0", "x", "y", "yes", "true", "w", "win", "won", "winner", "ja", "oui", "✓"]
)
NO = frozenset(["0", "0.0", "n", "no", "false", "unrated", "nein", "non"])
LONGEST_NUMBER = 100


@dataclass(frozen=True, slots=True)
class SeatColumns:
    player: int
    fields: dict[str, int]
    finish: str = ""
    """The place that the heading gives, as under "2nd"."""

    def read(self, row: Row) -> WrittenSeat:
        seat = WrittenSeat(row.line, row.cells[self.player], place=self.finish)
        for name, column in self.fields.items():
            if not is_nothing(row.cells[column]):
                setattr(seat, name, row.cells[column])
        return seat


def gather_games(table: Table, titles: TitleFilter, reading: Reading) -> list[WrittenGame]:
    line = reading.header_line
    players, own = table.having("player", "finisher"), table.having("own_score", "own_place")
    if not players and not own:
        raise Unreadable("No column holds the players. Head it “player”, or choose it.", line)
    if players and own:
        raise Unreadable("Players stand either in the cells or in the headings, not both.", line)
    if not table.having("score", "place", "winner", "finisher", "own_score", "own_place"):
        raise Unreadable("No column holds scores or places. Head it “score”, or choose it.", line)
    for role in ("date", "time", "title", "winner", *(SEAT_FIELDS if len(players) == 1 else ())):
        if len(columns := table.having(role)) > 1:
            headings = " and ".join(quote(table.headings[column]) for column in columns)
            raise Unreadable(f"{headings} both give the {ROLES[role].lower()}. Use one.", line)
    if own and _ends_in_sums(table):
        reading.remark(table.rows.pop().line, "Passed over: it sums up other rows.")
    rows = _headed_rows(table, titles, reading)
    if own:
        reading.layout = "a column per player"
        games = _column_per_player(table, rows, reading)
    elif len(players) > 1:
        reading.layout = "a row per game"
        games = _row_per_game(table, rows, reading)
    else:
        reading.layout = "a row per seat"
        return _row_per_seat(table, rows, reading)
    contests, seats = [], 0
    for game in games:
        limits.check_seats(seats := seats + len(game.seats))
        if len(game.seats) > 1:
            contests.append(game)
        else:
            reading.skip(
                game.line, "It has only one player." if game.seats else "It has no players."
            )
    return contests


def _ends_in_sums(table: Table) -> bool:
    """Whether the last row is a row of totals that has no label."""
    columns = table.having("own_score")
    if len(table.rows) < 3 or any(table.rows[-1].cells[c] for c in table.having("date", "number")):
        return False
    for column in columns:
        cells = (row.cells[column] for row in table.rows)
        try:
            *scores, last = (0 if is_absent(cell) else read_score(cell) for cell in cells)
        except ValueError:
            return False
        if sum(scores) != last:
            return False
    return bool(columns)


def _headed_rows(
    table: Table, titles: TitleFilter, reading: Reading
) -> Iterator[tuple[Row, WrittenGame]]:
    """Each row, with a game that has its number, date and time, filled down where left blank."""

    def breadth(column: int) -> int:
        word = plain(table.headings[column]).partition(" ")[0]
        return STAGES.index(word) if word in STAGES else len(STAGES)

    def cell(row: Row, columns: list[int]) -> str:
        return row.cells[columns[0]] if columns and not is_nothing(row.cells[columns[0]]) else ""

    numbers = sorted(table.having("number"), key=breadth)
    dates, times, names, rated = map(table.having, ("date", "time", "title", "rated"))
    a_game_a_row = len(table.having("player", "finisher")) != 1
    parts, date, time, title = [""] * len(numbers), "", "", ""
    for row in table.rows:
        before = (parts, date)
        parts = [
            game_number(row.cells[column][:LONGEST_NUMBER]) if cell(row, [column]) else above
            for column, above in zip(numbers, parts, strict=True)
        ]
        date = cell(row, dates) or date
        another = a_game_a_row or (parts, date) != before
        time = cell(row, times) or ("" if another else time)
        title = cell(row, names) or title
        if names and not titles.admits(title, row.line, note=another):
            continue
        if another and date and not cell(row, dates):
            reading.remark(row.line, f"There is no date, so it takes {quote(date)} from above.")
        unnumbered = a_game_a_row and numbers and not cell(row, numbers[-1:])
        number = "" if unnumbered else "/".join(filter(None, parts))[:LONGEST_NUMBER]
        game = WrittenGame(row.line, number, date, time)
        game.rated = fold(cell(row, rated)) not in NO
        yield row, game


def _row_per_seat(
    table: Table, rows: Iterator[tuple[Row, WrittenGame]], reading: Reading
) -> list[WrittenGame]:
    [columns] = _seat_columns(table)
    winners = table.having("winner")
    numbered = bool(table.having("number"))
    if not numbered:
        reading.remark(0, "With no game numbers, a new date or time or an empty row starts a game.")
    games: dict[tuple[object, ...], WrittenGame] = {}
    block = last_line = 0
    for row, heading in rows:
        block += row.line > last_line + 1
        last_line = row.line
        seat = columns.read(row)
        if not (seat.player or seat.score or seat.place or seat.character):
            reading.remark(row.line, "Passed over: it has no player and no result.")
            continue
        if numbered and not heading.number:
            reading.fault(row.line, "The game's number is missing.")
            continue
        for column in winners:
            mark = fold(row.cells[column])
            seat.won = mark in YES or mark == fold(seat.player)
        key = heading.number if numbered else block, heading.date, heading.time
        games.setdefault(key, heading).seats.append(seat)
    return _join_by_number(games.values(), reading) if numbered else list(games.values())


def _join_by_number(parts: Iterable[WrittenGame], reading: Reading) -> list[WrittenGame]:
    """A form stamps each seat's row with its own time, but a table also plays twice in a day."""
    by_day: dict[tuple[str, str], list[WrittenGame]] = defaultdict(list)
    for part in parts:
        by_day[part.number, split_moment(part.date)[0]].append(part)
    games = []
    for first, *others in by_day.values():
        if all(len(part.seats) > 1 for part in (first, *others)):
            games += [first, *others]
        else:
            first.seats += [seat for other in others for seat in other.seats]
            games.append(first)
    if len({game.number for game in games}) > 1:
        for one, other in pairwise(games):
            if one.number == other.number:
                reading.remark(other.line, "It has the number above, but is read as another game.")
    return sorted(games, key=lambda game: game.line)


def _row_per_game(
    table: Table, rows: Iterator[tuple[Row, WrittenGame]], reading: Reading
) -> Iterator[WrittenGame]:
    seats = _seat_columns(table)
    winners = table.having("winner")
    for row, game in rows:
        game.seats = [seat for columns in seats if not _is_empty(seat := columns.read(row))]
        _mark_winners(game, row, winners, reading)
        yield game


def _column_per_player(
    table: Table, rows: Iterator[tuple[Row, WrittenGame]], reading: Reading
) -> Iterator[WrittenGame]:
    owners: dict[str, dict[str, int]] = defaultdict(dict)
    for column in table.having("own_score", "own_place", "own_character"):
        name, field = owner_of(table.headings[column])[0], table.roles[column].removeprefix("own_")
        if owners[name].setdefault(field, column) != column:
            raise Unreadable(f"Two columns give the {field} of {quote(name)}.", reading.header_line)
    winners, kind = table.having("winner"), "scores" if table.having("own_score") else "places"
    reading.remark(0, f"The numbers under the names are read as {kind}.")
    for row, game in rows:
        cells = row.cells
        for name, columns in owners.items():
            if given := {f: cells[c] for f, c in columns.items() if not is_absent(cells[c])}:
                game.seats.append(WrittenSeat(row.line, name, **given, won=False))
                if given.get("score") == "0":
                    reading.remark(row.line, f"{quote(name)} has 0, which counts as having played.")
        _mark_winners(game, row, winners, reading)
        yield game


def _seat_columns(table: Table) -> list[SeatColumns]:
    """Pair each player's column with its score and the rest: by number, or else by order."""
    players = table.having("player", "finisher")
    numbers = [seat_of(table.headings[column]) for column in players]
    numbered = None not in numbers and len(set(numbers)) == len(numbers)
    fields: dict[int, dict[str, int]] = {player: {} for player in players}
    for name in SEAT_FIELDS:
        columns = table.having(name)
        for index, column in enumerate(columns):
            if numbered and (number := seat_of(table.headings[column])) in numbers:
                player = players[numbers.index(number)]
            elif len(columns) == len(players):
                player = players[index]
            else:
                player = max((player for player in players if player < column), default=players[0])
            fields[player][name] = column
    if numbered:
        players = [player for _, player in sorted(zip(numbers, players, strict=True))]
    return [
        SeatColumns(player, fields[player], str(rank) if table.roles[player] == "finisher" else "")
        for rank, player in enumerate(players, 1)
    ]


def _mark_winners(game: WrittenGame, row: Row, columns: list[int], reading: Reading) -> None:
    for column in columns:
        named = row.cells[column]
        if is_nothing(named) or words(named) in ("tie", "draw"):
            continue
        names = {fold(name.strip()) for name in named.replace("&", ",").split(",")} | {fold(named)}
        for seat in game.seats:
            seat.won = fold(seat.player) in names
        if game.seats and not any(seat.won for seat in game.seats):
            reading.fault(row.line, f"The winner {quote(named)} is not one of the players.")


def _is_empty(seat: WrittenSeat) -> bool:
    """Forms fill an empty seat's score with 0."""
    return is_nothing(seat.player) and seat.score in ("", "0") and not seat.character
