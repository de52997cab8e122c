"""Reads CSV and TSV into rows of cleaned cells, each row with its line number."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from portal.core.exceptions import Refusal
from portal.core.uploads import ENCODINGS, decode
from portal.imports.parsers import limits
from portal.imports.parsers.datatypes import Choices, Reading, UnreadableFile
from portal.imports.parsers.headings import role_of
from portal.imports.parsers.text import tidy

SEPARATORS = "\t;|,"
"""The first wins a tie. Commas come last, because they also appear in decimals and names."""
SAMPLE = 65_536
CODE_FENCE = re.compile(r"(?m)^```\w*(?=\r?$)")
UNSUPPORTED_FORMATS = {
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
    """Decode a text file, and remark if its encoding had to be guessed."""
    for mark, kind in UNSUPPORTED_FORMATS.items():
        if data.startswith(mark):
            raise UnreadableFile(f"This is {kind}. Save the table as CSV or xlsx.")
    try:
        text, reading.encoding = decode(data, choices.encoding)
    except Refusal as error:
        raise UnreadableFile(error.detail) from None
    if not (choices.encoding or reading.encoding.startswith("utf") or text.isascii()):
        name = ENCODINGS.get(reading.encoding, reading.encoding)
        reading.remark(0, f"The encoding is taken to be {name}. Check the accents in names.")
    # Blank out Markdown code fences pasted from a chat, keeping the line numbers as they are.
    return CODE_FENCE.sub("", text)


def text_rows(text: str) -> list[Row]:
    """Detect the separator, and return the rows that are not empty."""
    separator = max(SEPARATORS, key=lambda separator: _separator_score(text[:SAMPLE], separator))
    return filled_rows(_csv_rows(text, separator))


def _separator_score(sample: str, separator: str) -> tuple[int, int]:
    """Score a separator by the known headings that it yields, then by the lines that it splits.

    csv.Sniffer is not used, because a title above the table or decimal commas mislead it.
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
        raise UnreadableFile(
            "A quotation mark is out of place or never closed, or a cell is far too long.", line
        ) from None


def filled_rows(rows: Iterable[Row]) -> list[Row]:
    """Clean the cells, drop empty rows, and enforce the limits on a table's size."""
    kept: list[Row] = []
    size = 0
    for line, cells in rows:
        limits.check_cells(size := size + len(cells))
        if not any(cells):
            continue
        if any(cells[limits.MAX_COLUMNS :]):
            raise UnreadableFile(f"A table can have up to {limits.MAX_COLUMNS} columns.", line)
        cells = [cell and tidy(cell) for cell in cells[: limits.MAX_COLUMNS]]
        if any(cells):
            kept.append(Row(line, cells))
            limits.check_rows(len(kept) - limits.HEADER_SEARCH_ROWS)
    return kept
