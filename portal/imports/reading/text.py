"""From bytes to text, and from untidy text to tidy."""

import codecs
import re
import unicodedata
from functools import lru_cache

from charset_normalizer import from_bytes

from portal.imports.reading.findings import Unreadable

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
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
WESTERN = ("cp1252", "mac-roman", "cp850")
# A wrong code page gives runs of accents, or a symbol or a capital inside a word.
GARBLED = re.compile(
    r"[^\x00-\x7f\xa0]{3}|[a-z][À-Þ]|[a-z][\u2018‚„†‡ˆ‰‹›˜¡-¨ª-\xad¯-³µ¶¸¹¼-¿]|[£¥¯][a-z]"  # noqa: RUF001
)
SAMPLE = 65_536
INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\u200e\u200f\ufeff]"
)
GUARDED_FORMULA = re.compile(r"'+[-=+@\uff0b\uff0d\uff1d\uff20]")
NOTHING = frozenset(
    ["", "na", "n/a", "n.a.", "#n/a", "none", "null", "nan", "-", "--", "\u2013", "—"]
)
LONGEST_QUOTE = 40


def decode(data: bytes, encoding: str = "") -> tuple[str, str]:
    """The text, and the name of its encoding."""
    encoding = encoding or _sniff(data)
    try:
        text = data.decode(encoding)
    except LookupError:
        raise Unreadable(f"There is no encoding called {quote(encoding)}.") from None
    except ValueError:
        raise Unreadable(f"The file is not in {encoding}. Save it as UTF-8.") from None
    if text.count("\0", 0, SAMPLE) > min(len(text), SAMPLE) / 10:
        raise Unreadable("This is not a text file.")
    # A code fence from a chat gives way to an empty line, so that line numbers hold.
    return re.sub(r"(?m)^```\w*(?=\r?$)", "", text.lstrip("\ufeff")), encoding


def _sniff(data: bytes) -> str:
    for mark, encoding in MARKS:
        if data.startswith(mark):
            return encoding
    for start, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        high_bytes = data[start:SAMPLE:2]
        if high_bytes.count(0) > len(high_bytes) / 2:
            return encoding
    if _decoded(data, "utf-8") is not None:
        return "utf-8"
    # Digits and separators say nothing of the encoding, and would drown the few names that do.
    cells = dict.fromkeys(cell for cell in re.split(rb"[\r\n,;\t]", data) if not cell.isascii())
    telling = b"\n".join(cells)
    if sum(_decoded(cell, "utf-8") is not None for cell in cells) >= len(cells) / 2:
        raise Unreadable("The file mixes UTF-8 with another encoding. Save all of it as UTF-8.")
    for encoding in WESTERN:
        text = _decoded(telling, encoding)
        if text is not None and not GARBLED.search(text):
            return encoding
    best = from_bytes(telling, cp_isolation=list(ENCODINGS)[2:]).best()
    return codecs.lookup(best.encoding).name if best else WESTERN[0]


def _decoded(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None


def tidy(text: str) -> str:
    """Without stray spaces, invisible characters or the apostrophe that guards a formula."""
    if not (text.isascii() and text.isprintable()):
        text = text.encode(errors="replace").decode()  # JSON can hold half a surrogate pair.
        text = unicodedata.normalize("NFC", INVISIBLE.sub("", text))
    text = " ".join(text.split())
    return text[1:] if GUARDED_FORMULA.match(text) else text


def fold(text: str) -> str:
    """The same for all spellings that differ only in case or width."""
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
    return fold(text) in NOTHING


def quote(text: str) -> str:
    return f"“{text[:LONGEST_QUOTE]}{'…' if len(text) > LONGEST_QUOTE else ''}”"
