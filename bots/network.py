"""A small neural network, from a position's features to the points still to come by category.

Its first layer multiplies pairs of linear units, which suits a value that is largely "so much a
round, times the rounds left". A residual layer and a direct linear path follow.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.floating[Any]]
Weights: TypeAlias = Mapping[str, Array]

POINTS_PER_UNIT = 10.0
INPUT_LIMIT = 8.0
"""In standard deviations. It keeps a position unlike any in training from a wild estimate."""


class Activations(NamedTuple):
    """What one pass computed. Back-propagation needs all of it."""

    inputs: Array
    linear: Array
    gate: Array
    gate_sigmoid: Array
    product: Array
    residual: Array
    residual_sigmoid: Array
    hidden: Array
    points: Array


@dataclass(frozen=True, eq=False)
class Network:
    features: tuple[str, ...]
    """The names of its inputs, in order."""
    mean: Array
    deviation: Array
    weights: Weights

    @classmethod
    def untrained(cls, features: Sequence[str], outputs: int, width: int, seed: int) -> Self:
        rng, inputs = np.random.default_rng(seed), len(features)
        first = rng.normal(0, 0.5 / inputs**0.5, (inputs, 2 * width + outputs))
        first[:, 2 * width :] = 0
        weights = {
            "first": first,
            "first_bias": np.zeros(2 * width + outputs),
            "second": rng.normal(0, 0.5 / width**0.5, (width, width)),
            "second_bias": np.zeros(width),
            "last": rng.normal(0, 0.01, (width, outputs)),
        }
        return cls(tuple(features), np.zeros(inputs), np.ones(inputs), weights).astype(np.float32)

    @classmethod
    def load(cls, file: Path) -> Self:
        with np.load(file) as saved:
            return cls.from_arrays(saved)

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Any]) -> Self:
        weights = {
            name.removeprefix("weights."): arrays[name]
            for name in arrays
            if name.startswith("weights.")
        }
        return cls(tuple(arrays["features"].tolist()), arrays["mean"], arrays["deviation"], weights)

    def arrays(self) -> dict[str, Any]:
        weights = {f"weights.{name}": array for name, array in self.weights.items()}
        inputs = {"features": self.features, "mean": self.mean, "deviation": self.deviation}
        return inputs | weights

    def save(self, file: Path) -> None:
        save_arrays(file, self.astype(np.float32).arrays())

    def astype(self, dtype: type[np.floating[Any]]) -> Self:
        weights = {name: array.astype(dtype) for name, array in self.weights.items()}
        mean, deviation = self.mean.astype(dtype), self.deviation.astype(dtype)
        return type(self)(self.features, mean, deviation, weights)

    def __call__(self, features: Array) -> Array:
        """For each row of features, the points to come in each category."""
        return self.forward(features).points

    def forward(self, features: Array) -> Activations:
        weights, width = self.weights, len(self.weights["second"])
        inputs = (features - self.mean) / self.deviation
        np.minimum(np.maximum(inputs, -INPUT_LIMIT, out=inputs), INPUT_LIMIT, out=inputs)
        first = inputs @ weights["first"] + weights["first_bias"]
        linear, gate, direct = first[:, :width], first[:, width : 2 * width], first[:, 2 * width :]
        gate_sigmoid = _sigmoid(gate)
        product = linear * gate * gate_sigmoid
        residual = product @ weights["second"] + weights["second_bias"]
        residual_sigmoid = _sigmoid(residual)
        hidden = product + residual * residual_sigmoid
        points = (hidden @ weights["last"] + direct) * POINTS_PER_UNIT
        return Activations(
            inputs, linear, gate, gate_sigmoid, product, residual, residual_sigmoid, hidden, points
        )

    def gradients(self, seen: Activations, by_points: Array) -> dict[str, Array]:
        """The gradient of a loss for each weight, given its gradient for `seen.points`."""
        by_output = by_points * POINTS_PER_UNIT
        by_hidden = by_output @ self.weights["last"].T
        by_residual = by_hidden * _swish_slope(seen.residual, seen.residual_sigmoid)
        by_product = by_hidden + by_residual @ self.weights["second"].T
        by_linear = by_product * seen.gate * seen.gate_sigmoid
        by_gate = by_product * seen.linear * _swish_slope(seen.gate, seen.gate_sigmoid)
        by_first = np.hstack([by_linear, by_gate, by_output])
        return {
            "first": seen.inputs.T @ by_first,
            "first_bias": by_first.sum(axis=0),
            "second": seen.product.T @ by_residual,
            "second_bias": by_residual.sum(axis=0),
            "last": seen.hidden.T @ by_output,
        }

    def rescaled(self, mean: Array, deviation: Array) -> Self:
        """The same function, with its inputs standardised by another mean and deviation."""
        first, bias = self.weights["first"], self.weights["first_bias"]
        weights = {
            **self.weights,
            "first": first * (deviation / self.deviation)[:, None],
            "first_bias": bias + ((mean - self.mean) / self.deviation) @ first,
        }
        return type(self)(self.features, mean, deviation, weights)

    def with_features(self, features: Sequence[str]) -> Self:
        """For other inputs, matched by name. A new one has no effect until it is trained."""
        known = {name: index for index, name in enumerate(self.features)}
        rows = [known.get(name, -1) for name in features]

        def matched(array: Array, new: float) -> Array:
            return np.concatenate([array, np.full_like(array[:1], new)])[rows]

        weights = {**self.weights, "first": matched(self.weights["first"], 0)}
        mean, deviation = matched(self.mean, 0), matched(self.deviation, 1)
        return type(self)(tuple(features), mean, deviation, weights)


def save_arrays(file: Path, arrays: Mapping[str, Any]) -> None:
    """Write an .npz file so that an interruption leaves the old one whole."""
    unfinished = file.with_suffix(".part")
    with unfinished.open("wb") as stream:
        np.savez(stream, **arrays)
    unfinished.replace(file)


def _sigmoid(values: Array) -> Array:
    sigmoid: Array = 0.5 + 0.5 * np.tanh(0.5 * values)
    return sigmoid


def _swish_slope(values: Array, sigmoid: Array) -> Array:
    """The derivative of x * sigmoid(x)."""
    return sigmoid * (1 + values * (1 - sigmoid))
