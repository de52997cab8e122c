"""CSV downloads that any spreadsheet opens correctly, with no cell read as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from django.http import HttpResponse

from portal.core.downloads import download

# Text that looks like a formula is escaped with an apostrophe. So is text that looks like an
# escaped formula, so that an import can always remove exactly one.
FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[-=+@\uff0b\uff0d\uff1d\uff20])")
BYTE_ORDER_MARK = "\ufeff"


def csv_lines(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """Yield the lines of a CSV file. Pass numbers as numbers: the text "-4" would be escaped."""
    line = io.StringIO()
    # Quoted text also stays in one cell where a spreadsheet splits lines at semicolons.
    writer = csv.writer(line, quoting=csv.QUOTE_NONNUMERIC)
    yield BYTE_ORDER_MARK  # Without it, Excel does not read UTF-8.
    for row in chain([header], rows):
        writer.writerow(map(_escaped, row))
        yield line.getvalue()
        line.seek(0)
        line.truncate()


def csv_response(
    filename: str, header: Sequence[str], rows: Iterable[Sequence[object]]
) -> HttpResponse:
    return download(filename, "".join(csv_lines(header, rows)), "text/csv; charset=utf-8")


def _escaped(cell: object) -> object:
    if cell is None or isinstance(cell, int | float):
        return cell
    text = str(cell)
    return f"'{text}" if FORMULA.match(text) else text
