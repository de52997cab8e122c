"""Files that people hand to a command or a page."""

from pathlib import Path

from portal.imports.reading.findings import Unreadable
from portal.imports.reading.limits import MAX_BYTES, MEGABYTE
from portal.imports.reading.text import decode
from portal.refusals import Refusal


def read_limited(path: Path) -> bytes:
    """Of a file that is too large, just enough to tell."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from None


def text_of(content: bytes, most_bytes: int = MAX_BYTES) -> str:
    """The text, in whatever encoding and with whatever line ends an editor saved it."""
    if len(content) > most_bytes:
        raise Refusal(f"The file is larger than {most_bytes // MEGABYTE} MB.")
    try:
        text, _ = decode(content)
    except Unreadable as error:
        raise Refusal(str(error)) from None
    return text.replace("\r\n", "\n").replace("\r", "\n")
