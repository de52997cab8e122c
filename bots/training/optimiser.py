"""Gradient descent on a network: AdamW, and a running average of the weights."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from bots.network import Array, Network

MOMENTUM, SMOOTHING = 0.9, 0.99
WEIGHT_DECAY = 0.1
AVERAGED_STEPS = 200
CATEGORY_WEIGHT = 0.3
"""Of the error in each category, beside that in their total, which alone decides a move."""
LARGEST_ERROR = 25.0
"""In points. A larger error pulls no harder (Huber's loss)."""


@dataclass
class Optimiser:
    network: Network
    average: Network
    """Steadier than `network`, so this is the one that plays."""
    moments: dict[str, Array]
    """For each array of weights, the running means of its gradient and of that squared."""
    steps: int = 0

    @classmethod
    def start(cls, network: Network) -> Self:
        moments = {
            name: np.zeros((2, *array.shape), np.float32) for name, array in network.weights.items()
        }
        return cls(network.astype(np.float32), network.astype(np.float32), moments)

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Any]) -> Self:
        network = Network.from_arrays(arrays)
        average = replace(network, weights={n: arrays[f"average.{n}"] for n in network.weights})
        moments = {name: arrays[f"moments.{name}"] for name in network.weights}
        return cls(network, average, moments, int(arrays["steps"]))

    def arrays(self) -> dict[str, Any]:
        average = {f"average.{name}": array for name, array in self.average.weights.items()}
        moments = {f"moments.{name}": array for name, array in self.moments.items()}
        return self.network.arrays() | average | moments | {"steps": self.steps}

    def rescale(self, mean: Array, deviation: Array) -> None:
        self.network = self.network.rescaled(mean, deviation)
        self.average = self.average.rescaled(mean, deviation)

    def step(self, features: Array, targets: Array, rate: float) -> float:
        """Learn from one batch. Gives the mean squared error of its totals."""
        seen = self.network.forward(features)
        errors = seen.points - targets
        totals = errors.sum(axis=1, keepdims=True)
        pull = _limited(totals) + CATEGORY_WEIGHT * _limited(errors)
        self.steps += 1
        unbiased = (1 - SMOOTHING**self.steps) ** 0.5 / (1 - MOMENTUM**self.steps)
        newest = max(1 / AVERAGED_STEPS, 10 / (self.steps + 9))
        for name, gradient in self.network.gradients(seen, pull / len(features)).items():
            weights, average = self.network.weights[name], self.average.weights[name]
            mean, square = self.moments[name]
            mean += (1 - MOMENTUM) * (gradient - mean)
            square += (1 - SMOOTHING) * (gradient * gradient + 1e-12 - square)
            weights *= 1 - rate * WEIGHT_DECAY * (weights.ndim > 1)
            weights -= rate * unbiased * mean / np.sqrt(square)
            average += newest * (weights - average)
        return float(np.mean(totals**2))


def _limited(errors: Array) -> Array:
    return errors.clip(-LARGEST_ERROR, LARGEST_ERROR)
