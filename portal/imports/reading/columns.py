"""Finds a table's header, and takes the organiser's corrections to its columns' roles."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from portal.imports.reading import limits
from portal.imports.reading.findings import Choices, Column, Reading, Unreadable
from portal.imports.reading.grids import Row
from portal.imports.reading.headings import role_of
from portal.imports.reading.text import fold, is_nothing, quote, words

TOTALS = re.compile(r"(?:grand |sub ?)?totals?|sum|summe|gesamt|average|avg|mean|wins|games played")
DATE = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}")
ABSENT = frozenset(["x", "dnp", "absent", "away", "/", "."])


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
    if not choices.header_line and _is_data(header):
        raise Unreadable("The table needs a row of headings, such as game, date, player, score.")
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


def _is_data(row: Row) -> bool:
    return any(map(DATE.match, row.cells)) and not any(map(role_of, row.cells))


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
