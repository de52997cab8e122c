"""The limits on the size of an imported file, and the checks that enforce them."""

from portal.core.uploads import MAX_BYTES, MEGABYTE
from portal.imports.parsers.datatypes import UnreadableFile

TOO_LARGE = f"The file is larger than {MAX_BYTES // MEGABYTE} MB. Split it and import each part."
MAX_ROWS = 200_000
MAX_COLUMNS = 500
MAX_CELLS = 20_000_000
MAX_SEATS = 1_000_000
MAX_UNPACKED_BYTES = 200 * MEGABYTE
MAX_EXPANSION = 100
"""A guard against zip bombs. Real workbooks unpack to between 5 and 30 times their size."""
HEADER_SEARCH_ROWS = 50


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise UnreadableFile(TOO_LARGE)


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise UnreadableFile(
            f"The file has more than {MAX_ROWS:,} rows. Split it and import each part."
        )


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise UnreadableFile(f"The table has more than {MAX_CELLS:,} cells. Split it.")


def check_seats(count: int) -> None:
    if count > MAX_SEATS:
        raise UnreadableFile(
            f"The games have more than {MAX_SEATS:,} seats in all. Split the file."
        )
