"""Moves on a ladder, given as its players from the top down."""

from collections.abc import Collection, Sequence


def within_reach(
    ladder: Sequence[int], challenger: int, reach: int, away: Collection[int] = ()
) -> list[int]:
    """Whom a player may challenge. Those on holiday are passed over and use up no reach."""
    above = [player for player in ladder[: ladder.index(challenger)] if player not in away]
    return above[-reach:]


def climb(ladder: Sequence[int], challenger: int, beaten: Collection[int]) -> list[int]:
    """The challenger moves just above the highest defender they beat, and never down."""
    top = next(i for i, player in enumerate(ladder) if player == challenger or player in beaten)
    return [*ladder[:top], challenger, *(p for p in ladder[top:] if p != challenger)]


def drop(ladder: Sequence[int], players: Collection[int], rungs: int) -> list[int]:
    """Each of `players` falls below the next `rungs` players who are not falling too."""
    order = list(ladder)
    for _ in range(rungs):
        for index in reversed(range(len(order) - 1)):
            if order[index] in players and order[index + 1] not in players:
                order[index], order[index + 1] = order[index + 1], order[index]
    return order
