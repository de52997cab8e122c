"""Reading and decoding the files that people upload to a page or pass to a command."""

from pathlib import Path

import chardet

from portal.core.exceptions import Refusal

MEGABYTE = 1024 * 1024
MAX_BYTES = 20 * MEGABYTE

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western (Windows)",
    "mac-roman": "Western (Mac)",
    "cp850": "Western (DOS)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "cp949": "Korean",
}
"""The encodings that a user can choose from, with their labels."""
DETECTED = {*ENCODINGS, "utf-8-sig", "utf-16-le", "utf-16-be", "utf-32"} - {"big5"}
"""The encodings that are detected. Big5 is not, since Western names such as "Jörg" pass for it."""


def read_limited(path: Path) -> bytes:
    """Read at most one byte more than MAX_BYTES, which is enough to tell that it is too large."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from None


def decode(data: bytes, encoding: str = "") -> tuple[str, str]:
    """Return the text and the name of its encoding, which is detected unless it is given."""
    found = (
        encoding
        or chardet.detect(
            data, max_bytes=len(data) or 1, include_encodings=DETECTED, compat_names=False
        )["encoding"]
    )
    if not found:
        raise Refusal("This is not a text file. If it is, name its encoding.")
    try:
        return data.decode(found).lstrip("\ufeff"), found
    except LookupError:
        raise Refusal(f"There is no encoding called “{found[:40]}”.") from None
    except ValueError:
        raise Refusal(f"Not all of the file is in {found}. Save it as UTF-8.") from None


def text_of(content: bytes, most_bytes: int = MAX_BYTES) -> str:
    """Decode a file of at most `most_bytes`, and turn all its line ends into newlines."""
    if len(content) > most_bytes:
        raise Refusal(f"The file is larger than {most_bytes // MEGABYTE} MB.")
    text, _ = decode(content)
    return text.replace("\r\n", "\n").replace("\r", "\n")
