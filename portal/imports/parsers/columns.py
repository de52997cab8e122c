"""Finds a table's header, and takes the organiser's corrections to its columns' roles."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice

from portal.imports.parsers import limits
from portal.imports.parsers.datatypes import Choices, Column, Question, Reading, UnreadableFile
from portal.imports.parsers.dates import is_date
from portal.imports.parsers.headings import ROLES, role_of
from portal.imports.parsers.numbers import is_number, number_in
from portal.imports.parsers.rows import Row
from portal.imports.parsers.text import fold, is_nothing, quote, words

TOTALS = re.compile(r"(?:grand |sub ?)?totals?|sum|summe|gesamt|average|avg|mean|wins|games played")
DATE = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}")
ABSENT = frozenset(["x", "dnp", "absent", "away", "/", ".", "bye"])
SAMPLE_ROWS = 200


@dataclass(slots=True)
class DataTable:
    """The headings and data rows of a CSV file or a sheet, with the role of each column."""

    headings: list[str]
    rows: list[Row]
    """Each row has at least as many cells as there are headings."""
    roles: list[str]
    chosen: set[int] = field(default_factory=set)
    """The columns whose role the organiser gave. No guess changes these."""

    def guess(self, column: int, role: str) -> None:
        """Set a column's role, unless the organiser chose it."""
        if column not in self.chosen:
            self.roles[column] = role

    def having(self, *roles: str) -> list[int]:
        """The indexes of the columns that have one of these roles."""
        return [column for column, role in enumerate(self.roles) if role in roles]

    def values(self, column: int) -> Iterator[str]:
        """A column's cells, without those that are empty or mark an absence."""
        return (row.cells[column] for row in self.rows if not is_absent(row.cells[column]))

    def guessed(self, *roles: str) -> list[int]:
        """Like `having`, but without the columns whose role the organiser chose."""
        return [column for column in self.having(*roles) if column not in self.chosen]

    def unfamiliar(self) -> list[int]:
        """The columns that have values, but no role yet and a heading that is not recognised."""
        unused = self.guessed("ignore")
        return [c for c in unused if role_of(self.headings[c]) is None and self.sample(c)]

    def sample(self, column: int) -> list[str]:
        return list(islice(self.values(column), SAMPLE_ROWS))

    def numbers(self, column: int) -> list[float]:
        return [number for cell in self.sample(column) if (number := number_in(cell)) is not None]

    def holds_numbers(self, column: int) -> bool:
        return self._mostly(column, is_number)

    def holds_dates(self, column: int) -> bool:
        return self._mostly(column, is_date)

    def holds_text(self, column: int) -> bool:
        return self._mostly(
            column, lambda cell: cell.lstrip("@'")[:1].isalpha() and not is_date(cell)
        )

    def _mostly(self, column: int, test: Callable[[str], bool]) -> bool:
        sample = self.sample(column)
        return bool(sample) and sum(map(test, sample)) >= len(sample) / 2

    def name(self, column: int) -> str:
        """How to refer to a column in a message."""
        return quote(self.headings[column]) if self.headings[column] else f"column {column + 1}"

    def ask(self, reading: Reading, column: int, doubt: str, *roles: str) -> None:
        """Ask the organiser which of these roles a column has, or whether to ignore it."""
        name, answers = self.name(column), {role: ROLES[role] for role in (*roles, "ignore")}
        text = f"{name[0].upper()}{name[1:]} {doubt}. What does it hold?"
        reading.questions.append(Question("columns", text, answers, str(column + 1)))


def is_absent(cell: str) -> bool:
    return not cell or is_nothing(cell) or cell.lower() in ABSENT


def find_table(rows: list[Row], choices: Choices, reading: Reading) -> DataTable:
    """Find the header, and keep the data rows under it. Every column's role starts as "ignore"."""
    if not rows:
        raise UnreadableFile("The file is empty.")
    if choices.header_line:
        start = next((i for i, row in enumerate(rows) if row.line == choices.header_line), None)
        if start is None:
            raise UnreadableFile("There are no headings here.", choices.header_line)
    else:
        top = rows[: limits.HEADER_SEARCH_ROWS]
        start = max(range(len(top)), key=lambda index: _header_score(top[index]))
    header, body = rows[start], rows[start + 1 :]
    limits.check_rows(len(body))
    if not choices.header_line and _is_data(header):
        raise UnreadableFile(
            "The table needs a row of headings, such as game, date, player, score."
        )
    limits.check_cells(len(body) * len(header.cells))
    reading.header_line = header.line
    headings = list(header.cells)
    if start and rows[start - 1].line == header.line - 1:
        # A heading cell that is merged over two rows has its text in the upper row.
        for column, upper in enumerate(rows[start - 1].cells[: len(headings)]):
            if not headings[column] and role_of(upper):
                headings[column] = upper
    for row in rows[:start]:
        reading.remark(row.line, "Passed over: it stands above the headings.")
    kept, roles = [], enumerate(map(role_of, headings))
    labels = {column: role for column, role in roles if role in ("date", "number", "player")}
    for row in body:
        row.cells.extend([""] * (len(headings) - len(row.cells)))
        if reason := _why_not_data(row, header, labels):
            reading.remark(row.line, f"Passed over: {reason}.")
        elif any(row.cells[len(headings) :]):
            reading.fault(row.line, "There are more cells than headings. Is a separator astray?")
        else:
            kept.append(row)
    return DataTable(headings, kept, ["ignore"] * len(headings))


def _header_score(row: Row) -> tuple[int, int]:
    """How much a row looks like a header: known headings count for it, and numbers against."""
    filled = [cell for cell in row.cells if cell]
    worded = [cell for cell in filled if role_of(cell) or not cell.lstrip("-")[:1].isdigit()]
    familiar = sum(role_of(cell) not in (None, "ignore") for cell in filled)
    return (familiar if len(worded) > 1 else 0) + 2 * (len(worded) - len(filled)), len(worded)


def _is_data(row: Row) -> bool:
    return any(map(DATE.match, row.cells)) and not any(map(role_of, row.cells))


def _why_not_data(row: Row, header: Row, labels: Mapping[int, str]) -> str:
    """Why a row is not data, such as a total or a comment, or "" if it is data.

    `labels` has the roles of the columns in which a label such as "Total" may appear.
    """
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
    table: DataTable, roles: Mapping[str, str], choices: Choices, reading: Reading
) -> None:
    """Apply the roles that the organiser chose for columns. `roles` are those that are allowed."""
    names = [fold(heading) for heading in table.headings]
    for name, role in choices.columns.items():
        numbered = name.isdecimal() and len(name) < 5 and 1 <= int(name) <= len(names)
        if role not in roles:
            reading.fault(0, f"{quote(role)} is no role. There are: {', '.join(roles)}.")
        elif numbered or fold(name) in names:
            column = int(name) - 1 if numbered else names.index(fold(name))
            table.roles[column] = role
            table.chosen.add(column)
        else:
            reading.fault(reading.header_line, f"There is no column {quote(name)}.")


def report_columns(table: DataTable, reading: Reading) -> None:
    """Put each column's role and example values in `reading`, and remark on unused columns."""
    reading.columns = tuple(
        Column(
            heading,
            table.roles[column],
            tuple(cell[:40] for cell in islice(table.values(column), 3)),
        )
        for column, heading in enumerate(table.headings)
    )
    unused = [table.name(c) for c in table.having("ignore") if reading.columns[c].examples]
    if unused:
        reading.remark(0, f"Columns not used: {', '.join(unused)}.")
