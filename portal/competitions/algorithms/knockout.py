"""Knockout rounds in which the top one or two of each table go on."""

from collections.abc import Iterable, Mapping, Sequence

from portal.competitions.algorithms.tables import Draw, even_sizes, snake


def knockout_sizes(players: int, seats: int, advance: int) -> list[int]:
    """The tables of one round. Those left over have a bye."""
    if players <= seats:
        return [players] if players > 1 else []
    if seats == 2:
        return [2] * (players - (1 << ((players - 1).bit_length() - 1)))
    sizes = even_sizes(players, -(-players // seats))
    return sizes[::-1] if sizes[-1] > advance else [seats] * (players // seats)


def knockout_length(players: int, seats: int, advance: int) -> int:
    """Rounds up to and including the final."""
    rounds = 1
    while players > seats:
        players -= sum(size - advance for size in knockout_sizes(players, seats, advance))
        rounds += 1
    return rounds


def knockout_round(
    bracket: Sequence[int], seats: int, advance: int, byes: Mapping[int, int]
) -> Draw:
    """Seat the survivors so that the best lines of the bracket meet last."""
    sizes = knockout_sizes(len(bracket), seats, advance)
    resting = sorted(bracket, key=lambda player: byes.get(player, 0))[: len(bracket) - sum(sizes)]
    return Draw(snake([player for player in bracket if player not in resting], sizes), resting)


def next_bracket(
    bracket: Sequence[int], tables: Iterable[tuple[Sequence[int], Sequence[int]]]
) -> list[int]:
    """The bracket after a round, from each table's players and those of them who go on.

    A winner takes over the best line at the table, so an upset does not redraw the bracket.
    """
    lines = dict(enumerate(bracket))
    for seated, going_on in tables:
        held = [line for line, player in enumerate(bracket) if player in seated]
        for line in held:
            del lines[line]
        lines.update(zip(held, going_on, strict=False))
    return [lines[line] for line in sorted(lines)]
