"""A plan in which everyone meets everyone, in as few rounds as can be found."""

import math
import random
from functools import lru_cache
from itertools import combinations

from portal.competitions.algorithms.berger import berger_length
from portal.competitions.algorithms.designs import Plan
from portal.competitions.algorithms.seating import QUICK_EFFORT, as_draws, seating_plan
from portal.competitions.algorithms.tables import Draw, Table, meetings, table_sizes

STEPS = 1000
"""Swaps that are tried before one more round is allowed."""
STRANGERS = 30
"""What a pair that never meets costs, where any other costs its meetings cubed."""


def fewest_rounds(players: int, seats: int) -> int:
    """No round robin with equal byes for all is shorter."""
    sizes = table_sizes(players, seats)
    if seats == 2:
        return berger_length(players)
    if sum(sizes) < players:
        return players
    return -(-players * (players - 1) // sum(size * (size - 1) for size in sizes))


def round_robin(players: int, seats: int, cycles: int = 1) -> list[Draw]:
    """Rounds for players counted from 0. At three seats or more, some pairs must meet again."""
    if seats == 2:
        return seating_plan(players, seats, berger_length(players) * cycles)
    return as_draws(_cycle(players, seats) * cycles, players)


@lru_cache(maxsize=256)
def _cycle(players: int, seats: int) -> Plan:
    rounds, chance = fewest_rounds(players, seats), random.Random(0)
    while True:
        plan = [draw.tables for draw in seating_plan(players, seats, rounds, effort=QUICK_EFFORT)]
        _introduce_strangers(plan, players, chance)
        met = meetings(table for tables in plan for table in tables)
        is_even = max(met.values()) <= math.ceil(met.total() / len(met)) + 1
        if is_even and len(met) == math.comb(players, 2):
            return plan
        rounds += 1 + players // 48


def _introduce_strangers(plan: Plan, players: int, chance: random.Random) -> None:
    """Tabu search: take two who never meet, and make the cheapest swap that seats them together."""
    met = [[0] * players for _ in range(players)]
    strangers = set(combinations(range(players), 2))
    dearer = [1 - STRANGERS, *((n + 1) ** 3 - n**3 for n in range(1, len(plan) + 1))]
    table_of = [{player: table for table in tables for player in table} for tables in plan]
    banned: dict[tuple[int, int], int] = {}

    def note(a: int, b: int, change: int) -> None:
        met[a][b] = met[b][a] = met[a][b] + change
        (strangers.discard if met[a][b] else strangers.add)((min(a, b), max(a, b)))

    def cost(table: Table, leaving: int, coming: int) -> int:
        rivals = (rival for rival in table if rival != leaving)
        return sum(dearer[met[coming][x]] - dearer[met[leaving][x] - 1] for x in rivals)

    for tables in plan:
        for table in tables:
            for a, b in combinations(table, 2):
                note(a, b, 1)
    for step in range(STEPS):
        if not strangers:
            return
        pair = chance.choice(sorted(strangers))
        swaps = [
            (cost(at[a], a, c) + cost(at[b], c, a), chance.random(), number, a, c)
            for number, at in enumerate(table_of)
            for a, b in (pair, pair[::-1])
            for c in at[b]
            if c != b and max(banned.get((number, p), -1) for p in (a, c)) < step
        ]
        if not swaps:
            continue
        *_, number, a, c = min(swaps)
        at = table_of[number]
        for table, leaving, coming in ((at[a], a, c), (at[c], c, a)):
            for rival in table:
                if rival != leaving:
                    note(leaving, rival, -1)
                    note(coming, rival, 1)
            table[table.index(leaving)], at[coming] = coming, table
            banned[number, leaving] = step + chance.randint(1, 3)
