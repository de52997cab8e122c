"""Measures how long each Pollinators bot thinks, in processor time, against `easy` rivals.

python -m benchmarks.pollinators_thinking [--games 12]
"""

import argparse
from random import Random
from statistics import fmean
from time import process_time

import bots
from bots.playing import play_out
from engine import Move
from games import get_game

GAME = get_game("pollinators")


def thoughts(level: str, seed: int) -> list[float]:
    """The seconds that seat 0 took over each plan of one game."""
    state, rng = GAME.new(GAME.seat_counts[seed % len(GAME.seat_counts)], seed), Random(seed)
    seconds = []

    def plan_for(seat: int) -> list[Move]:
        start = process_time()
        moves = bots.plan(GAME.name, "easy" if seat else level, state, seat, rng.getrandbits(64))
        if seat == 0:
            seconds.append(process_time() - start)
        return moves

    list(play_out(state, plan_for))
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=12)
    games = parser.parse_args().games
    print("Level   ms a game  longest, ms")
    for level in bots.levels(GAME.name):
        played = [thoughts(level, seed) for seed in range(games)]
        mean, longest = fmean(map(sum, played)), max(map(max, played))
        print(f"{level:7} {mean * 1000:9.0f}  {longest * 1000:11.0f}")


if __name__ == "__main__":
    main()
