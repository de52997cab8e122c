"""Chooses a night's tables. These are pure functions of player numbers."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from random import Random

from portal.competitions.algorithms.tables import Table, cut, even_sizes

Meetings = Mapping[tuple[int, int], int]
"""How often each pair has shared a table, keyed with the lower number first."""

MOST_STEPS = 5_000
"""The search for owed games stops here, with the best choice so far."""
EFFORT = 20_000
"""About how many pairs of players the search for tables may try, over all its fresh starts."""
MOST_STARTS = 60


def most_games(games: Sequence[frozenset[int]]) -> list[int]:
    """The indexes of the most games that can be played at once. Earlier ones are preferred."""
    best: list[int] = []
    stack = [(best, list(range(len(games))))]
    most_possible = len(frozenset().union(*games)) // min(map(len, games), default=1)
    for _ in range(MOST_STEPS):
        if not stack or len(best) == most_possible:
            break
        chosen, possible = stack.pop()
        best = max(best, chosen, key=len)
        if len(chosen) + len(possible) > len(best):
            # Try with the first possible game, and afterwards without it.
            first, *rest = possible
            stack.append((chosen, rest))
            stack.append(([*chosen, first], [n for n in rest if games[n].isdisjoint(games[first])]))
    return best


def fewest_repeats(players: Sequence[int], seats: int, met: Meetings, seed: int) -> list[Table]:
    """Tables of even sizes, at which as few as can be found have met before.

    Everyone is seated, except that with two seats the last of an odd number sits out.
    """
    count = len(players) // 2 if seats == 2 or len(players) < 2 else -(-len(players) // seats)
    if not count:
        return []
    seated = list(players[: count * seats])
    rivals: dict[int, dict[int, int]] = {player: {} for player in seated}
    for (a, b), times in met.items():
        if a in rivals and b in rivals:
            rivals[a][b] = rivals[b][a] = times
    chance, tries = Random(seed), []
    for _ in range(max(1, min(MOST_STARTS, EFFORT // len(seated) ** 2))):
        chance.shuffle(seated)
        tries.append(_improved(cut(seated, even_sizes(len(seated), count)), rivals))
        if not repeats(tries[-1], met):
            break
    return min(tries, key=lambda tables: repeats(tables, met))


def repeats(tables: Sequence[Table], met: Meetings) -> int:
    """How many times the pairs at these tables have met before."""
    return sum(met.get(pair, 0) for table in tables for pair in combinations(sorted(table), 2))


def _improved(tables: list[Table], rivals: Mapping[int, Mapping[int, int]]) -> list[Table]:
    """Exchange players between tables for as long as that lowers the repeats."""

    def known(player: int, table: Table, without: int) -> int:
        return sum(rivals[player].get(other, 0) for other in table if other != without)

    has_improved = True
    while has_improved:
        has_improved = False
        for here, there in combinations(tables, 2):
            for i in range(len(here)):
                for j in range(len(there)):
                    a, b = here[i], there[j]
                    now = known(a, here, a) + known(b, there, b)
                    if now and known(a, there, b) + known(b, here, a) < now:
                        here[i], there[j], has_improved = b, a, True
    return tables
