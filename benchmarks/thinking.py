"""Measures how long each bot of a game thinks, in processor time, against `easy` rivals.

python -m benchmarks.thinking GAME [--games 12]
"""

import argparse
from random import Random
from statistics import fmean
from time import process_time

import bots
from bots.playing import play_out
from engine import Move
from games import AnyGame, all_games, get_game


def thoughts(game: AnyGame, level: str, seed: int) -> list[float]:
    """The seconds that seat 0 took over each plan of one game."""
    state, rng = game.new(game.seat_counts[seed % len(game.seat_counts)], seed), Random(seed)
    seconds = []

    def plan_for(seat: int) -> list[Move]:
        start = process_time()
        moves = bots.plan(game.name, "easy" if seat else level, state, seat, rng.getrandbits(64))
        if seat == 0:
            seconds.append(process_time() - start)
        return moves

    list(play_out(state, plan_for))
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=[game.name for game in all_games()])
    parser.add_argument("--games", type=int, default=12)
    asked = parser.parse_args()
    game = get_game(asked.game)
    print("Level   ms a game  longest, ms")
    for level in bots.levels(game.name):
        played = [thoughts(game, level, seed) for seed in range(asked.games)]
        mean, longest = fmean(map(sum, played)), max(map(max, played))
        print(f"{level:7} {mean * 1000:9.0f}  {longest * 1000:11.0f}")


if __name__ == "__main__":
    main()
