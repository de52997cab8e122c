"""Time the pairing of a late Swiss round, and judge what it made.

python -m benchmarks.pairing [--players 256] [--rounds 9]
"""

import argparse
import random
import time
from collections import Counter
from statistics import mean

from portal.competitions.algorithms.scoring import DEFAULT_POINTS
from portal.competitions.algorithms.swiss import contenders, pair_round
from portal.competitions.algorithms.tables import Draw, meetings


def measure(players: int, seats: int, rounds: int) -> str:
    chance = random.Random(1)
    history: list[Draw] = []
    points: Counter[int] = Counter()
    for number in range(rounds):
        began = time.process_time()
        field = contenders(range(players), history, seats)
        for player in field:
            player.points = points[player.id]
        draw = pair_round(field, seats, number)
        seconds = time.process_time() - began
        history.append(draw)
        gap = mean(max(points[p] for p in t) - min(points[p] for p in t) for t in draw.tables)
        for table in draw.tables:
            # The better seed tends to win, as in a real field.
            order = sorted(table, key=lambda player: chance.gauss(player, players / 2))
            points.update(dict(zip(order, DEFAULT_POINTS[len(table)], strict=True)))
    tables = [table for draw in history for table in draw.tables]
    repeats = sum(count - 1 for count in meetings(tables).values())
    taken = Counter((player, seat) for table in tables for seat, player in enumerate(table))
    return (
        f"{seats} seats: round {rounds} for {players} paired in {seconds:.2f} s of CPU; "
        f"mean gap at a table {gap / DEFAULT_POINTS[seats][0]:.2f} wins; "
        f"{repeats} repeated meetings; one seat taken at most {max(taken.values())} times"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=256)
    parser.add_argument("--rounds", type=int, default=9)
    arguments = parser.parse_args()
    for seats in (2, 3, 4):
        print(measure(arguments.players, seats, arguments.rounds))


if __name__ == "__main__":
    main()
