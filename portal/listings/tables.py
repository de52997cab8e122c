"""HTML tables that can be sorted, paged and downloaded.

`?sort=TABLE.COLUMN` sorts one, and `?csv=TABLE` downloads it. The template is listings/_table.html.
"""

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

from portal.core.exceptions import Refusal
from portal.core.spreadsheets import csv_response

PAGE_SIZE = 50
LAST_PAGE = 100_000
CSV_BATCH = 500
CSV_ROWS = 20_000
BLANK = "\N{EN DASH}"


@dataclass(frozen=True, slots=True)
class Column:
    key: str
    """Names the column in the `sort` parameter."""
    heading: str
    value: str | Callable[[Any], Any]
    """The value to sort by and to put in the CSV: an attribute path, or a function of the row."""
    format: str = "{}"
    """A `str.format` pattern that turns the value into the cell's text."""
    render: Callable[[Any], str] | None = None
    """Builds the cell's content from the row, instead of `format`."""
    link: Callable[[Any], str | None] | None = None
    classes: str = ""
    order_by: str = ""
    """The field to sort by when the rows are a queryset. Without it, the column can't be sorted."""
    lower_is_better: bool = False
    """Makes the first click sort in ascending order, as suits a place or a rank."""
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
        text = self.render(row) if self.render else self.format.format(value)
        url = self.link(row) if self.link else None
        return format_html('<a href="{}">{}</a>', url, text) if url else conditional_escape(text)


@dataclass
class DataTable:
    """A table on a page, sorted and paged as the request's query string asks."""

    request: HttpRequest
    name: str
    title: str
    columns: Sequence[Column]
    rows: Sequence[Any] | QuerySet[Any]
    """A queryset is sorted by the database and paged. Any other sequence is shown whole."""
    load_rows: Callable[[Iterable[Any]], Sequence[Any]] = list
    """Converts a page of the queryset into the row objects that the columns read."""
    row_classes: Callable[[Any], str] = field(default=lambda row: "")
    group_heading: Callable[[Any], str | None] | None = None
    """Gives a row's group. A heading is inserted where it changes, unless the user has sorted."""

    @property
    def shown_columns(self) -> list[Column]:
        return [column for column in self.columns if not column.csv_only]

    @property
    def is_sorted(self) -> bool:
        return self._sorting[0] is not None

    def headings(self) -> Iterator[dict[str, Any]]:
        for column in self.shown_columns:
            is_sorted = column is self._sorting[0]
            descending_first = "number" in column.classes and not column.lower_is_better
            descending = not self._sorting[1] if is_sorted else descending_first
            sort = f"{'-' if descending else ''}{self.name}.{column.key}"
            yield {
                "column": column,
                "url": self._url(sort=sort, page=None) if self._can_sort(column) else None,
                "sorted": is_sorted and ("descending" if self._sorting[1] else "ascending"),
            }

    def body(self) -> Iterator[dict[str, Any]]:
        last_heading, columns = None, self.shown_columns
        for row in self.visible:
            heading = self.group_heading(row) if self.group_heading and not self.is_sorted else None
            yield {
                "heading": heading if heading != last_heading else None,
                "classes": self.row_classes(row),
                "html": SafeString("".join(column.cell(row) for column in columns)),
            }
            last_heading = heading

    @cached_property
    def visible(self) -> Sequence[Any]:
        """The rows on the current page."""
        return self.load_rows(self._page[:PAGE_SIZE]) if self._is_paged else self._ordered

    @property
    def previous_url(self) -> str | None:
        return self._url(page=self._page_number - 1) if self._page_number > 1 else None

    @property
    def next_url(self) -> str | None:
        return (
            self._url(page=self._page_number + 1)
            if self._is_paged and self._page[PAGE_SIZE:]
            else None
        )

    @property
    def csv_url(self) -> str:
        return url_with(self.request, csv=self.name, page=None)

    def as_csv(self) -> HttpResponse:
        rows = self._ordered
        if self._is_paged:
            if rows[CSV_ROWS:].exists():
                raise Refusal(f"A download holds up to {CSV_ROWS:,} rows. Choose a shorter period.")
            stream = rows.iterator(CSV_BATCH)
            batches = iter(lambda: list(islice(stream, CSV_BATCH)), [])
            rows = (row for batch in batches for row in self.load_rows(batch))
        cells = ([_csv_value(column.read(row)) for column in self.columns] for row in rows)
        return csv_response(f"{self.name}.csv", [each.heading for each in self.columns], cells)

    @property
    def _is_paged(self) -> bool:
        return hasattr(self.rows, "query")

    def _can_sort(self, column: Column) -> bool:
        return bool(column.order_by) or not self._is_paged

    @cached_property
    def _sorting(self) -> tuple[Column | None, bool]:
        """The column to sort by, if any, and whether the order is descending."""
        asked = self.request.GET.get("sort", "")
        known = {f"{self.name}.{each.key}": each for each in self.columns if self._can_sort(each)}
        return known.get(asked.removeprefix("-")), asked.startswith("-")

    @cached_property
    def _ordered(self) -> Any:
        column, descending = self._sorting
        rows: Any = self.rows
        if column is None:
            return rows
        if self._is_paged:
            direction = F(column.order_by).desc if descending else F(column.order_by).asc
            return rows.order_by(direction(nulls_last=True), *rows.query.order_by)
        blank = [row for row in rows if column.read(row) is None]
        filled = [row for row in rows if column.read(row) is not None]
        return (
            sorted(filled, key=lambda row: _sort_key(column.read(row)), reverse=descending) + blank
        )

    @cached_property
    def _page_number(self) -> int:
        asked = self.request.GET.get("page", "")[:9]
        return min(max(int(asked), 1), LAST_PAGE) if asked.isdecimal() and self._is_paged else 1

    @cached_property
    def _page(self) -> list[Any]:
        """The current page's rows and one extra, which shows whether there is a next page."""
        start = (self._page_number - 1) * PAGE_SIZE
        return list(self._ordered[start : start + PAGE_SIZE + 1])

    def _url(self, **changes: object) -> str:
        return f"{url_with(self.request, **changes)}#{self.name}"


def url_with(request: HttpRequest, **changes: object) -> str:
    """Return the current query string with some parameters changed. None removes a parameter."""
    query = request.GET.copy()
    for name, value in changes.items():
        query[name] = "" if value is None else str(value)
    for name in [name for name in query if not query[name]]:
        del query[name]
    return f"?{query.urlencode()}"


def page_or_csv(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """Render the template or, given `?csv=NAME`, download that table of the context."""
    if not (wanted := request.GET.get("csv")):
        return render(request, template, context)
    for value in context.values():
        for table in value if isinstance(value, list) else [value]:
            if isinstance(table, DataTable) and table.name == wanted:
                return table.as_csv()
    raise Refusal("This page has no such table.")


def _csv_value(value: Any) -> Any:
    return value.isoformat(timespec="seconds") if isinstance(value, datetime) else value


def _sort_key(value: Any) -> Any:
    return value.casefold() if isinstance(value, str) else value
