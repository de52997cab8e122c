"""Decides which requests sit together. These are pure functions, with no database.

All the requests in one call ask for the same game, number of seats, clock and stakes.
"""

import heapq
import math
from collections.abc import Iterable, Iterator, Sequence
from collections.abc import Set as AbstractSet
from dataclasses import dataclass
from itertools import islice, takewhile

NEAREST = 20
"""A table is chosen from this many compatible requests, which bounds the search for each one."""


@dataclass(frozen=True, slots=True)
class Candidate:
    """A request, and what matching needs to know of its player. Older requests have lower ids."""

    id: int
    player: int
    rating: float
    lowest: float = -math.inf
    highest: float = math.inf
    club: int | None = None
    """The club to which every rival must belong."""
    member_of: AbstractSet[int] = frozenset()
    avoids: AbstractSet[int] = frozenset()
    """The players who have blocked this one, or whom this one has blocked."""

    def accepts(self, other: "Candidate") -> bool:
        return (
            (self.club is None or self.club in other.member_of)
            and self.lowest <= other.rating <= self.highest
            and other.player != self.player
            and other.player not in self.avoids
        )


Table = list[Candidate]


def compatible(one: Candidate, other: Candidate) -> bool:
    return one.accepts(other) and other.accepts(one)


def table_around(seated: Table, waiting: Iterable[Candidate], seats: int) -> Table | None:
    """Fill a table at which some already sit, with those closest in rating to the first of them."""
    if not all(compatible(a, b) for at, a in enumerate(seated) for b in seated[:at]):
        return None
    nearest = sorted(waiting, key=lambda each: (abs(each.rating - seated[0].rating), each.id))
    willing = (each for each in nearest if all(compatible(each, other) for other in seated))
    return _fill(seated, list(islice(willing, NEAREST)), seats)


def form_tables(waiting: Iterable[Candidate], seats: int) -> Iterator[Table]:
    """Yield full tables, from the narrowest spread of ratings to the widest.

    Between equal spreads, the table with the oldest request goes first. No request sits twice.
    """
    ranked = sorted(waiting, key=lambda each: (each.rating, each.id))
    taken: set[int] = set()
    # For each request, the best table at which it is rated lowest.
    proposals: list[tuple[float, int, int, Table]] = []

    def propose(rank: int) -> None:
        first = ranked[rank]
        above = (ranked[at] for at in range(rank + 1, len(ranked)))
        in_range = takewhile(lambda each: each.rating <= first.highest, above)
        willing = (each for each in in_range if each.id not in taken and compatible(first, each))
        if table := _fill([first], list(islice(willing, NEAREST)), seats):
            spread, oldest = table[-1].rating - first.rating, min(each.id for each in table)
            heapq.heappush(proposals, (spread, oldest, rank, table))

    for rank in range(len(ranked)):
        propose(rank)
    while proposals:
        *_, rank, table = heapq.heappop(proposals)
        if taken.isdisjoint(each.id for each in table):
            taken.update(each.id for each in table)
            yield table
        elif table[0].id not in taken:
            propose(rank)


def _fill(seated: Table, willing: Sequence[Candidate], seats: int) -> Table | None:
    """Add the earliest of `willing` who suit each other. Each suits everyone who is seated."""
    missing = seats - len(seated)
    if missing <= 1:
        return [*seated, *willing[:missing]] if len(willing) >= missing else None
    for at, newcomer in enumerate(willing):
        rest = [each for each in willing[at + 1 :] if compatible(newcomer, each)]
        if table := _fill([*seated, newcomer], rest, seats):
            return table
    return None
