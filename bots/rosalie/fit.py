"""Fits Rosalie's weights. Each turn of the game has its own, held close to its neighbours'."""

import os
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from random import Random
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from bots.evaluation import Weights
from bots.rosalie.evaluation import ACTIVE, INDEX, UNBUILT, RosalieEvaluation
from bots.rosalie.player import Player
from bots.rosalie.self_play import Position, self_play
from engine.chance import derive_seed
from games.rosalie import GAME
from games.rosalie.rules.setup import RANDOM_CHARACTERS

Array: TypeAlias = NDArray[np.float64]

GENERATIONS, GAMES = 10, 80
SEAT_COUNTS = (4, 1, 1, 2, 1, 4, 1, 1)
WIDTH = 3
LAMBDA = 0.6
MEMORY = 5
"""How many generations' games are learnt from."""
SWEEPS = 4
PULL = 20.0
"""The cost, in squared VP, of a weight that is as far from its first guess as `_doubt` allows."""
SMOOTHING = 12_000.0
"""And that of the same difference between neighbouring stages."""
ABILITY_DOUBT = 4.0
STEP = 0.7


class Games(NamedTuple):
    """Positions are by seat-game, stage and feature, with the VP already scored as a last one."""

    reached: Array
    went_on: Array
    scores: Array


def fit(count: int | None, games: int | None, seed: int) -> RosalieEvaluation:
    """From the first guess, on every core."""
    evaluation, count = RosalieEvaluation.unfitted(), count or GENERATIONS
    fitting = generations(evaluation, count, games or GAMES, seed, os.cpu_count() or 1)
    for number, (fitted, score) in enumerate(tqdm(fitting, total=count, disable=None), 1):
        tqdm.write(f"Generation {number} scored {score:.1f} on average.")
        evaluation = fitted
    return evaluation


def generations(
    start: RosalieEvaluation, count: int, games: int, seed: int, jobs: int
) -> Iterator[tuple[RosalieEvaluation, float]]:
    """Each generation's evaluation, and the mean score of the games that it was fitted to."""
    weights = np.array(start.weights)
    remembered: deque[list[Games]] = deque(maxlen=MEMORY)
    # NumPy's own threads gain nothing at this size, and crawl on a busy machine.
    with ProcessPoolExecutor(jobs, get_context("spawn")) as pool, threadpool_limits(1):
        for generation in range(count):
            play = partial(_play, weights.tolist(), derive_seed(seed, f"fit/{generation}"))
            remembered.append(list((pool.map if jobs > 1 else map)(play, range(games))))
            played = _joined([each for batch in remembered for each in batch])
            # Rounded, so that the last bits of a machine's arithmetic do not change the next games.
            weights = (weights + STEP * (refit(weights, played) - weights)).round(3)
            yield RosalieEvaluation(weights.tolist()), float(_joined(remembered[-1]).scores.mean())


def _play(weights: Weights, seed: int, number: int) -> Games:
    seed = derive_seed(seed, str(number))
    seats = SEAT_COUNTS[number % len(SEAT_COUNTS)]
    state = GAME.new(seats, seed, options={RANDOM_CHARACTERS: True})
    records = self_play(state, Player(RosalieEvaluation(weights), WIDTH), Random(seed))
    return Games(
        np.array([[_row(turn[0]) for turn in record.turns] for record in records]),
        np.array([[_row(turn[1]) for turn in record.turns] for record in records]),
        np.array([record.score for record in records], dtype=float),
    )


def _row(position: Position) -> list[float]:
    vp, features = position
    return [*[features.get(name, 0.0) for name in INDEX], vp]


def _joined(parts: Sequence[Games]) -> Games:
    return Games(*map(np.concatenate, zip(*parts, strict=True)))


def refit(weights: Array, played: Games) -> Array:
    """Ridge regression on TD(lambda) returns, which are worked out anew after each sweep."""
    guess = np.array(RosalieEvaluation.unfitted().weights)
    features = played.went_on[..., :-1].transpose(1, 0, 2)
    scale = _doubt(guess[0], features) ** -2
    grams = features.transpose(0, 2, 1) @ features + PULL * np.diag(scale)
    for _ in range(SWEEPS):
        misses = _returns(weights, played) - _values(guess, played.went_on)
        moments = np.einsum("sgf,gs->sf", features, misses)
        weights = guess + solve_smoothly(grams, moments, SMOOTHING * scale)
    return weights


def _doubt(guess: Array, features: Array) -> Array:
    """How far each first guess may be out: by a share of itself, and by a little VP at least."""
    doubt: Array = 0.6 * abs(guess) + 0.5 / (features.std(axis=1).mean(axis=0) + 0.2)
    doubt[[INDEX[name] for name in (*ACTIVE, *UNBUILT)]] = ABILITY_DOUBT
    doubt[INDEX["constant"]] = 1e4
    return doubt


def _values(weights: Array, positions: Array) -> Array:
    values: Array = np.einsum("gsf,sf->gs", positions[..., :-1], weights) + positions[..., -1]
    return values


def _returns(weights: Array, played: Games) -> Array:
    """What each position led to, leaving out the gifts and losses that came after it."""
    reached, went_on = _values(weights, played.reached), _values(weights, played.went_on)
    returns = np.empty_like(reached)
    returns[:, -1] = played.scores
    for stage in reversed(range(1, returns.shape[1])):
        returns[:, stage - 1] = reached[:, stage] + LAMBDA * (returns[:, stage] - went_on[:, stage])
    return returns


def solve_smoothly(grams: Array, moments: Array, stiffness: Array) -> Array:
    """Least squares for each stage, at a cost for each squared difference from the next stage."""
    link, last = np.diag(stiffness), len(grams) - 1
    inverses: list[Array] = []
    sides: list[Array] = []
    for stage, (gram, side) in enumerate(zip(grams, moments, strict=True)):
        block = gram + link * ((stage > 0) + (stage < last))
        if stage:
            block -= link @ inverses[-1] @ link
            side = side + link @ (inverses[-1] @ sides[-1])
        inverses.append(np.linalg.inv(block))
        sides.append(side)
    solution = np.zeros((last + 2, len(stiffness)))
    for stage in range(last, -1, -1):
        solution[stage] = inverses[stage] @ (sides[stage] + stiffness * solution[stage + 1])
    return solution[:-1]
