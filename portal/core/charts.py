"""Charts drawn as inline SVG and coloured by the site's style sheets.

Positions are percentages and text is never scaled, so a chart stays readable on a phone.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.html import format_html
from django.utils.safestring import SafeString

GRID_LINES = 5
X_LABELS = 4


@dataclass(frozen=True, slots=True)
class Series:
    label: str
    values: Sequence[float]


@dataclass(frozen=True, slots=True)
class LineChart:
    """The data for templates/listings/_line_chart.html.

    Each series has one value for each of the `steps`, which label the x axis.
    """

    description: str
    steps: Sequence[str]
    series: Sequence[Series]

    def scale(self) -> list[float]:
        """Return the ticks of the y axis: round numbers that enclose all the values."""
        values = [value for each in self.series for value in each.values]
        rough = max((max(values) - min(values)) / GRID_LINES, 1)
        power = 10 ** math.floor(math.log10(rough))
        step = next(n * power for n in (1, 2, 5, 10) if n * power >= rough)
        low, high = math.floor(min(values) / step), math.ceil(max(values) / step)
        return [n * step for n in range(low, max(high, low + 1) + 1)]

    def grid(self) -> list[tuple[str, str]]:
        """Return each horizontal grid line's label and y position."""
        scale = self.scale()
        return [(f"{value:.0f}", _height(value, scale)) for value in scale]

    def labels(self) -> list[tuple[str, str, str]]:
        """Return the x axis's labels as (text, position, anchor).

        Long or numerous ones are thinned.
        """
        last = len(self.steps) - 1
        count = last + 1 if last < 10 and max(map(len, self.steps)) < 6 else min(X_LABELS, last + 1)
        indexes = [round(n * last / max(count - 1, 1)) for n in range(count)]
        anchors = {0: "start", last: "end"}
        return [(self.steps[n], self._x(n), anchors.get(n, "middle")) for n in indexes]

    def lines(self) -> list[dict[str, object]]:
        """Return each series' label, its polyline's points and the y position of its last value."""
        lines = [(each.label, self.points(each)) for each in self.series]
        return [
            {"label": label, "points": " ".join(map(",".join, points)), "end": points[-1][1]}
            for label, points in lines
        ]

    def points(self, series: Series) -> list[tuple[str, str]]:
        """Return the x and y position of each of the series' values."""
        scale = self.scale()
        return [(self._x(n), _height(value, scale)) for n, value in enumerate(series.values)]

    def _x(self, index: int) -> str:
        return f"{100 * index / max(len(self.steps) - 1, 1):.1f}"


def interval_plot(value: float, low: float, high: float, mark: float, top: float) -> SafeString:
    """Draw a value as a dot within its interval, with a vertical line at `mark`.

    The scale runs from 0 to `top`.
    """
    at, start, width, fair = (f"{100 * each / top:.1f}%" for each in (value, low, high - low, mark))
    return format_html(
        '<svg class="plot" aria-hidden="true"><line class="track" x2="100%" y1="50%" y2="50%"/>'
        '<rect class="range" x="{}" width="{}" y="25%" height="50%" rx="3"/>'
        '<line class="mark" x1="{}" x2="{}" y2="100%"/><circle cx="{}" cy="50%" r="4"/></svg>',
        *(start, width, fair, fair, at),
    )


def bar_plot(value: float, mark: float | None, low: float, high: float) -> SafeString:
    """Draw a bar from zero to the value, with a vertical line at `mark`.

    The scale runs from `low` to `high`.
    """
    span = high - low or 1
    start, width = (min(value, 0) - low) / span, abs(value) / span
    line = SafeString("")
    if mark is not None:
        at = f"{(mark - low) / span:.1%}"
        line = format_html('<line class="mark" x1="{0}" x2="{0}" y2="100%"/>', at)
    return format_html(
        '<svg class="plot" aria-hidden="true"><rect x="{}" width="{}" y="20%" height="60%" rx="2"/>'
        "{}</svg>",
        *(f"{start:.1%}", f"{width:.1%}", line),
    )


def with_plot(figure: str, plot: str) -> str:
    """Put a figure and its plot side by side, in a table's cell."""
    return format_html('<span class="with-plot"><span>{}</span>{}</span>', figure, plot)


def _height(value: float, scale: Sequence[float]) -> str:
    return f"{100 * (scale[-1] - value) / (scale[-1] - scale[0]):.1f}"
