"""Set-up: the choice of a character, and of her Contract, Ability Cards and Starter Flowers."""

from collections.abc import Mapping, Sequence
from typing import Any

from bots.barring import Barred
from bots.rosalie.features.observer import Observer
from bots.rosalie.search import Line, after
from bots.rosalie.value import deal_in_advance, opening
from bots.value import ValueFunction
from games.rosalie.rules.steps import DECISIONS
from games.rosalie.table import Table

NO_WHIMS: Mapping[str, float] = {}


def best_draft(
    value: ValueFunction[Any],
    table: Table,
    seat: int,
    barred: Barred,
    width: int,
    whims: Mapping[str, float] = NO_WHIMS,
) -> Line:
    """A beam search over the set-up choices left, valued as the first round would find them.

    `whims` adds VP to some Ability Cards, by id.
    """
    lines = [Line((), table)]
    while lines[0].table.estates[seat].steps:
        longer = [each for line in lines for each in choices(line, seat, barred)]
        _set_values(value, longer, seat, barred, whims)
        distinct = {line.value: line for line in reversed(longer)}
        lines = [distinct[points] for points in sorted(distinct, reverse=True)[:width]]
    return lines[0]


def characters(value: ValueFunction[Any], table: Table, seat: int, barred: Barred) -> list[Line]:
    """Each character left, valued with her best draft."""
    picks = choices(Line((), table), seat, barred)
    for pick in picks:
        deal_in_advance(pick.table, pick.table.estates[seat])
        pick.value = best_draft(value, pick.table, seat, barred, width=1).value
    return picks


def choices(line: Line, seat: int, barred: Barred) -> list[Line]:
    """The line with each answer to the seat's next set-up step."""
    estate = line.table.estates[seat]
    answers = DECISIONS[estate.steps[-1].kind].choices(line.table, estate, estate.steps[-1])
    return [
        Line((*line.moves, move), after(line.table, seat, [move]))
        for move in barred.allowed(answers)
    ]


def _set_values(
    value: ValueFunction[Any],
    lines: Sequence[Line],
    seat: int,
    barred: Barred,
    whims: Mapping[str, float],
) -> None:
    tables = [opening(line.table, seat) for line in lines]
    observer = Observer(tables[0], seat, barred)
    features, banked = zip(*map(observer.observe, tables), strict=True)
    for line, table, points, more in zip(
        lines, tables, banked, value.to_come(features), strict=True
    ):
        line.value = points + more + sum(whims.get(c.id, 0) for c in table.estates[seat].cards)
