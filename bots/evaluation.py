"""How a searching bot values a position: a weighted sum of features that its game defines."""

import json
from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from operator import mul
from pathlib import Path
from typing import Generic, Self, TypeAlias

from bots.policy import S
from engine import Move

Weights: TypeAlias = Sequence[Sequence[float]]
"""For each stage of the game, a weight for each feature."""


class Weighted:
    """Named features, and their weights at each stage of a game."""

    names: tuple[str, ...]
    """Of the features, in order."""
    stages: int
    first_guess: Mapping[str, float]
    """The weights from which fitting starts. Those left out are 0."""
    weights_file: Path

    def __init__(self, weights: Weights) -> None:
        self.weights = weights

    @classmethod
    def unfitted(cls) -> Self:
        return cls([[cls.first_guess.get(name, 0.0) for name in cls.names]] * cls.stages)

    @classmethod
    def fitted(cls) -> Self:
        """With the saved weights. A feature that is newer than they are has its first guess."""
        saved = json.loads(cls.weights_file.read_text(encoding="utf-8"))
        rows = [
            saved.get(name, [cls.first_guess.get(name, 0.0)] * cls.stages) for name in cls.names
        ]
        return cls(list(zip(*rows, strict=True)))

    def save(self) -> None:
        rows = [
            f'  "{name}": {json.dumps([round(weight, 3) for weight in by_stage])}'
            for name, by_stage in zip(self.names, zip(*self.weights, strict=True), strict=True)
        ]
        self.weights_file.write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8")


class Evaluation(Weighted, ABC, Generic[S]):
    """Estimates the seat's final lead over the mean of its rivals; alone, its final score."""

    def value(self, state: S, seat: int) -> float:
        weights = self.weights[self.stage(state, seat)]
        return float(sum(map(mul, weights, self.features(state, seat))))

    @abstractmethod
    def features(self, state: S, seat: int) -> Sequence[float]: ...

    @abstractmethod
    def stage(self, state: S, seat: int) -> int:
        """Which set of weights applies, from 0."""

    @abstractmethod
    def key(self, state: S, seat: int) -> Hashable:
        """Equal for positions that one turn reaches by the same moves in another order."""

    def candidates(self, state: S, seat: int) -> Sequence[Move]:
        """The legal moves worth searching: at least one, if the seat is waited for."""
        return state.legal_moves(seat)

    def closes(self, move: Move) -> bool:
        """Whether the move only ends the turn. It is valued unmade, without its draw's luck."""
        return False


def lead(scores: Sequence[int], seat: int) -> float:
    """The seat's score less the mean of its rivals'."""
    own, rivals = scores[seat], len(scores) - 1
    return own - (sum(scores) - own) / rivals if rivals else own
