"""Players' names: which are usable, and which of several spellings to keep."""

from collections import Counter
from collections.abc import Iterable

from portal.imports.reading.text import fold, quote

LONGEST_NAME = 80
SPREADSHEET_ERRORS = ("#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#N/A", "#NUM!", "#NULL!", "#ERROR!")


def check_name(name: str) -> None:
    if name in SPREADSHEET_ERRORS:
        raise ValueError(f"The name {quote(name)} is a spreadsheet's error.")
    if not name.strip("-\u2013—?"):
        raise ValueError("A player's name is missing.")
    if len(name) > LONGEST_NAME:
        raise ValueError(f"The name {quote(name)} is longer than {LONGEST_NAME} characters.")
    if "\ufffd" in name:
        raise ValueError(f"The name {quote(name)} has lost a letter. Type it again.")


def best_spellings(names: Iterable[str]) -> dict[str, str]:
    """For each spelling, the one to show: in mixed case if there is one, then the most used."""
    counts = Counter(names)
    best: dict[str, str] = {}
    for name in sorted(counts, key=lambda name: (name.islower() or name.isupper(), -counts[name])):
        best.setdefault(fold(name), name)
    return {name: best[fold(name)] for name in counts}
