"""Groups cells into games, from a row per seat, a row per game or a column per player."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from portal.imports.parsers import limits
from portal.imports.parsers.columns import DataTable, is_absent
from portal.imports.parsers.datatypes import (
    ROW_PER_SEAT,
    Choices,
    RawGame,
    RawSeat,
    Reading,
    UnreadableFile,
)
from portal.imports.parsers.dates import split_date_and_time
from portal.imports.parsers.headings import ROLES, STAGES, owner_of, plain
from portal.imports.parsers.mirrored_rows import merge_mirrored_rows
from portal.imports.parsers.name_lists import NameLists
from portal.imports.parsers.numbers import are_counters, game_number, read_score, sequence_of
from portal.imports.parsers.outcomes import share_of_win
from portal.imports.parsers.rows import Row
from portal.imports.parsers.seats import SEAT_FIELDS, Winners, seat_columns, share_out_scores
from portal.imports.parsers.text import fold, is_nothing, quote
from portal.imports.parsers.titles import TitleFilter
from portal.imports.parsers.unusable import IN_TEAMS, is_no_result

LONGEST_NUMBER = 100


def gather_games(
    table: DataTable, titles: TitleFilter, choices: Choices, reading: Reading
) -> list[RawGame]:
    """Detect the table's layout from its columns' roles, and read the games in it."""
    line = reading.header_line
    players, own = table.having("player", "finisher"), table.having("own_score", "own_place")
    if not players and not own:
        raise UnreadableFile("No column holds the players. Head it “player”, or choose it.", line)
    if players and own:
        raise UnreadableFile(
            "Players stand either in the cells or in the headings, not both.", line
        )
    if not table.having("score", "place", "winner", "finisher", "own_score", "own_place"):
        raise UnreadableFile(
            "No column holds scores or places. Head it “score”, or choose it.", line
        )
    for role in ("date", "time", "title", *((*SEAT_FIELDS, "winner") if len(players) == 1 else ())):
        if len(columns := table.having(role)) > 1:
            headings = " and ".join(quote(table.headings[column]) for column in columns)
            raise UnreadableFile(f"{headings} both give the {ROLES[role].lower()}. Use one.", line)
    if own and _ends_in_sums(table):
        reading.remark(table.rows.pop().line, "Passed over: it sums up other rows.")
    lists = NameLists(table, choices, reading)
    a_game_a_row = len(players) != 1 or lists.mostly_lists(players[0])
    rows = _rows_with_games(table, titles, reading, a_game_a_row=a_game_a_row)
    if own:
        reading.layout = "a column per player"
        return _within_limit(_column_per_player(table, rows, reading))
    if a_game_a_row:
        reading.layout = "a row per game"
        games = _within_limit(_row_per_game(table, rows, lists))
        return merge_mirrored_rows(games, table, choices, reading)
    reading.layout = ROW_PER_SEAT
    return _row_per_seat(table, rows, lists, reading)


def _within_limit(games: Iterable[RawGame]) -> list[RawGame]:
    kept, seats = [], 0
    for game in games:
        limits.check_seats(seats := seats + len(game.seats))
        kept.append(game)
    return kept


def _ends_in_sums(table: DataTable) -> bool:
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


def _rows_with_games(
    table: DataTable, titles: TitleFilter, reading: Reading, *, a_game_a_row: bool
) -> Iterator[tuple[Row, RawGame]]:
    """Yield each row with a seatless RawGame. Blank numbers and dates are filled from above."""

    def breadth(column: int) -> int:
        word = plain(table.headings[column]).partition(" ")[0]
        return STAGES.index(word) if word in STAGES else len(STAGES)

    def cell(row: Row, columns: list[int]) -> str:
        return row.cells[columns[0]] if columns and not is_nothing(row.cells[columns[0]]) else ""

    numbers = sorted(table.having("number"), key=breadth)
    dates, times, names, rated = map(table.having, ("date", "time", "title", "rated"))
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
        if names and not titles.matches(title, row.line, note=another):
            continue
        if another and date and not cell(row, dates):
            reading.remark(row.line, f"There is no date, so it takes {quote(date)} from above.")
        unnumbered = a_game_a_row and numbers and not cell(row, numbers[-1:])
        number = "" if unnumbered else "/".join(filter(None, parts))[:LONGEST_NUMBER]
        game = RawGame(row.line, number, date, time)
        if mark := cell(row, rated):
            game.rated = fold(mark) != "unrated" and share_of_win(mark) != 0
        yield row, game


def _row_per_seat(
    table: DataTable, rows: Iterator[tuple[Row, RawGame]], lists: NameLists, reading: Reading
) -> list[RawGame]:
    [columns] = seat_columns(table)
    winners = Winners(table, [columns])
    numbered = bool(table.having("number"))
    if not numbered:
        reading.remark(0, "With no game numbers, a new date or time or an empty row starts a game.")
    games: dict[tuple[object, ...], RawGame] = {}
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
        key = heading.number if numbered else block, heading.date, heading.time
        game = games.setdefault(key, heading)
        game.seats.append(seat)
        winners.mark_seat(game, seat, row)
        if lists.split(columns.player, seat.player)[1:]:
            game.unusable = IN_TEAMS
    return _join_by_number(games.values(), reading) if numbered else list(games.values())


def _join_by_number(parts: Iterable[RawGame], reading: Reading) -> list[RawGame]:
    """Join the parts of a game that share a number and a day, but differ in time.

    An online form stamps each seat's row with its own time. But if every part has several seats,
    they are separate games played under one number.
    """
    by_day: dict[tuple[str, str], list[RawGame]] = defaultdict(list)
    for part in parts:
        by_day[part.number, split_date_and_time(part.date)[0]].append(part)
    games = []
    for first, *others in by_day.values():
        if all(len(part.seats) > 1 for part in (first, *others)):
            games += [first, *others]
        else:
            first.seats += [seat for other in others for seat in other.seats]
            first.faults += tuple(fault for other in others for fault in other.faults)
            games.append(first)
    games.sort(key=lambda game: game.line)
    several = len({game.number for game in games}) > 1
    for one, other in pairwise(games):
        if several and one.number == other.number:
            reading.remark(other.line, "It has the number above, but is read as another game.")
    _fault_stray_seats(games)
    return games


def _fault_stray_seats(games: list[RawGame]) -> None:
    """Report a one-seat game that looks split from its neighbour by a mistyped number or date."""
    counted = are_counters(game.number for game in games if len(game.seats) > 1)
    for index, lone in enumerate(games):
        if len(lone.seats) > 1 or is_no_result(lone.number.rpartition("/")[2]):
            continue
        beside = [*games[max(0, index - 1) : index], *games[index + 1 : index + 2]]
        in_turn = not counted or any(
            are_counters([lone.number, game.number])
            and abs(sequence_of(lone.number) - sequence_of(game.number)) == 1
            for game in beside
        )
        for game in beside:
            is_inside = game.line < lone.line < game.seats[-1].line
            if game.number == lone.number or is_inside or (game.date == lone.date and not in_turn):
                for each in (lone, game):
                    each.fault(
                        lone.line, "This game has only one player. Check its number and date."
                    )


def _row_per_game(
    table: DataTable, rows: Iterator[tuple[Row, RawGame]], lists: NameLists
) -> Iterator[RawGame]:
    sides = seat_columns(table)
    winners = Winners(table, sides)
    one_score = len(table.having("score")) == 1
    for row, game in rows:
        seated = [
            side.read_all(row, lists.split(side.player, row.cells[side.player])) for side in sides
        ]
        for side, seats in zip(sides, seated, strict=True):
            if len(seats) > 1 and len(sides) > 1 and not side.may_list:
                game.unusable = IN_TEAMS
        game.seats = [seat for seats in seated for seat in seats]
        if one_score:
            share_out_scores(game.seats)
        winners.mark_game(game, row, seated)
        yield game


def _column_per_player(
    table: DataTable, rows: Iterator[tuple[Row, RawGame]], reading: Reading
) -> Iterator[RawGame]:
    owners: dict[str, dict[str, int]] = defaultdict(dict)
    for column in table.having("own_score", "own_place", "own_character"):
        name, field = owner_of(table.headings[column])[0], table.roles[column].removeprefix("own_")
        if owners[name].setdefault(field, column) != column:
            raise UnreadableFile(
                f"Two columns give the {field} of {quote(name)}.", reading.header_line
            )
    winners = Winners(table, [])
    kind = "scores" if table.having("own_score") else "places"
    reading.remark(0, f"The numbers under the names are read as {kind}.")
    for row, game in rows:
        cells = row.cells
        for name, columns in owners.items():
            if given := {f: cells[c] for f, c in columns.items() if not is_absent(cells[c])}:
                game.seats.append(RawSeat(row.line, name, **given, won=0))
                if given.get("score") == "0":
                    reading.remark(row.line, f"{quote(name)} has 0, which counts as having played.")
        winners.mark_game(game, row, [])
        yield game
