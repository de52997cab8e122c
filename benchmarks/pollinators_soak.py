"""Plays random games of Pollinators, accounting for every card and pollinator after every move.

python -m benchmarks.pollinators_soak [--games 10000]
"""

import argparse
from collections import Counter
from random import Random

from tqdm import trange

from games import get_game
from tests.games.pollinators.pieces import check_pieces
from tests.games.random_play import random_moves


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    games = parser.parse_args().games
    game = get_game("pollinators")
    editions = list(game.editions.values())
    kinds: Counter[str] = Counter()
    off_turn = 0
    for seed in trange(games, disable=None):
        seats = game.seat_counts[seed % len(game.seat_counts)]
        state = game.new(seats, seed, edition=editions[seed % len(editions)])
        for seat, move in random_moves(state, Random(seed)):
            kinds[move.kind] += 1
            off_turn += seat not in state.to_act()
            state.apply(seat, move)
            check_pieces(state)
    print(f"{games:,} games ended without a fault: {kinds.total():,} moves, {off_turn:,} off turn.")
    for kind, count in kinds.most_common():
        print(f"{count:>10,}  {kind}")


if __name__ == "__main__":
    main()
