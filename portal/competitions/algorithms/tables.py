"""How a field is cut into tables, and who takes which seat."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations

Table = list[int]


@dataclass(frozen=True, slots=True)
class Draw:
    """One round: its tables, each in seat order, and who sits out."""

    tables: list[Table]
    byes: list[int] = field(default_factory=list)


def table_sizes(players: int, seats: int) -> list[int]:
    """Full tables and tables one short, with the fewest byes and then the fewest short tables."""
    if players <= seats:
        return [players] if players > 1 else []
    count = -(-players // seats)
    short = count * seats - players
    if short and (seats == 2 or short > count):
        return [seats] * (count - 1)
    return [seats] * (count - short) + [seats - 1] * short


def even_sizes(players: int, count: int) -> list[int]:
    """`count` sizes that differ by at most one, the larger first."""
    size, larger = divmod(players, count)
    return [size + 1] * larger + [size] * (count - larger)


def cut(players: Sequence[int], sizes: Iterable[int]) -> list[Table]:
    """Consecutive runs of the given sizes."""
    remaining = iter(players)
    return [[next(remaining) for _ in range(size)] for size in sizes]


def snake(players: Sequence[int], sizes: Sequence[int]) -> list[Table]:
    """Deal players back and forth, best first, so that the groups are of equal strength."""
    groups: list[Table] = [[] for _ in sizes]
    remaining = iter(players)
    for lap in range(max(sizes, default=0)):
        order = range(len(sizes))
        for index in reversed(order) if lap % 2 else order:
            if lap < sizes[index]:
                groups[index].append(next(remaining))
    return groups


def meetings(tables: Iterable[Sequence[int]]) -> Counter[tuple[int, int]]:
    """How often each pair shares a table, keyed with the lower number first."""
    return Counter(pair for table in tables for pair in combinations(sorted(table), 2))


def balance_seats(tables: Sequence[Table]) -> list[Table]:
    """Reorder each table so that every player takes the seats equally often, give or take one.

    Seats are the colours of a bipartite edge colouring. Each run of a player's games is one
    vertex, so by König's theorem no run needs a seat twice. Short tables close up afterwards.
    """
    seats = max(map(len, tables), default=0)
    games: Counter[int] = Counter()
    runs: defaultdict[tuple[int, int], dict[int, int]] = defaultdict(dict)
    seated: list[dict[int, tuple[int, int]]] = [{} for _ in tables]

    def swap_along_path(run: tuple[int, int], wanted: int, spare: int) -> None:
        path = []
        while (at := runs[run].get(wanted)) is not None:
            path.append((run, at, wanted, spare))
            if spare not in seated[at]:
                break
            run = seated[at][spare]
            path.append((run, at, spare, wanted))
        for run, at, old, _ in path:
            del runs[run][old], seated[at][old]
        for run, at, _, new in path:
            runs[run][new], seated[at][new] = at, run

    for index, table in enumerate(tables):
        for player in table:
            run = (player, games[player] // seats)
            games[player] += 1
            seat = next(s for s in range(seats) if s not in seated[index])
            if seat in runs[run]:
                swap_along_path(run, seat, next(s for s in range(seats) if s not in runs[run]))
            runs[run][seat], seated[index][seat] = index, run
    return [[table[seat][0] for seat in sorted(table)] for table in seated]
