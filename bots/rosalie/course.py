"""The course of a game as a bot imagines it: rivals take up rows, and do nothing else."""

from random import Random

from bots.rosalie.turns import Line, after
from engine import Move
from games.rosalie.rules import actions, rounds
from games.rosalie.table import Table
from games.rosalie.terms import PRESENT, Phase

SPARE_ROWS = ("hire", "automate", "develop", "contract", "construct", "cultivate")
"""From the row that is least often missed."""


def moved_on(table: Table, seat: int) -> Table:
    """A copy, at the seat's next decision or the end of the game."""
    table = table.copy()
    while table.phase is not Phase.OVER and seat not in rounds.waited_for(table):
        for estate in table.estates:
            if estate.seat == seat:
                continue
            if table.phase is Phase.ROWS and not estate.row:
                rows = actions.open_rows(table.boards[estate.seat])
                estate.row = Random(f"{table.seed} {table.round} {table.cycle}").choice(rows[:-1])
            estate.steps = ()
        rounds.proceed(table)
    return table


def row_for(line: Line, before: Table, seat: int) -> Move:
    """The row in which to play a turn that was searched over all open rows."""
    for move in line.moves:
        if move.kind in ("act", "present"):
            return actions.PICK[move.args[0] if move.kind == "act" else PRESENT]
    # Research and Copy go with any row. With few players the board comes back, so spare the good.
    open_rows = [row for row in SPARE_ROWS if row not in before.boards[seat]]
    useless = [row for row in open_rows if actions.dead_end(before, before.estates[seat], row)]
    return actions.PICK[(useless or open_rows)[0] if len(before.estates) < 3 else open_rows[-1]]


def turn_taken(line: Line, before: Table, seat: int) -> Table:
    """The table at the seat's next decision after a line, which may have begun at the row."""
    if before.phase is not Phase.ROWS:
        return moved_on(line.table, seat)
    table = moved_on(after(before, seat, [row_for(line, before, seat)]), seat)
    return moved_on(after(table, seat, line.moves), seat)
