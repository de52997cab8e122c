"""The Berger tables: an all-play-all for two seats."""

from portal.competitions.algorithms.tables import Draw


def berger_round(players: int, number: int) -> Draw:
    """Round `number`, from 0, for players counted from 0. The first of each pair starts.

    Rounds go on past the end of the table, each new cycle with the seats exchanged.
    """
    pivot = berger_length(players)
    cycle, turn = divmod(number, pivot)
    first = turn * (pivot + 1) // 2 % pivot
    pairs = [[pivot, first] if turn % 2 else [first, pivot]]
    pairs += [[(first + i) % pivot, (first - i) % pivot] for i in range(1, (pivot + 1) // 2)]
    if cycle % 2:
        pairs = [pair[::-1] for pair in pairs]
    return Draw(pairs[1:], [first]) if players % 2 else Draw(pairs)


def berger_length(players: int) -> int:
    """The rounds in which everyone meets everyone once."""
    return players if players % 2 else players - 1
