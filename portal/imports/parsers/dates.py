"""Parses dates and times in the usual formats. A file has one order of day and month."""

import datetime as dt
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from dateutil import parser

from portal.imports.parsers.datatypes import Question, Reading
from portal.imports.parsers.text import fold, quote, words

ORDERS = {"dmy": "day, month, year", "mdy": "month, day, year", "ymd": "year, month, day"}
YEARS = range(1970, 2100)
LONGEST = 60
CLOCK = re.compile(
    r"(?:^|[ ,t]+|,? at )(\d{1,2}(?::\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]\.?m\.?)?| ?[ap]\.?m\.?))"
    r"(?: ?(?:z|uhr|[a-z]{2,3}[tc]))?(?: ?[-+]\d\d?(?::?\d\d)?)?$"
)
NUMERIC = re.compile(
    r"(?:[a-z]{2}\.?,? |[a-z]+day,? |(?:mon|tue|wed|thu|fri|sat|sun),? )?"
    r"(\d{1,4})[-/. 年] ?(\d{1,2})[-/. 月] ?(\d{1,4})[.日]?"
)
DOTTED_CLOCK = re.compile(r"(?:^|(?<=\d{4} ))(\d\d?)[.h](\d\d)$")
DAY_FRACTION = re.compile(r"0[.,]\d{3,}")
SERIAL = re.compile(r"\d{5}(?:[.,]\d+)?")
SERIAL_ZERO = dt.datetime(1899, 12, 30)
"""Spreadsheets store a date as a serial number: the days since this date."""
FILLERS = frozenset(["of", "de", "st", "nd", "rd", "th", "er"])


class _Months(parser.parserinfo):
    """English, German, French, Spanish, Italian and Dutch, without accents."""

    MONTHS = [
        tuple(names.split())  # type: ignore[misc]
        for names in (
            "jan january januar janv janvier ene enero gen gennaio januari",
            "feb february februar fevr fevrier febrero febbraio februari",
            "mar march marz mrz mars marzo mrt maart",
            "apr april avr avril abr abril aprile",
            "may mai mayo mag maggio mei",
            "jun june juni juin junio giu giugno",
            "jul july juli juil juillet julio lug luglio",
            "aug august aout ago agosto augustus",
            "sep sept september septembre septiembre set settembre",
            "oct october okt oktober octobre octubre ott ottobre",
            "nov november novembre noviembre",
            "dec december dez dezember decembre dic diciembre dicembre",
        )
    ]

    def convertyear(self, year: int, century_specified: bool = False) -> int:
        return year if century_specified or year > 99 else _full_year(year)


MONTHS = _Months()


def choose_date_order(texts: Iterable[str], chosen: str, reading: Reading) -> str:
    """The order that parses most of a file's dates. If two tie and disagree, add a question."""
    days = dict.fromkeys(split_date_and_time(text)[0] for text in texts)
    open_days = [day for day in days if (found := NUMERIC.fullmatch(day)) and len(found[1]) < 3]
    if chosen or not open_days:
        return chosen or "dmy"
    read = {order: [_day(day, order) for day in open_days] for order in ORDERS}
    # A leading two-digit year is rare, so "ymd" is last in ORDERS and loses any tie.
    order = min(ORDERS, key=lambda order: read[order].count(None))
    if order == "dmy" and read["mdy"].count(None) == read["dmy"].count(None):
        for day, one, other in zip(open_days, read["dmy"], read["mdy"], strict=True):
            if one and other and one != other:
                answers = {"dmy": f"{one.day} {one:%B %Y}", "mdy": f"{other.day} {other:%B %Y}"}
                reading.questions.append(
                    Question("date_order", f"Which date is {quote(day)}?", answers)
                )
                return order
    reading.remark(0, f"Dates are read as {ORDERS[order]}.")
    return order


def read_date_and_time(date: str, time: str, order: str) -> tuple[dt.date, dt.time | None]:
    """Parse a date and an optional time, ignoring any time zone. Raises ValueError."""
    text, clock = split_date_and_time(date)
    if SERIAL.fullmatch(text):
        moment = _from_serial(text)
        text, clock = f"{moment:%Y-%m-%d}", "" if text.isdigit() else f"{moment:%H:%M:%S}"
    day = _day(text, order)
    if day is None:
        if any(_day(text, other) for other in ("dmy", "mdy")):
            raise ValueError(f"The date {quote(date)} is not in the order {ORDERS[order]}.")
        raise ValueError(f"{quote(date)} is not a full date. Write it like 2026-03-14.")
    if DAY_FRACTION.fullmatch(time):
        return day, _from_serial(time).time()
    clock = split_date_and_time(time)[1] or time or clock
    return day, _clock(clock) if clock else None


def is_date(text: str) -> bool:
    """Whether text is a date in either order. A bare number, such as a serial, does not count."""
    day = split_date_and_time(text)[0]
    return not day.isdigit() and any(_day(day, order) for order in ("dmy", "mdy"))


def latest_today() -> dt.date:
    """The date in the time zone that is furthest ahead. Any later one is in the future."""
    return dt.datetime.now(dt.timezone(dt.timedelta(hours=14))).date()


def split_date_and_time(text: str) -> tuple[str, str]:
    """Split a cell into the text of its date and the text of its time, which may be empty."""
    text = DOTTED_CLOCK.sub(r"\1:\2", fold(text[:LONGEST]))
    found = CLOCK.search(text)
    return (text[: found.start()], found[1]) if found else (text, "")


def _from_serial(text: str) -> dt.datetime:
    return SERIAL_ZERO + dt.timedelta(seconds=round(float(text.replace(",", ".")) * 86_400))


def _clock(text: str) -> dt.time:
    if re.match(r"\d+(?::| ?[ap])", text):
        with suppress(ValueError):
            return dt.time.fromisoformat(text).replace(microsecond=0, tzinfo=None)
        with suppress(ValueError, OverflowError):
            return parser.parse(text, ignoretz=True).time().replace(microsecond=0)
    raise ValueError(f"{quote(text)} is not a time. Write it like 19:30.")


@lru_cache(maxsize=16_384)
def _day(text: str, order: str) -> dt.date | None:
    try:
        if found := NUMERIC.fullmatch(text):
            day = _numeric_day(found.groups(), "ymd" if len(found[1]) > 2 else order)
        elif re.fullmatch(r"\d{8}", text):
            day = dt.date.fromisoformat(text)
        else:
            day = _named_day(text)
    except (ValueError, OverflowError):
        return None
    return day if day.year in YEARS else None


def _numeric_day(numbers: tuple[str, ...], order: str) -> dt.date:
    part = dict(zip(order, numbers, strict=True))
    year = _full_year(int(part["y"])) if len(part["y"]) == 2 else int(part["y"])
    return dt.date(year, int(part["m"]), int(part["d"]))


def _full_year(two_digits: int) -> int:
    return two_digits + (1900 if 1900 + two_digits in YEARS else 2000)


def _named_day(text: str) -> dt.date:
    """Parse a date whose month is a word, such as "Sat 14 March 2026"."""
    parts = [part for part in words(text).split() if part not in FILLERS]
    if len(parts) == 4 and parts[0].isalpha():
        del parts[0]  # The day of the week.
    # With a part missing, dateutil would fill it in from today.
    if len(parts) != 3 or sum(MONTHS.month(part) is not None for part in parts) != 1:
        raise ValueError(text)
    if sum(part.isdigit() and len(part) <= 4 for part in parts) != 2:
        raise ValueError(text)
    return parser.parse(" ".join(parts), MONTHS).date()
