"""Keeping a bot from some moves, to measure what they are worth."""

from collections.abc import Iterable, Sequence

from engine import Move


class Barred:
    """Moves that a bot makes only when it has no other.

    Each pattern is the first words of a move's id: ``sell`` bars every sale, and
    ``skill bouquet`` one skill.
    """

    def __init__(self, patterns: Iterable[str] = ()) -> None:
        self.patterns = frozenset(patterns)
        self._prefixes = tuple(f"{pattern} " for pattern in self.patterns)

    def __bool__(self) -> bool:
        return bool(self.patterns)

    def __contains__(self, move: Move) -> bool:
        return f"{move.id} ".startswith(self._prefixes)

    def allowed(self, moves: Sequence[Move]) -> Sequence[Move]:
        """The moves that are not barred or, if that leaves none, all of them."""
        return (self and [move for move in moves if move not in self]) or moves


NOTHING = Barred()
