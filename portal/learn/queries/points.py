"""Reads the sources of a finished game's points."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import msgspec

from engine import Points
from games import AnyGame
from portal.core.tasks.enqueue import enqueue_on_commit
from portal.learn.models import Ledger
from portal.learn.tasks import trace_record
from portal.records.models import Record, Replay


@dataclass(frozen=True, slots=True)
class Trace:
    status: Literal["ready", "pending", "unavailable"]
    seats: Sequence[Sequence[Points]] = ()


@dataclass(frozen=True, slots=True)
class Source:
    """All that one card, skill or buyer scored under a category."""

    name: str
    entries: list[Points]

    @property
    def points(self) -> int:
        return sum(entry.points for entry in self.entries)

    @property
    def timing(self) -> str:
        """When it scored, as in "2 in round 5, 4 at the end". Empty if all came at the end."""
        by_round: dict[int | None, int] = defaultdict(int)
        for entry in self.entries:
            by_round[entry.round] += entry.points
        if len(by_round) > 1:
            return ", ".join(f"{points} {_when(round)}" for round, points in by_round.items())
        round = self.entries[0].round
        return _when(round).capitalize() if round else ""


@dataclass(frozen=True, slots=True)
class Category:
    label: str
    sources: list[Source]

    @property
    def points(self) -> int:
        return sum(source.points for source in self.sources)


def trace_of(record: Record) -> Trace:
    """A record's trace. For one that was stored without it, this queues the work."""
    if ledger := Ledger.objects.filter(record=record).first():
        seats = msgspec.convert(ledger.seats, list[list[Points]])
        return Trace("ready" if seats else "unavailable", seats)
    if not Replay.objects.filter(record=record).exists():
        return Trace("unavailable")
    enqueue_on_commit(trace_record, record.pk)
    return Trace("pending")


def by_category(game: AnyGame, entries: Sequence[Points]) -> list[Category]:
    """Group a seat's points by category and then by source, the largest first."""
    grouped: dict[str, dict[str, list[Points]]] = defaultdict(lambda: defaultdict(list))
    for entry in entries:
        grouped[entry.category][entry.source].append(entry)
    labels = {each.id: each.label for each in game.categories}
    categories = [
        Category(
            labels.get(id, id),
            sorted((Source(*each) for each in sources.items()), key=lambda each: -each.points),
        )
        for id, sources in grouped.items()
    ]
    return sorted(categories, key=lambda each: -each.points)


def _when(round: int | None) -> str:
    if round is None:
        return "at the end"
    return f"in round {round}" if round else "earlier"
