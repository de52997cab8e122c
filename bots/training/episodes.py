"""The positions that one seat passed through in a game, and the targets learned from them."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bots.network import Array, Network, save_arrays
from bots.value import Observation, matrix


class Episode(NamedTuple):
    """Each field has a row for each position."""

    features: Array
    gains: Array
    """The points banked between this position and the next, or the end of the game."""
    explored: NDArray[np.bool_]
    """Whether the step from this position to the next was exploration, and not the bot's play."""


class Recorder:
    """Collects one seat's episode."""

    def __init__(self) -> None:
        self._observations: list[Observation] = []
        self._explored: list[bool] = []

    def played(self, observation: Observation) -> None:
        """A position that the bot's best play, its rivals or chance led to."""
        self._observations.append(observation)
        self._explored.append(False)

    def explored(self, observation: Observation) -> None:
        """A position put in place of the last one. What it gains or loses is not learned from."""
        self._explored[-1] = True
        self.played(observation)

    def finish(self, final_points: Sequence[float]) -> Episode:
        features, banked = zip(*self._observations, strict=True)
        gains = np.diff(np.array([*banked, final_points], np.float32), axis=0)
        return Episode(matrix(features), gains, np.array(self._explored))


def examples(network: Network, episodes: Sequence[Episode], decay: float) -> tuple[Array, Array]:
    """Features, and their TD(lambda) targets under the present network. `decay` is lambda."""
    longest = max(len(episode.gains) for episode in episodes)
    ahead = np.arange(longest) - np.arange(longest)[:, None]
    discounts = np.triu(decay ** np.abs(ahead)).astype(np.float32)
    features, targets = [], []
    for episode in episodes:
        estimates, length = network(episode.features), len(episode.gains)
        errors = episode.gains - estimates
        errors[:-1] += estimates[1:]
        errors[episode.explored] = 0
        returns = estimates + discounts[:length, :length] @ errors
        features.append(episode.features[~episode.explored])
        targets.append(returns[~episode.explored])
    return np.concatenate(features), np.concatenate(targets)


def save_episodes(file: Path, episodes: Sequence[Episode]) -> None:
    fields = zip(Episode._fields, zip(*episodes, strict=True), strict=True)
    ends = np.cumsum([len(episode.gains) for episode in episodes])
    save_arrays(file, {"ends": ends} | {name: np.concatenate(parts) for name, parts in fields})


def load_episodes(file: Path) -> list[Episode]:
    with np.load(file) as saved:
        fields = [np.split(saved[name], saved["ends"][:-1]) for name in Episode._fields]
    return [Episode(*parts) for parts in zip(*fields, strict=True)]
