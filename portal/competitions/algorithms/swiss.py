"""One Swiss round: similar scores together, repeats avoided, seats balanced."""

import math
import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations, groupby, permutations

import rustworkx

from portal.competitions.algorithms.tables import Draw, Table, cut, snake, table_sizes

SWAPS_PER_PLAYER = 300


@dataclass(slots=True)
class Contender:
    """What pairing needs to know of a player."""

    id: int
    points: float = 0
    byes: int = 0
    missed: int = 0
    short_tables: int = 0
    seats: Counter[int] = field(default_factory=Counter)
    met: Counter[int] = field(default_factory=Counter)


def contenders(players: Iterable[int], history: Sequence[Draw], seats: int) -> list[Contender]:
    """The players with their past rounds counted in. Points are left for the caller to set."""
    known = {player: Contender(player, missed=len(history)) for player in players}
    for draw in history:
        for player in known.keys() & draw.byes:
            known[player].byes += 1
            known[player].missed -= 1
        for table in draw.tables:
            for seat, player in enumerate(table):
                if contender := known.get(player):
                    contender.missed -= 1
                    contender.short_tables += len(table) < seats
                    contender.seats[seat] += 1
                    contender.met.update(rival for rival in table if rival != player)
    return list(known.values())


def pair_round(players: Sequence[Contender], seats: int, seed: int = 0) -> Draw:
    """Seat `players`, given in seeding order. The leaders' table comes first."""
    ranked = sorted(players, key=lambda player: -player.points)
    sizes = table_sizes(len(ranked), seats)
    if not sizes:
        return Draw([], [player.id for player in ranked])
    tables = _match_pairs(ranked) if seats == 2 else _search_tables(ranked, sizes, seed)
    seated = {index for table in tables for index in table}
    return Draw(
        [
            _choose_seats([ranked[index] for index in sorted(table)], number)
            for number, table in enumerate(sorted(tables, key=min))
        ],
        [player.id for index, player in enumerate(ranked) if index not in seated],
    )


def _bye_order(ranked: Sequence[Contender]) -> list[int]:
    """Fewest byes first, then the lowest placed; staying away must not be a way to earn one."""
    return sorted(range(len(ranked)), key=lambda i: (ranked[i].byes, ranked[i].missed, -i))


def _levels(ranked: Sequence[Contender]) -> list[float]:
    """Points on a scale from 0 to 1, so that the weights suit any points system."""
    low, high = ranked[-1].points, ranked[0].points
    return [(player.points - low) / ((high - low) or 1) for player in ranked]


def _match_pairs(ranked: Sequence[Contender]) -> list[Table]:
    count = len(ranked)
    levels = [round(100 * level) for level in _levels(ranked)]
    half = []
    for _, group in groupby(levels):
        size = len(list(group))
        half += [size // 2] * size
    lean = [player.seats[0] - player.seats[1] for player in ranked]

    # Each concern outweighs the ones before it, however many tables they add up over.
    seat_weight = count**3
    score_weight = seat_weight * count * 4
    bye_weight = score_weight * count * 100**2
    repeat_weight = bye_weight * count
    costs = {}
    for a, b in combinations(range(count), 2):
        costs[a, b] = (
            repeat_weight * ranked[a].met[ranked[b].id] ** 2
            + score_weight * (levels[a] - levels[b]) ** 2
            + seat_weight * min(max(lean[a] * lean[b], 0), 4)
            + (b - a - (half[a] if levels[a] == levels[b] else 1)) ** 2
        )
    if count % 2:
        order = _bye_order(ranked)
        for position, index in enumerate(order):
            if ranked[index].byes == ranked[order[0]].byes:
                costs[index, count] = bye_weight * position

    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.add_nodes_from([None] * (count + count % 2))
    ceiling = max(costs.values()) + 1
    graph.add_edges_from([(a, b, ceiling - cost) for (a, b), cost in costs.items()])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return [list(pair) for pair in matching if count not in pair]


def _search_tables(ranked: Sequence[Contender], sizes: list[int], seed: int) -> list[Table]:
    """Simulated annealing from the tables that the scores alone would give."""
    resting = _bye_order(ranked)[: len(ranked) - sum(sizes)]
    playing = [index for index in range(len(ranked)) if index not in resting]
    if len(sizes) == 1 or not any(player.met for player in ranked):
        return snake(playing, sizes)

    levels = _levels(ranked)
    repeat_weight = 10.0
    cost = [
        [repeat_weight * a.met[b.id] ** 2 + (x - levels[j]) ** 2 for j, b in enumerate(ranked)]
        for a, x in zip(ranked, levels, strict=True)
    ]
    short_cost = [0.2 * player.short_tables for player in ranked]
    tables = cut(playing, sizes)
    best, total, best_total = [list(table) for table in tables], 0.0, 0.0
    chance = random.Random(seed).random
    steps = SWAPS_PER_PLAYER * len(playing)
    for step in range(steps):
        # Mostly neighbouring tables, since distant ones differ too much in score to help.
        first = int(chance() * len(tables))
        second = (first + 1 + int(chance() ** 4 * (len(tables) - 1))) % len(tables)
        here, there = tables[first], tables[second]
        i, j = int(chance() * len(here)), int(chance() * len(there))
        a, b = here[i], there[j]
        row_a, row_b = cost[a], cost[b]
        change = (len(here) - len(there)) * (short_cost[a] - short_cost[b]) - 2 * row_a[b]
        for x in here:
            change += row_b[x] - row_a[x]
        for y in there:
            change += row_a[y] - row_b[y]
        temperature = 4 * repeat_weight / len(tables) ** 2 * 1e-4 ** (step / steps)
        if change < 0 or chance() < math.exp(-change / temperature):
            here[i], there[j] = b, a
            total += change
            if total < best_total - 1e-9:
                best, best_total = [list(table) for table in tables], total
    return best


def _choose_seats(table: list[Contender], number: int) -> Table:
    """Each player in the seat they have had least. Ties rotate from table to table."""
    turn = number % len(table)
    order = min(
        permutations(table[turn:] + table[:turn]),
        key=lambda order: sum((player.seats[s] + 1) ** 2 for s, player in enumerate(order)),
    )
    return [player.id for player in order]
