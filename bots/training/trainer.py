"""The training loop: play a generation of games, learn from the recent ones, save a checkpoint."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from bots.network import Network, save_arrays
from bots.training.episodes import Episode, examples, load_episodes, save_episodes
from bots.training.optimiser import Optimiser
from bots.value import ValueFunction
from engine.chance import derive_seed

BATCH = 256
SMALLEST_DEVIATION = 0.3
"""A feature that hardly varies, such as a rare flag, is not magnified beyond this."""
REFINING_RATE = 1.5e-5
"""The learning rate of a run that starts from trained weights.

At a higher one, its few games overwrite what thousands had taught.
"""
WARM_UP = 8
"""The generations over which such a run reaches that rate."""


@dataclass(frozen=True)
class Course:
    """How one game's value function is trained."""

    value: type[ValueFunction[Any]]
    self_play: Callable[[Any, int], Sequence[Episode]]
    """Given a value function and a seed, it plays one game and gives each seat's episode."""
    generations: int
    games: int
    """In each generation."""
    width: int = 128
    decay: float = 0.8
    """The lambda of TD(lambda)."""
    memory: int = 80
    """The most generations whose games are learned from."""
    passes: int = 4
    """How often in a generation the targets are worked out afresh, and learned from."""
    reuse: int = 3
    """The episodes in each pass, as a multiple of those in a generation."""
    rates: tuple[float, float] = (1.5e-3, 2e-4)
    """The learning rate, in the first generation and in the last."""


class Progress(NamedTuple):
    generation: int
    points: float
    """The mean that a seat banked in this generation's games, exploration and all."""
    error: float
    """The root mean square error of the totals, against their targets."""


class Trainer:
    """Trains in a folder of checkpoints, and goes on from the one that it finds there."""

    def __init__(self, course: Course, folder: Path, seed: int, start: Network | None = None):
        self.course, self.folder, self.seed = course, folder, seed
        self.checkpoint = folder / "checkpoint.npz"
        names = course.value.feature_names()
        if self.checkpoint.exists():
            with np.load(self.checkpoint) as saved:
                self.optimiser = Optimiser.from_arrays(saved)
                self.generation, self.refines = int(saved["generation"]), bool(saved["refines"])
                if self.optimiser.network.features != names or saved["seed"] != str(seed):
                    raise ValueError(f"{folder} holds a run with another seed or other features.")
        else:
            folder.mkdir(parents=True, exist_ok=True)
            self.refines = start is not None
            start = start or Network.untrained(
                names, len(course.value.categories), course.width, derive_seed(seed, "weights")
            )
            self.optimiser, self.generation = Optimiser.start(start.with_features(names)), 0
        self.recent = {
            number: load_episodes(self._file(number))
            for number in self._remembered()
            if self._file(number).exists()
        }

    @property
    def network(self) -> Network:
        return self.optimiser.average

    def advance(self) -> Progress:
        """Play and learn from one more generation."""
        self.generation += 1
        value, number = self.course.value(self.network), self.generation
        seeds = [derive_seed(self.seed, f"{number}/{game}") for game in range(self.course.games)]
        played = [episode for seed in seeds for episode in self.course.self_play(value, seed)]
        save_episodes(self._file(number), played)
        forgotten = [old for old in self.recent if old not in self._remembered()]
        self.recent = {n: self.recent[n] for n in self.recent if n not in forgotten}
        self.recent[number] = played
        error = self._learn(len(played) * self.course.reuse)
        run = {"generation": number, "seed": str(self.seed), "refines": self.refines}
        save_arrays(self.checkpoint, self.optimiser.arrays() | run)
        for old in forgotten:
            self._file(old).unlink()
        return Progress(number, fmean(float(episode.gains.sum()) for episode in played), error)

    def _learn(self, count: int) -> float:
        course, optimiser = self.course, self.optimiser
        rng = np.random.default_rng(derive_seed(self.seed, f"{self.generation}/learning"))
        episodes = [episode for generation in self.recent.values() for episode in generation]
        rate, errors = self._rate(), []
        for number in range(course.passes):
            chosen = [episodes[index] for index in rng.permutation(len(episodes))[:count]]
            if number == 0 and self.generation.bit_count() == 1:
                seen = np.concatenate([episode.features for episode in chosen])
                optimiser.rescale(seen.mean(0), np.maximum(seen.std(0), SMALLEST_DEVIATION))
            # An untrained network has nothing to bootstrap from, so it starts on real outcomes.
            decay = max(course.decay, 0 if self.refines else 1 - optimiser.steps / 5000)
            features, targets = examples(self.network, chosen, decay)
            for batch in np.array_split(rng.permutation(len(targets)), len(targets) // BATCH + 1):
                errors.append(optimiser.step(features[batch], targets[batch], rate))
        return float(fmean(errors) ** 0.5)

    def _rate(self) -> float:
        if self.refines:
            return REFINING_RATE * min(1, self.generation / WARM_UP) ** 2
        first, last = self.course.rates
        return first + (last - first) * min(1, self.generation / self.course.generations)

    def _remembered(self) -> range:
        """From random weights, the earlier half of the games were played too badly to keep."""
        outgrown = 0 if self.refines else self.generation // 2
        oldest = max(outgrown, self.generation - self.course.memory) + 1
        return range(oldest, self.generation + 1)

    def _file(self, generation: int) -> Path:
        return self.folder / f"games-{generation:05}.npz"
