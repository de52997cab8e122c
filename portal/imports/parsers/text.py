"""Cleaning, comparing and quoting the text of cells."""

import re
import unicodedata
from functools import lru_cache

INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\u200e\u200f\ufeff]"
)
GUARDED_FORMULA = re.compile(r"'+[-=+@\uff0b\uff0d\uff1d\uff20]")
NOTHING = frozenset(
    ["", "na", "n/a", "n.a.", "#n/a", "none", "null", "nan", "-", "--", "\u2013", "—"]
)
LONGEST_QUOTE = 40


def tidy(text: str) -> str:
    """Remove stray spaces, invisible characters, and the apostrophe that escapes a formula."""
    if not (text.isascii() and text.isprintable()):
        text = text.encode(errors="replace").decode()  # JSON can hold half a surrogate pair.
        text = unicodedata.normalize("NFC", INVISIBLE.sub("", text))
    text = " ".join(text.split())
    return text[1:] if GUARDED_FORMULA.match(text) else text


def fold(text: str) -> str:
    """A key that is equal for spellings that differ only in case or in character width."""
    return text.lower() if text.isascii() else unicodedata.normalize("NFKC", text).casefold()


@lru_cache(maxsize=1024)
def _words(text: str) -> str:
    bare = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    bare = re.sub(r"(?<=[a-z])(?=[A-Z][a-z]|ID$)", " ", bare)
    return " ".join(re.findall(r"\d+|[^\W\d_]+|#", bare.casefold()))


def words(text: str) -> str:
    """The words and numbers alone, without case or accents: "Player1_Name:" is "player 1 name"."""
    return _words(text[:200])


def is_nothing(text: str) -> bool:
    """Whether a cell is empty, or a placeholder such as "n/a" or "-"."""
    return fold(text) in NOTHING


def quote(text: str) -> str:
    """Quote a user's text for a message, shortened if it is long."""
    return f"“{text[:LONGEST_QUOTE]}{'…' if len(text) > LONGEST_QUOTE else ''}”"
