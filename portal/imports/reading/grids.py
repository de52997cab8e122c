"""CSV and TSV as rows of tidy text, each with its line number."""

import csv
import io
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from portal.imports.reading import limits
from portal.imports.reading.findings import Choices, Reading, Unreadable
from portal.imports.reading.headings import role_of
from portal.imports.reading.text import ENCODINGS, SAMPLE, decode, tidy

SEPARATORS = "\t;|,"
"""Commas come last, because they also stand in decimals and names."""
FOREIGN = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Excel file",
    b"%PDF": "a PDF",
    b"\x1f\x8b": "a compressed archive",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}


class Row(NamedTuple):
    line: int
    cells: list[str]


def read_text(data: bytes, choices: Choices, reading: Reading) -> str:
    for mark, kind in FOREIGN.items():
        if data.startswith(mark):
            raise Unreadable(f"This is {kind}. Save the table as CSV or xlsx.")
    text, reading.encoding = decode(data, choices.encoding)
    if not choices.encoding and not reading.encoding.startswith("utf"):
        name = ENCODINGS.get(reading.encoding, reading.encoding)
        reading.remark(0, f"The encoding is taken to be {name}. Check the accents in names.")
    return text


def text_rows(text: str) -> list[Row]:
    """The rows that have something in them."""
    separator = max(SEPARATORS, key=lambda separator: _fitness(text[:SAMPLE], separator))
    return filled_rows(_csv_rows(text, separator))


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


def filled_rows(rows: Iterable[Row]) -> list[Row]:
    kept: list[Row] = []
    size = 0
    for line, cells in rows:
        limits.check_cells(size := size + len(cells))
        if not any(cells):
            continue
        if any(cells[limits.MAX_COLUMNS :]):
            raise Unreadable(f"A table can have up to {limits.MAX_COLUMNS} columns.", line)
        cells = [cell and tidy(cell) for cell in cells[: limits.MAX_COLUMNS]]
        if any(cells):
            kept.append(Row(line, cells))
            limits.check_rows(len(kept) - limits.HEADER_SEARCH_ROWS)
    return kept
