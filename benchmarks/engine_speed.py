"""Measures four-seat Rosalie's random playouts and copies beside catanatron's, in processor time.

    pip install catanatron==3.2.1
    python -m benchmarks.engine_speed [--rounds 10]

The engines take turns, so that a busy machine slows both. Every decision of catanatron's counts,
but only those of ours that have two or more moves. Neither engine checks the move that it is given.
"""

import argparse
from collections.abc import Callable, Sequence
from random import Random
from statistics import fmean, stdev
from time import process_time
from typing import Any, NamedTuple

from catanatron import Color, Game, RandomPlayer
from catanatron.game import TURNS_LIMIT

from engine import State
from games import get_game

ROSALIE = get_game("rosalie")
GAMES = 5
"""Of each engine, in each round of the benchmark."""
COPIES = 400
MIDDLE_ROUND = 4


class Speeds(NamedTuple):
    decisions_a_second: float
    games_a_second: float
    microseconds_a_copy: float
    microseconds_a_copy_and_move: float
    """Our copies share what has not changed, so this shows that the cost is not just put off."""


def play_rosalie(seed: int, until_round: int | None = None) -> tuple[State, int]:
    state, choose, decisions = ROSALIE.new(4, seed), Random(seed).choice, 0
    while (waiting := state.to_act()) and state.round != until_round:
        moves = state.legal_moves(waiting[0])
        decisions += len(moves) > 1
        state.perform(waiting[0], choose(moves))
    return state, decisions


def play_catan(seed: int, until_decision: int | None = None) -> tuple[Any, int]:
    game = Game([RandomPlayer(colour) for colour in Color], seed=seed)
    choose, decisions = Random(seed).choice, 0
    while game.winning_color() is None and game.state.num_turns < TURNS_LIMIT:
        if decisions == until_decision:
            break
        game.execute(choose(game.state.playable_actions), validate_action=False)
        decisions += 1
    return game, decisions


def microseconds(jobs: Sequence[Callable[[], object]]) -> float:
    start = process_time()
    for job in jobs:
        for _ in range(COPIES):
            job()
    return 1e6 * (process_time() - start) / (COPIES * len(jobs))


def rosalie_speeds(seeds: Sequence[int]) -> Speeds:
    start = process_time()
    decisions = sum(play_rosalie(seed)[1] for seed in seeds)
    seconds = process_time() - start

    def with_move(state: State) -> Callable[[], object]:
        """From within a turn, where there is more to do than to pick a row."""
        choose = Random(0).choice
        while len(state.to_act()) != 1 or state.legal_moves(state.to_act()[0])[0].kind == "row":
            state.perform(state.to_act()[0], choose(state.legal_moves(state.to_act()[0])))
        seat = state.to_act()[0]
        moves = state.legal_moves(seat)

        def job() -> None:
            copy = state.copy()
            copy.perform(seat, choose(moves))
            copy.legal_moves(copy.to_act()[0])

        return job

    middles = [play_rosalie(seed, MIDDLE_ROUND)[0] for seed in seeds]
    copy = microseconds([state.copy for state in middles])
    both = microseconds([with_move(state) for state in middles])
    return Speeds(decisions / seconds, len(seeds) / seconds, copy, both)


def catan_speeds(seeds: Sequence[int]) -> Speeds:
    start = process_time()
    lengths = [play_catan(seed)[1] for seed in seeds]
    seconds = process_time() - start

    def with_move(game: Any) -> Callable[[], object]:
        choose, moves = Random(0).choice, game.state.playable_actions
        return lambda: game.copy().execute(choose(moves), validate_action=False)

    middles = [
        play_catan(seed, length // 2)[0] for seed, length in zip(seeds, lengths, strict=True)
    ]
    copy = microseconds([game.copy for game in middles])
    both = microseconds([with_move(game) for game in middles])
    return Speeds(sum(lengths) / seconds, len(seeds) / seconds, copy, both)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10)
    rounds = max(2, parser.parse_args().rounds)
    ours, theirs = [], []
    for number in range(rounds):
        seeds = range(1 + number * GAMES, 1 + (number + 1) * GAMES)
        ours.append(rosalie_speeds(seeds))
        theirs.append(catan_speeds(seeds))
    print(f"{rounds * GAMES} games each{'Rosalie':>26} {'catanatron':>11}  ratio (95% interval)")
    for index, name in enumerate(Speeds._fields):
        own, other = ([speeds[index] for speeds in each] for each in (ours, theirs))
        ratios = [a / b for a, b in zip(own, other, strict=True)]
        margin = 2 * stdev(ratios) / rounds**0.5
        figures = f"{fmean(own):10,.1f} {fmean(other):11,.1f}  {fmean(ratios):.3f} ± {margin:.3f}"
        print(f"{name.replace('_', ' '):29}{figures}")


if __name__ == "__main__":
    main()
