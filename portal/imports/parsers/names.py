"""Players' names: which are usable, and which of several spellings to keep."""

from collections import Counter
from collections.abc import Iterable

from django.core.exceptions import ValidationError

from portal.accounts.names import validate_visible
from portal.imports.parsers.text import fold, quote

LONGEST_NAME = 80
ACCENTED_SHOWN = 8
SPREADSHEET_ERRORS = ("#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#N/A", "#NUM!", "#NULL!", "#ERROR!")


def check_name(name: str) -> None:
    """Raise ValueError, with a message for the user, if a player cannot have this name."""
    if name in SPREADSHEET_ERRORS:
        raise ValueError(f"The name {quote(name)} is a spreadsheet's error.")
    if not name.strip("-\u2013—?"):
        raise ValueError("A player's name is missing.")
    if len(name) > LONGEST_NAME:
        raise ValueError(f"The name {quote(name)} is longer than {LONGEST_NAME} characters.")
    if "\ufffd" in name:
        raise ValueError(f"The name {quote(name)} has lost a letter. Type it again.")
    try:
        validate_visible(name)
    except ValidationError as error:
        raise ValueError(f"{quote(ascii(name)[1:-1])}: {error.message}") from None


def accented(names: Iterable[str]) -> tuple[str, ...]:
    """The first few names that have non-ASCII letters."""
    found = dict.fromkeys(name[:LONGEST_NAME] for name in names if not name.isascii())
    return tuple(found)[:ACCENTED_SHOWN]


def best_spellings(names: Iterable[str]) -> dict[str, str]:
    """Map each spelling of a name to the preferred one: mixed case, then the most frequent."""
    counts = Counter(names)
    best: dict[str, str] = {}
    for name in sorted(counts, key=lambda name: (name.islower() or name.isupper(), -counts[name])):
        best.setdefault(fold(name), name)
    return {name: best[fold(name)] for name in counts}
