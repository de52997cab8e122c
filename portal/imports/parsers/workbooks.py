"""Reads an xlsx workbook into rows of cleaned cells."""

import datetime as dt
import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from itertools import islice

from portal.core.uploads import MAX_BYTES, MEGABYTE
from portal.imports.parsers import limits
from portal.imports.parsers.datatypes import Choices, Reading, UnreadableFile
from portal.imports.parsers.headings import role_of
from portal.imports.parsers.rows import Row, filled_rows
from portal.imports.parsers.text import quote

LAST_SHEET_ROW = 1_048_576


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def workbook_rows(data: bytes, choices: Choices, reading: Reading) -> list[Row]:
    """The rows of the chosen sheet, or else of the one with the most familiar headings."""
    try:
        _check_archive(data)
        with warnings.catch_warnings(action="ignore"):  # About styles that we don't read.
            rows = _sheet_rows(data, choices, reading)
    except UnreadableFile:
        raise
    except Exception as error:  # A damaged workbook makes openpyxl raise errors of every kind.
        raise UnreadableFile(
            "This is not an xlsx workbook, or it is damaged. Save the table as CSV or xlsx."
        ) from error
    width = max((len(row.cells) for row in rows), default=0)
    for row in rows[: limits.HEADER_SEARCH_ROWS]:
        row.cells.extend([""] * (width - len(row.cells)))
    return rows


def _check_archive(data: bytes) -> None:
    """Refuse a workbook that unpacks too large or has too many rows, before it is parsed."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # zipfile never unpacks more than the size that a member declares.
        size = sum(member.file_size for member in archive.infolist())
        allowed = max(MAX_BYTES, len(data) * limits.MAX_EXPANSION)
        if size > min(allowed, limits.MAX_UNPACKED_BYTES):
            raise UnreadableFile(
                f"The file unpacks to {size // MEGABYTE:,} MB, which is too much. "
                "Save the table as CSV."
            )
        for name in archive.namelist():
            if name.startswith("xl/worksheets/"):
                # Counting the rows that end in a value is far quicker than parsing them.
                sheet = archive.read(name)
                filled = sheet.count(b"</v></c></row>") + sheet.count(b"</is></c></row>")
                limits.check_rows(filled - limits.HEADER_SEARCH_ROWS)


def _sheet_rows(data: bytes, choices: Choices, reading: Reading) -> list[Row]:
    import openpyxl  # Here, because it would slow the start of every command and worker.

    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)

    def rows(name: str) -> Iterator[Row]:
        sheet = book[name]
        sheet.reset_dimensions()  # Some programs write wrong ones.
        for line, values in enumerate(islice(sheet.values, LAST_SHEET_ROW), 1):
            yield Row(line, [_cell_text(value) for value in values])

    def familiarity(name: str) -> int:
        top = filled_rows(islice(rows(name), limits.HEADER_SEARCH_ROWS))
        roles = max(({role_of(cell) for cell in row.cells} for row in top), key=len, default=set())
        # Standings have players and scores too, but no dates.
        return len(roles) + 10 * ("date" in roles)

    with closing(book):
        reading.sheets = tuple(sheet.title for sheet in book.worksheets)
        if choices.sheet and choices.sheet not in reading.sheets:
            raise UnreadableFile(
                f"There is no sheet {quote(choices.sheet)}. There are: {', '.join(reading.sheets)}."
            )
        name = choices.sheet or max(reading.sheets, key=familiarity)
        if others := [quote(other) for other in reading.sheets if other != name]:
            reading.remark(0, f"Only the sheet {quote(name)} is read, not {', '.join(others)}.")
        return filled_rows(rows(name))


def _cell_text(value: object) -> str:
    if isinstance(value, dt.datetime) and value.time() == dt.time():
        value = value.date()
    return "" if value is None else str(value)
