"""CSV, TSV and xlsx as rows of tidy text, each with its line number."""

import csv
import datetime as dt
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from itertools import islice
from typing import NamedTuple

import openpyxl

from portal.imports.reading import limits
from portal.imports.reading.findings import Choices, Reading, Unreadable
from portal.imports.reading.headings import role_of
from portal.imports.reading.text import SAMPLE, decode, quote, tidy

SEPARATORS = "\t;|,"
"""Commas come last, because they also stand in decimals and names."""
FOREIGN = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Excel file",
    b"%PDF": "a PDF",
    b"\x1f\x8b": "a compressed archive",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
LAST_SHEET_ROW = 1_048_576


class Row(NamedTuple):
    line: int
    cells: list[str]


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def read_text(data: bytes, choices: Choices, reading: Reading) -> str:
    for mark, kind in FOREIGN.items():
        if data.startswith(mark):
            raise Unreadable(f"This is {kind}. Save the table as CSV or xlsx.")
    text, reading.encoding = decode(data, choices.encoding)
    if not choices.encoding and not reading.encoding.startswith("utf"):
        reading.remark(
            0, f"The file is not in UTF-8. It is read as {reading.encoding}: check accents."
        )
    # A code fence from a chat gives way to an empty line, so that line numbers hold.
    return re.sub(r"(?m)^```\w*(?=\r?$)", "", text)


def text_rows(text: str) -> list[Row]:
    """The rows that have something in them."""
    separator = max(SEPARATORS, key=lambda separator: _fitness(text[:SAMPLE], separator))
    return _collect(_csv_rows(text, separator))


def _fitness(sample: str, separator: str) -> tuple[int, int]:
    """How many familiar headings a separator brings out, then how many lines it splits.

    csv.Sniffer is misled by a title above the table and by decimal commas.
    """
    headings = lines = 0
    reader = csv.reader(io.StringIO(sample, newline=""), delimiter=separator)
    with suppress(csv.Error):
        for cells in islice(reader, limits.HEADER_SEARCH_ROWS):
            if len(cells) > 1:
                lines += 1
                headings = max(headings, sum(role_of(cell) is not None for cell in cells))
    return headings, lines


def _csv_rows(text: str, separator: str) -> Iterator[Row]:
    # Strict, or a quote that is never closed would swallow the rest of the file.
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for cells in reader:
            yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error:
        raise Unreadable(
            "A quotation mark is out of place or never closed, or a cell is far too long.", line
        ) from None


def _collect(rows: Iterable[Row]) -> list[Row]:
    kept: list[Row] = []
    size = 0
    for line, cells in rows:
        size += len(cells)
        if size > limits.MAX_CELLS:
            raise Unreadable(f"The file has more than {limits.MAX_CELLS:,} cells.", line)
        if not any(cells):
            continue
        if any(cells[limits.MAX_COLUMNS :]):
            raise Unreadable(f"A table can have up to {limits.MAX_COLUMNS} columns.", line)
        cells = [cell and tidy(cell) for cell in cells[: limits.MAX_COLUMNS]]
        if any(cells):
            kept.append(Row(line, cells))
            limits.check_rows(len(kept) - limits.HEADER_SEARCH_ROWS)
    return kept


def workbook_rows(data: bytes, choices: Choices, reading: Reading) -> list[Row]:
    """The rows of the chosen sheet, or else of the one with the most familiar headings."""
    try:
        _check_archive(data)
        with warnings.catch_warnings(action="ignore"):  # About styles that we don't read.
            rows = _sheet_rows(data, choices, reading)
    except Unreadable:
        raise
    except Exception as error:  # A damaged workbook makes openpyxl raise errors of every kind.
        raise Unreadable(
            "This is not an xlsx workbook, or it is damaged. Save the table as CSV or xlsx."
        ) from error
    width = max((len(row.cells) for row in rows), default=0)
    for row in rows[: limits.HEADER_SEARCH_ROWS]:
        row.cells.extend([""] * (width - len(row.cells)))
    return rows


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # zipfile never unpacks more than the size that a member declares.
        size = sum(member.file_size for member in archive.infolist())
        allowed = max(limits.MAX_BYTES, len(data) * limits.MAX_EXPANSION)
        if size > min(allowed, limits.MAX_UNPACKED_BYTES):
            raise Unreadable(
                f"The file unpacks to {size // limits.MEGABYTE:,} MB, which is too much. "
                "Save the table as CSV."
            )
        for name in archive.namelist():
            if name.startswith("xl/worksheets/"):
                # Counting the rows that end in a value is far quicker than parsing them.
                sheet = archive.read(name)
                filled = sheet.count(b"</v></c></row>") + sheet.count(b"</is></c></row>")
                limits.check_rows(filled - limits.HEADER_SEARCH_ROWS)


def _sheet_rows(data: bytes, choices: Choices, reading: Reading) -> list[Row]:
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)

    def rows(name: str) -> Iterator[Row]:
        sheet = book[name]
        sheet.reset_dimensions()  # Some programs write wrong ones.
        for line, values in enumerate(islice(sheet.values, LAST_SHEET_ROW), 1):
            yield Row(line, [_cell_text(value) for value in values])

    def familiarity(name: str) -> int:
        top = _collect(islice(rows(name), limits.HEADER_SEARCH_ROWS))
        roles = max(({role_of(cell) for cell in row.cells} for row in top), key=len, default=set())
        # Standings have players and scores too, but no dates.
        return len(roles) + 10 * ("date" in roles)

    with closing(book):
        reading.sheets = tuple(sheet.title for sheet in book.worksheets)
        if choices.sheet and choices.sheet not in reading.sheets:
            raise Unreadable(
                f"There is no sheet {quote(choices.sheet)}. There are: {', '.join(reading.sheets)}."
            )
        name = choices.sheet or max(reading.sheets, key=familiarity)
        if others := [quote(other) for other in reading.sheets if other != name]:
            reading.remark(0, f"Only the sheet {quote(name)} is read, not {', '.join(others)}.")
        return _collect(rows(name))


def _cell_text(value: object) -> str:
    if isinstance(value, dt.datetime) and value.time() == dt.time():
        value = value.date()
    return "" if value is None else str(value)
