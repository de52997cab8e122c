"""Moves: built once, compared by identity, stored as readable ids."""

from functools import cache
from typing import Any


class IllegalMove(ValueError):
    """The move cannot be made. The message says why, and the state is as it was."""


class Move:
    """One choice, such as ``buy alba-maxima``. Get one from `move`, which interns it."""

    __slots__ = ("args", "id", "kind")

    def __init__(self, kind: str, args: tuple[Any, ...]) -> None:
        self.kind = kind
        self.args = args
        self.id = " ".join([kind, *map(str, args)])

    @property
    def parts(self) -> tuple[Any, ...]:
        """The kind and then the arguments, for a `match` statement."""
        return (self.kind, *self.args)

    def __repr__(self) -> str:
        return f"<Move {self.id}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return move, (self.kind, *self.args)


@cache
def move(kind: str, *args: str | int) -> Move:
    """The one Move of this kind and arguments. Never pass it users' text: it keeps all it makes."""
    return Move(kind, args)
