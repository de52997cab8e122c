"""Parses scores, places and game numbers as people type them. Bad values raise ValueError."""

import re
from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache

from portal.imports.parsers.text import fold, quote

MAX_SCORE = 9_999
LONGEST = 80
DASHES = str.maketrans("\u2212\u2013\u2014", "---")
DECIMAL = re.compile(r"[-+]?\d+(?:[.,]\d*)?(?:e[-+]?\d{1,2})?")
THOUSANDS = re.compile(r"[-+]?[1-9][.,]\d{3}")
SUM = re.compile(r"(?!\d+-\d+-\d+$)=?[-+]?\d+(?: ?[-+] ?\d+)+")
"""A score typed as a sum, as BG Stats allows. A date such as "2026-03-14" is excluded."""
LOOSE_END = re.compile(r"(?<=\d) ?[+=][-+= ]*$|(?<=\d[-+])(\d+) ?-$")
"""A sum that was left unfinished, as in "120+95+". A lone "4-" is a negative number."""
NEGATIVE = re.compile(r"\(([\d.,]+)\)|([\d.,]+)-|- ([\d.,]+)")
UNIT = re.compile(r" ?(?:vps?|pts?|points?)\.?$")
ORDINAL = re.compile(r"(?:[=#t]-?)?(\d+)(?:st|nd|rd|th|er|e|o|°|\.)?(?: place)?=?")
PLACE_RANGE = re.compile(r"([1-9])(?:st|nd|rd|th)? ?[-/] ?[2-9](?:st|nd|rd|th)?")
ORDINAL_WORDS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6}
SEQUENCE_LIMIT = 10**18
PART_LIMIT = 10**4
MOST_PARTS = 4


def read_score(text: str) -> int:
    plain = UNIT.sub("", fold(text).translate(DASHES).removeprefix("'"))
    plain = LOOSE_END.sub(r"\1", plain) if len(plain) <= LONGEST else plain
    if THOUSANDS.fullmatch(plain):
        raise ValueError(f"The score {quote(text)} reads two ways. Write it without a separator.")
    if negative := NEGATIVE.fullmatch(plain):
        plain = "-" + "".join(negative.groups(""))
    if len(plain) <= LONGEST and SUM.fullmatch(plain):
        value = Decimal(sum(map(int, re.findall(r"[-+]?\d+", plain.replace(" ", "")))))
    elif (decimal := _decimal(plain)) is not None:
        value = decimal
    else:
        raise ValueError(f"The score {quote(text)} is not a number.")
    if abs(value) > MAX_SCORE:
        raise ValueError(f"The score {quote(text)} is beyond {MAX_SCORE:,}.")
    if value != int(value):
        raise ValueError(f"The score {quote(text)} is not a whole number.")
    return int(value)


def read_place(text: str) -> float:
    """Parse a place. It may end in .5, where tied players are given the average of their places."""
    plain = fold(text[:LONGEST].replace("½", ".5")).translate(DASHES)
    if ordinal := ORDINAL.fullmatch(plain) or PLACE_RANGE.fullmatch(plain):
        plain = ordinal[1]
    place = ORDINAL_WORDS.get(plain) or _decimal(plain)
    if place is None or not 1 <= place <= MAX_SCORE or place * 2 % 1:
        raise ValueError(f"The place {quote(text)} is not one of 1, 2, 3 and so on.")
    return float(place)


@lru_cache(maxsize=4096)
def number_in(text: str) -> float | None:
    """The value of any plain number or score, whole or not. None for other text."""
    if (decimal := _decimal(text)) is not None:
        return float(decimal)
    try:
        return read_score(text)
    except ValueError:
        return None


def is_number(text: str) -> bool:
    """Whether text is a number, even an invalid score, which must be reported and not ignored."""
    for read in (read_score, read_place):
        with suppress(ValueError):
            read(text)
            return True
    return _decimal(text) is not None


def game_number(text: str) -> str:
    """Normalise a game's number, so that "7", "07", "#7" and "7.0" are equal."""
    plain = fold(text).removeprefix("#")
    # "1.10" and "1.1" may be round and table, and so two games.
    whole = _whole(plain)
    return plain if whole is None else str(whole)


def are_counters(numbers: Iterable[str]) -> bool:
    """Whether games' numbers follow one pattern, as "g1" and "g2" do, unlike random ids."""
    shapes = {re.sub(r"\d+", "0", number) for number in numbers if number}
    return len(shapes) == 1 and shapes.pop().count("0") <= MOST_PARTS


def sequence_of(number: str) -> int:
    """A sort key for a game's number: "game 9" before "game 10", and "1/12" before "2/1"."""
    sequence = 0
    for part in re.findall(r"\d+", number):
        sequence = sequence * PART_LIMIT + int(part)
    return sequence if sequence < SEQUENCE_LIMIT else 0


def _decimal(text: str) -> Decimal | None:
    if len(text) <= LONGEST and DECIMAL.fullmatch(text):
        return Decimal(text.replace(",", "."))
    return None


def _whole(text: str) -> int | None:
    value = _decimal(text)
    return int(value) if value is not None and value == int(value) else None
