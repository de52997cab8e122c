"""Fits the weights of a game's evaluation by self-play, and saves them.

    python -m bots.fit pollinators

Each generation, `medium` plays itself. The positions that it chose are regressed on how its games
went on (TD(lambda) returns), with a pull towards the last generation's weights. A game whose
bots search in a way of their own has a `fit` module beside them, which is run instead.
"""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib import import_module
from importlib.util import find_spec
from operator import mul
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from tqdm import tqdm

from bots.evaluation import lead
from bots.network import Network
from bots.playing import play_out
from bots.search import Beam, Line
from bots.training import Trainer
from engine import Move, SetupError, State
from engine.chance import derive_seed
from games import AnyGame, get_game

GENERATIONS, GAMES = 5, 420
LAMBDA = 0.6
PULL = 60.0
"""The old weights count as about this many positions."""


class Example(NamedTuple):
    stage: int
    features: Sequence[float]
    target: float


def fit(game: AnyGame, bot: Beam[Any], generations: int, games: int, seed: int) -> Beam[Any]:
    """The bot with its evaluation refitted, starting from the weights that it has."""
    for generation in tqdm(range(generations), disable=None):
        examples: list[Example] = []
        for number in range(games):
            seats = game.seat_counts[number % len(game.seat_counts)]
            own_seed = derive_seed(seed, f"fit/{generation}/{number}")
            examples += _self_play(game.new(seats, own_seed), bot, Random(own_seed))
        weights = [
            ridge([each for each in examples if each.stage == stage], old)
            for stage, old in enumerate(bot.evaluation.weights)
        ]
        bot = replace(bot, evaluation=type(bot.evaluation)(weights))
    return bot


def _self_play(state: State, bot: Beam[Any], rng: Random) -> Iterator[Example]:
    chosen: list[list[Line[Any]]] = [[] for _ in range(state.seats)]

    def plan_for(seat: int) -> list[Move]:
        line = bot.lines(state.sample(seat, rng.getrandbits(128)), seat)[0]
        if seat in state.to_act() and line.sure in (None, len(line.moves)):
            chosen[seat].append(line)
        return line.plan()

    list(play_out(state, plan_for))
    result = state.result()
    assert result is not None
    evaluation = bot.evaluation
    for seat, lines in enumerate(chosen):
        target = lead(result.scores, seat)
        for line in reversed(lines):
            features = evaluation.features(line.state, seat)
            yield Example(evaluation.stage(line.state, seat), features, target)
            target = LAMBDA * target + (1 - LAMBDA) * line.value


def ridge(examples: Sequence[Example], old: Sequence[float]) -> list[float]:
    """The weights that least miss the targets, at a cost of PULL for each squared change."""
    if not examples:
        return list(old)
    columns = list(zip(*(example.features for example in examples), strict=True))
    targets = [example.target for example in examples]
    rows = []
    for index, column in enumerate(columns):
        row = [sum(map(mul, column, other)) for other in (*columns, targets)]
        row[index] += PULL
        row[-1] += PULL * old[index]
        rows.append(row)
    # Gauss-Jordan elimination. The matrix is positive definite, so no pivot is zero.
    for index in range(len(rows)):
        pivot = [cell / rows[index][index] for cell in rows[index]]
        rows = [[a - row[index] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[index] = pivot
    return [row[-1] for row in rows]


def train(trainer: Trainer, output: Path) -> None:
    """Finish the trainer's course, and save the weights."""
    last = trainer.course.generations
    while trainer.generation < last:
        number, points, error = trainer.advance()
        print(f"Generation {number} of {last}: {points:.0f} points, error {error:.2f}", flush=True)
    trainer.network.save(output)


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit a game's evaluation by self-play.")
    parser.add_argument("game")
    parser.add_argument("--generations", type=int)
    parser.add_argument("--games", type=int, help="in each generation")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--checkpoints", type=Path, help="a folder, from which a run resumes")
    parser.add_argument("--start", type=Path, help="weights for a new run to start from")
    parser.add_argument("--output", type=Path, help="by default, the weights that the bots use")
    asked = parser.parse_args()
    try:
        game = get_game(asked.game)
    except SetupError as error:
        parser.error(str(error))
    package = import_module(f"bots.{game.name}")
    if find_spec(training := f"{package.__name__}.training"):
        course = import_module(training).COURSE
        sizes = {"generations": asked.generations, "games": asked.games}
        course = replace(course, **{name: size for name, size in sizes.items() if size})
        folder = asked.checkpoints or Path("checkpoints", f"{game.name}-{asked.seed}")
        try:
            trainer = Trainer(course, folder, asked.seed, asked.start and Network.load(asked.start))
        except (OSError, ValueError) as error:
            parser.error(str(error))
        train(trainer, asked.output or course.value.weights_file)
        return
    bot = package.BOTS.get("medium")
    if not isinstance(bot, Beam):
        parser.error(f"{game.title} has no medium bot that searches by beam.")
    bot = replace(bot, evaluation=bot.evaluation.unfitted())
    generations, games = asked.generations or GENERATIONS, asked.games or GAMES
    fit(game, bot, generations, games, asked.seed).evaluation.save()


if __name__ == "__main__":
    main()
