"""Tables on pages. Each can be sorted with `?sort=TABLE.COLUMN` and fetched with `?csv=TABLE`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from itertools import islice
from operator import attrgetter
from typing import Any

from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString

from portal.refusals import Refusal
from portal.spreadsheets import csv_response

PAGE = 50
LAST_PAGE = 100_000
CSV_BATCH = 500
CSV_ROWS = 20_000
BLANK = "\N{EN DASH}"


@dataclass(frozen=True, slots=True)
class Column:
    key: str
    heading: str
    value: str | Callable[[Any], Any]
    """What is sorted and downloaded: an attribute of the row, or a function of it."""
    form: str = "{}"
    show: Callable[[Any], str] | None = None
    """In the place of `form`, the cell's content from the row."""
    link: Callable[[Any], str | None] | None = None
    classes: str = ""
    order: str = ""
    """In a table that the database sorts, the field to sort by."""
    rising: bool = False
    """A number of which less is better, such as a place."""
    csv_only: bool = False

    def read(self, row: Any) -> Any:
        return attrgetter(self.value)(row) if isinstance(self.value, str) else self.value(row)

    def cell(self, row: Any) -> SafeString:
        return format_html('<td class="{}">{}</td>', self.classes, self._content(row))

    def _content(self, row: Any) -> SafeString:
        value = self.read(row)
        if value is None:
            return SafeString(BLANK)
        if isinstance(value, datetime):
            value = timezone.localtime(value)
        text = self.show(row) if self.show else self.form.format(value)
        url = self.link(row) if self.link else None
        return format_html('<a href="{}">{}</a>', url, text) if url else conditional_escape(text)


@dataclass
class Table:
    request: HttpRequest
    name: str
    title: str
    columns: Sequence[Column]
    rows: Sequence[Any] | QuerySet[Any]
    """A query set is sorted by the database, and shown a page at a time."""
    dress: Callable[[Iterable[Any]], Sequence[Any]] = list
    """Turns some of the query set's rows into those that the columns read."""
    row_classes: Callable[[Any], str] = field(default=lambda row: "")
    band: Callable[[Any], str] | None = None
    """Until the table is sorted otherwise, a heading stands wherever this changes."""

    @property
    def shown_columns(self) -> list[Column]:
        return [column for column in self.columns if not column.csv_only]

    @property
    def is_sorted(self) -> bool:
        return self._sorting[0] is not None

    def headings(self) -> Iterator[dict[str, Any]]:
        for column in self.shown_columns:
            is_sorted = column is self._sorting[0]
            falling_first = "number" in column.classes and not column.rising
            falling = not self._sorting[1] if is_sorted else falling_first
            sort = f"{'-' if falling else ''}{self.name}.{column.key}"
            yield {
                "column": column,
                "url": self._url(sort=sort, page=None) if self._can_sort(column) else None,
                "sorted": is_sorted and ("descending" if self._sorting[1] else "ascending"),
            }

    def lines(self) -> Iterator[dict[str, Any]]:
        last_band, columns = None, self.shown_columns
        for row in self.visible:
            band = self.band(row) if self.band and not self.is_sorted else None
            yield {
                "band": band if band != last_band else None,
                "classes": self.row_classes(row),
                "html": SafeString("".join(column.cell(row) for column in columns)),
            }
            last_band = band

    @cached_property
    def visible(self) -> Sequence[Any]:
        return self.dress(self._page[:PAGE]) if self._is_paged else self._ordered

    @property
    def previous_url(self) -> str | None:
        return self._url(page=self._number - 1) if self._number > 1 else None

    @property
    def next_url(self) -> str | None:
        return self._url(page=self._number + 1) if self._is_paged and self._page[PAGE:] else None

    @property
    def csv_url(self) -> str:
        return address(self.request, csv=self.name, page=None)

    def as_csv(self) -> HttpResponse:
        rows = self._ordered
        if self._is_paged:
            if rows[CSV_ROWS:].exists():
                raise Refusal(f"A download holds up to {CSV_ROWS:,} rows. Choose a shorter period.")
            stream = rows.iterator(CSV_BATCH)
            batches = iter(lambda: list(islice(stream, CSV_BATCH)), [])
            rows = (row for batch in batches for row in self.dress(batch))
        cells = ([_plain(column.read(row)) for column in self.columns] for row in rows)
        return csv_response(f"{self.name}.csv", [each.heading for each in self.columns], cells)

    @property
    def _is_paged(self) -> bool:
        return hasattr(self.rows, "query")

    def _can_sort(self, column: Column) -> bool:
        return bool(column.order) or not self._is_paged

    @cached_property
    def _sorting(self) -> tuple[Column | None, bool]:
        asked = self.request.GET.get("sort", "")
        known = {f"{self.name}.{each.key}": each for each in self.columns if self._can_sort(each)}
        return known.get(asked.removeprefix("-")), asked.startswith("-")

    @cached_property
    def _ordered(self) -> Any:
        column, falling = self._sorting
        rows: Any = self.rows
        if column is None:
            return rows
        if self._is_paged:
            direction = F(column.order).desc if falling else F(column.order).asc
            return rows.order_by(direction(nulls_last=True), *rows.query.order_by)
        blank = [row for row in rows if column.read(row) is None]
        filled = [row for row in rows if column.read(row) is not None]
        return sorted(filled, key=lambda row: _folded(column.read(row)), reverse=falling) + blank

    @cached_property
    def _number(self) -> int:
        asked = self.request.GET.get("page", "")[:9]
        return min(max(int(asked), 1), LAST_PAGE) if asked.isdecimal() and self._is_paged else 1

    @cached_property
    def _page(self) -> list[Any]:
        """With one row more than is shown, which tells whether there is another page."""
        start = (self._number - 1) * PAGE
        return list(self._ordered[start : start + PAGE + 1])

    def _url(self, **changes: object) -> str:
        return f"{address(self.request, **changes)}#{self.name}"


def address(request: HttpRequest, **changes: object) -> str:
    """This page's address with some parameters changed, or with None removed."""
    query = request.GET.copy()
    for name, value in changes.items():
        query[name] = "" if value is None else str(value)
    for name in [name for name in query if not query[name]]:
        del query[name]
    return f"?{query.urlencode()}"


def page_or_csv(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    if not (wanted := request.GET.get("csv")):
        return render(request, template, context)
    for value in context.values():
        for table in value if isinstance(value, list) else [value]:
            if isinstance(table, Table) and table.name == wanted:
                return table.as_csv()
    raise Refusal("This page has no such table.")


def _plain(value: Any) -> Any:
    return value.isoformat(timespec="seconds") if isinstance(value, datetime) else value


def _folded(value: Any) -> Any:
    return value.casefold() if isinstance(value, str) else value
