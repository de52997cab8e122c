"""The lines with which a game's log ends."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from engine.guide import Event
from engine.results import Points


def final_lines(seat: int, trace: Iterable[Points], labels: Mapping[str, str]) -> Iterator[Event]:
    """Tell a seat's final scoring, a category to a line, and then its total."""
    total, sources = 0, {category: Counter[str]() for category in labels}
    for entry in trace:
        total += entry.points
        if entry.round is None:
            sources[entry.category][entry.source] += entry.points
    for category, parts in sources.items():
        if parts:
            listed = ", ".join(f"{source} {_signed(points)}" for source, points in parts.items())
            yield Event(f"{labels[category]} for {{{seat}}}: {listed}.")
    yield Event(f"{{{seat}}} finishes with {_signed(total).removeprefix('+')} points.")


def _signed(points: int) -> str:
    return f"{points:+}".replace("-", "\N{MINUS SIGN}")
