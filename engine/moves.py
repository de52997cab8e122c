"""Moves: built once, compared by identity, stored as readable ids."""

from functools import cache
from typing import Any


class IllegalMove(ValueError):
    """The move cannot be made. The message says why, and the state is as it was."""


class Move:
    """A move, such as ``buy alba-maxima``.

    Create one with `engine.moves.move`, which caches instances so that they compare by identity.
    """

    __slots__ = ("args", "id", "kind")

    def __init__(self, kind: str, args: tuple[Any, ...]) -> None:
        self.kind = kind
        """The first word of the id."""
        self.args = args
        """The other words, as strings or integers."""
        self.id = " ".join([kind, *map(str, args)])
        """The stable text by which it is stored and sent."""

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
