"""Tabu search that spreads meetings as evenly as it can."""

import random
from itertools import combinations

from portal.competitions.algorithms.tables import Table

PLAYERS_TRIED_PER_STEP = 6


def mix(rounds: list[list[Table]], players: int, *, effort: int) -> list[list[Table]]:
    """Swap players between tables of the same round, trying about `effort` swaps.

    It minimises the sum of squared meetings, and stops as soon as all pairs are within one
    meeting of each other. A player may have several games in a round, but never two seats at one.
    """
    chance = random.Random(0)
    rounds = [[list(table) for table in tables] for tables in rounds]
    met = [[0] * players for _ in range(players)]
    for tables in rounds:
        for table in tables:
            for a, b in combinations(table, 2):
                met[a][b] += 1
                met[b][a] += 1
    total, pairs = sum(map(sum, met)) // 2, players * (players - 1) // 2
    fair, extra = divmod(total, pairs)
    least = extra * (fair + 1) ** 2 + (pairs - extra) * fair**2
    excess = best_excess = sum(count**2 for row in met for count in row) // 2 - least
    best = [[list(table) for table in tables] for tables in rounds]
    ceiling = fair + bool(extra)
    places = [(r, table) for r, tables in enumerate(rounds) if len(tables) > 1 for table in tables]
    banned: dict[tuple[int, int], int] = {}

    def exchange(table: Table, leaving: int, coming: int) -> None:
        table[table.index(leaving)] = coming
        for rival in table:
            if rival != coming:
                met[leaving][rival] = met[rival][leaving] = met[leaving][rival] - 1
                met[coming][rival] = met[rival][coming] = met[coming][rival] + 1

    step = 0
    while places and best_excess and effort > 0:
        step += 1
        effort -= len(places)
        crowded = [
            (r, table, a)
            for r, table in places
            for a in table
            if max(map(met[a].__getitem__, table)) > ceiling
        ] or [(r, table, a) for r, table in places for a in table]
        swaps = []
        for r, here, a in chance.sample(crowded, min(len(crowded), PLAYERS_TRIED_PER_STEP)):
            for there in rounds[r]:
                if a in there:
                    continue
                effort -= len(there)
                stay = [x for x in here if x != a and x not in there]
                for b in there:
                    if b in here:
                        continue
                    change = 0
                    for x in stay:
                        change += met[b][x] - met[a][x] + 1
                    for y in there:
                        if y != b and y not in here:
                            change += met[a][y] - met[b][y] + 1
                    free = banned.get((r, a), 0) < step and banned.get((r, b), 0) < step
                    if free or excess + 2 * change < best_excess:
                        swaps.append((2 * change, chance.random(), r, here, a, there, b))
        if not swaps:
            continue
        change, _, r, here, a, there, b = min(swaps)
        exchange(here, a, b)
        exchange(there, b, a)
        banned[r, a] = banned[r, b] = step + chance.randint(1, 3)
        excess += change
        if excess < best_excess:
            best_excess, best = excess, [[list(table) for table in tables] for tables in rounds]
    return best
