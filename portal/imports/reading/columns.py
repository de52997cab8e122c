"""Finds a table's header, and gives each column a role that the organiser can correct."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from portal.imports.reading import limits
from portal.imports.reading.findings import Choices, Column, Reading, Rules, Unreadable
from portal.imports.reading.grids import Row
from portal.imports.reading.headings import LOOSE_NUMBERS, plain, role_of, seat_of
from portal.imports.reading.numbers import is_number
from portal.imports.reading.text import fold, is_nothing, quote, words

TOTALS = re.compile(r"(?:grand |sub ?)?totals?|sum|summe|gesamt|average|avg|mean|wins|games played")
ABSENT = frozenset(["x", "dnp", "absent", "away", "/", "."])
SAMPLE_CELLS = 200


@dataclass(slots=True)
class Table:
    headings: list[str]
    rows: list[Row]
    """Each has at least one cell for each heading."""
    roles: list[str]

    def having(self, *roles: str) -> list[int]:
        return [column for column, role in enumerate(self.roles) if role in roles]

    def values(self, column: int) -> Iterator[str]:
        return (row.cells[column] for row in self.rows if not is_absent(row.cells[column]))


def is_absent(cell: str) -> bool:
    return not cell or is_nothing(cell) or cell.lower() in ABSENT


def find_table(rows: list[Row], choices: Choices, reading: Reading) -> Table:
    """The rows under the header, without totals and repeated headers. No column has a role yet."""
    if not rows:
        raise Unreadable("The file is empty.")
    if choices.header_line:
        start = next((i for i, row in enumerate(rows) if row.line == choices.header_line), None)
        if start is None:
            raise Unreadable("There are no headings here.", choices.header_line)
    else:
        top = rows[: limits.HEADER_SEARCH_ROWS]
        start = max(range(len(top)), key=lambda index: _likeness_to_header(top[index]))
    header, body = rows[start], rows[start + 1 :]
    limits.check_rows(len(body))
    limits.check_cells(len(body) * len(header.cells))
    reading.header_line = header.line
    headings = list(header.cells)
    if start and rows[start - 1].line == header.line - 1:
        # A heading merged over two rows stands in the upper one.
        for column, upper in enumerate(rows[start - 1].cells[: len(headings)]):
            if not headings[column] and role_of(upper):
                headings[column] = upper
    for row in rows[:start]:
        reading.remark(row.line, "Passed over: it stands above the headings.")
    kept, roles = [], enumerate(map(role_of, headings))
    labels = {column: role for column, role in roles if role in ("date", "number", "player")}
    for row in body:
        row.cells.extend([""] * (len(headings) - len(row.cells)))
        if reason := _no_data(row, header, labels):
            reading.remark(row.line, f"Passed over: {reason}.")
        elif any(row.cells[len(headings) :]):
            reading.fault(row.line, "There are more cells than headings. Is a separator astray?")
        else:
            kept.append(row)
    return Table(headings, kept, ["ignore"] * len(headings))


def _likeness_to_header(row: Row) -> tuple[int, int]:
    filled = [cell for cell in row.cells if cell]
    worded = [cell for cell in filled if role_of(cell) or not cell.lstrip("-")[:1].isdigit()]
    familiar = sum(role_of(cell) not in (None, "ignore") for cell in filled)
    return (familiar if len(worded) > 1 else 0) + 2 * (len(worded) - len(filled)), len(worded)


def _no_data(row: Row, header: Row, labels: Mapping[int, str]) -> str:
    """`labels` has the roles of the columns in which a word such as "Total" may stand."""
    start, first = next((column, cell) for column, cell in enumerate(row.cells) if cell)
    for column in {start, *labels}:
        if row.cells[column][:1].isalpha() and TOTALS.fullmatch(label := words(row.cells[column])):
            is_name = labels.get(column) == "player" and (column != start or "total" not in label)
            if not is_name:
                return "it sums up other rows"
    if first[0].isdigit():
        return ""
    if list(map(fold, row.cells)) == list(map(fold, header.cells)):
        return "it repeats the headings"
    if first.startswith("# ") and sum(map(bool, row.cells)) == 1:
        return "it is a comment"
    if all(re.fullmatch(r"|[-:=]+|\(.*\)|\[.*\]", cell) for cell in row.cells):
        return "it holds only rules or units"
    return ""


def guess_roles(table: Table, rules: Rules, choices: Choices) -> None:
    guesses = [role_of(heading) for heading in table.headings]
    filled = [next(table.values(column), None) is not None for column in range(len(guesses))]
    table.roles = [guess or "ignore" for guess in guesses]
    titles = {words(title) for title in (choices.title, rules.title, *rules.other_titles) if title}
    for column in table.having("number"):
        if any(words(value) in titles for value in set(table.values(column))):
            table.roles[column] = "title"
    if table.having("finisher"):
        _prefer(table, table.having("player"), table.having("finisher"))
        for column in table.having("winner") if table.having("finisher") else ():
            table.roles[column] = "finisher"
    if not table.having("player", "finisher"):
        _guess_player_columns(table, guesses)
    # "Player 3" of a form keeps its role while nobody has sat there.
    for column, heading in enumerate(table.headings):
        if table.rows and not filled[column] and seat_of(heading) is None:
            table.roles[column] = "ignore"
    if not rules.characters:
        for column in table.having("character"):
            table.roles[column] = "ignore"
    _settle_rivals(table)


def _guess_player_columns(table: Table, guesses: list[str | None]) -> None:
    players = []
    for column, heading in enumerate(table.headings):
        if heading and guesses[column] is None:
            sample = list(islice(table.values(column), SAMPLE_CELLS))
            if sample and sum(map(is_number, sample)) >= len(sample) / 2:
                players.append(column)
    if len(players) < 2:
        return
    placings = sum(
        all(
            is_absent(cell) or re.fullmatch(r"[=#T]?[1-6](?:\D*|[.,]0+)", cell)
            for cell in (row.cells[column] for column in players)
        )
        for row in table.rows[:SAMPLE_CELLS]
    )
    mostly_places = placings > min(len(table.rows), SAMPLE_CELLS) / 2
    for column in table.having("score", "place", "character", "position"):
        table.roles[column] = "ignore"
    for column in players:
        table.roles[column] = "own_place" if mostly_places else "own_score"


def _settle_rivals(table: Table) -> None:
    """Where two headings suggest one role, keep the more telling."""

    def demote(role: str, vague: list[str]) -> None:
        columns = table.having(role)
        weak = [column for column in columns if plain(table.headings[column]) in vague]
        _prefer(table, [column for column in columns if column not in weak], weak)

    demote("number", LOOSE_NUMBERS)
    demote("date", ["day", "played", "when"])
    demote("date", ["timestamp", "zeitstempel", "horodateur"])
    demote("player", ["username", "user", "nickname", "nick", "member"])
    if len(table.having("player", "finisher")) == 1:
        demote("score", ["total", "points", "pts", "punkte"])
        demote("place", ["position", "pos"])
    else:
        for role in ("player", "score", "place"):
            columns = table.having(role)
            seated = [column for column in columns if seat_of(table.headings[column])]
            _prefer(table, seated, [column for column in columns if column not in seated])


def _prefer(table: Table, better: list[int], worse: list[int]) -> None:
    for column in worse if better else ():
        table.roles[column] = "ignore"


def correct_roles(
    table: Table, roles: Mapping[str, str], choices: Choices, reading: Reading
) -> None:
    """Apply the organiser's corrections, which may name any of `roles`, and report the outcome."""
    names = [fold(heading) for heading in table.headings]
    for name, role in choices.columns.items():
        if role not in roles:
            reading.fault(0, f"{quote(role)} is no role. There are: {', '.join(roles)}.")
        elif name.isdecimal() and len(name) < 5 and 1 <= int(name) <= len(names):
            table.roles[int(name) - 1] = role
        elif fold(name) in names:
            table.roles[names.index(fold(name))] = role
        else:
            reading.fault(reading.header_line, f"There is no column {quote(name)}.")
    reading.columns = tuple(
        Column(
            heading,
            table.roles[column],
            tuple(cell[:40] for cell in islice(table.values(column), 3)),
        )
        for column, heading in enumerate(table.headings)
    )
    unused = [
        quote(column.heading) if column.heading else f"column {number}"
        for number, column in enumerate(reading.columns, 1)
        if column.role == "ignore" and column.examples
    ]
    if unused:
        reading.remark(0, f"Columns not used: {', '.join(unused)}.")
