"""In a table with a column per player, finds the columns that are not players.

Columns such as "Margin" or "Sum" hold numbers under an unknown heading, just as a player's column
does. They are recognised by being computed from the other columns, or by their scale.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations, pairwise
from statistics import median_high, median_low

from portal.imports.parsers.columns import SAMPLE_ROWS, DataTable
from portal.imports.parsers.datatypes import Reading
from portal.imports.parsers.headings import owner_of
from portal.imports.parsers.numbers import number_in
from portal.imports.parsers.text import words

Numbers = dict[int, float]
"""One row's numbers, by column."""

FORMULAS: dict[str, Callable[[Sequence[float]], float]] = {
    "the winner's lead": lambda ranked: ranked[-1] - ranked[-2],
    "the difference of others": lambda ranked: ranked[-1] - ranked[0],
    "the sum of the others": sum,
    "the average of the others": lambda ranked: sum(ranked) / len(ranked),
    "the highest of the others": max,
    "the lowest of the others": min,
    "the number of players": len,
}
"""What a derived column may be. Each function takes a row's other scores, lowest first."""
MEASURE = re.compile(
    r"\b(?:diff\w*|margin|spread|lead|gap|delta|sum|avg|high\w*|low\w*|top|best|winn\w+|won|wins?"
    r"|rounds|turns|moves|elo|rating|\w*time)\b"
)
"""Words that are rarely a player's name. They make a column suspect, and its values then decide."""
MOSTLY = 0.9
FAR = 2.5
"""A column is on another scale if its numbers differ from the rest by this factor."""
APART = 1.7
"""A lower threshold than FAR, for a column that also matches a formula."""
LOW_ALLOWANCE = 1.25
"""Extra tolerance for low numbers, since a real player is more often far behind than far ahead."""
MOST_PAIRED = 12
"""At most this many columns are tried in pairs for a difference."""
MOST_COMPARED = 60


def drop_derived_columns(table: DataTable, reading: Reading) -> None:
    """Ignore each column that is computed from the scores, and ask about other suspect columns."""
    _drop_players_extras(table)
    columns = table.having("own_score")
    rows = [
        {c: number for c in columns if (number := number_in(row.cells[c])) is not None}
        for row in table.rows[:SAMPLE_ROWS]
    ]

    def drop(column: int, what: str) -> None:
        table.guess(column, "ignore")
        reading.remark(0, f"{table.name(column)} is no player, but {what}.")
        for row in rows:
            row.pop(column, None)

    while len(table.having("own_score")) > 2:
        # A formula has a value in every game. This also skips most of a large club's columns.
        suspects = [c for c in table.guessed("own_score") if _is_always_filled(c, rows)]
        suspects = suspects[-MOST_COMPARED:]
        cores = _formula_inputs(table)
        found = {c: what for c in suspects if (what := _derivation(c, rows, cores))}
        distances = {c: _distance(c, rows) for c in suspects}
        odd = [c for c in suspects if distances[c] > FAR]
        headed_oddly = _bare_among_labelled(table) + [
            c for c in table.guessed("own_score") if MEASURE.search(words(table.headings[c]))
        ]
        several = len({tuple(row.values()) for row in rows}) > 1
        # If A = B + C, each of the three follows from the others. Drop the odd one out.
        likely = [c for c in found if c in headed_oddly]
        likely = likely or [c for c in found if distances[c] > APART]
        if likely and (several or likely[-1] in headed_oddly):
            drop(likely[-1], found[likely[-1]])
        elif found and several and len(found) == 1 and len(rows) > 2:
            drop(*found.popitem())
        elif found and (several or likely):
            column = (likely or [*found])[-1]
            table.ask(reading, column, f"is {found[column]} in every row", "own_score")
            return
        elif both := [c for c in odd if c in headed_oddly]:
            drop(both[0], "another kind of number")
        else:
            for column in headed_oddly:
                table.ask(reading, column, "is not headed like a player's score", "own_score")
            if len(constants := _constants(rows)) == 1 and constants[0] in suspects:
                table.ask(reading, constants[0], "has the same number in every row", "own_score")
            for column in odd if several else ():
                table.ask(reading, column, "has numbers unlike the scores", "own_score", "number")
            return


def _drop_players_extras(table: DataTable) -> None:
    """Ignore further columns about a player, such as "Ann Elo" and "Bo Elo" beside Ann and Bo."""
    columns = table.having("own_score", "own_place")
    names = {words(owner_of(table.headings[column])[0]) for column in columns}
    extras: dict[int, str] = {}
    for column in columns:
        parts = words(table.headings[column]).split()
        for at in range(1, len(parts)):
            for owner, rest in ((parts[:at], parts[at:]), (parts[at:], parts[:at])):
                if " ".join(owner) in names:
                    extras[column] = " ".join(rest)
    shared = Counter(extras.values())
    kept: set[tuple[str, str]] = set()
    for column in sorted(columns, key=lambda c: "total" in words(table.headings[c])):
        name, role = owner_of(table.headings[column])
        is_running_total = (name, table.roles[column]) in kept and "total" in words(
            table.headings[column]
        )
        if is_running_total or (role is None and column in extras and shared[extras[column]] > 1):
            table.guess(column, "ignore")
        kept.add((name, table.roles[column]))


def _is_always_filled(column: int, rows: list[Numbers]) -> bool:
    games = [row for row in rows if len(row) > 1]
    return bool(games) and sum(column in row for row in games) >= MOSTLY * len(games)


def _constants(rows: list[Numbers]) -> list[int]:
    """The columns with one value throughout, given at least three rows of three numbers each."""
    if len(rows) < 3 or any(len(row) < 3 for row in rows):
        return []
    return [c for c, first in rows[0].items() if all(row.get(c) == first for row in rows)]


def _bare_among_labelled(table: DataTable) -> list[int]:
    """The columns that lack the others' shared label: "Margin" beside "Ann score", "Bo score"."""
    labels = {}
    for column in table.having("own_score"):
        heading = table.headings[column]
        labels[column] = words(heading.replace(owner_of(heading)[0], "", 1))
    used = [label for label in labels.values() if label]
    alike = len(used) > 1 and len(set(used)) == 1
    return [column for column in table.guessed("own_score") if alike and not labels[column]]


def _formula_inputs(table: DataTable) -> list[set[int]]:
    """The sets of columns that a formula may use: all of them, or all but the last few."""
    columns = table.having("own_score")
    return [set(columns[:end]) for end in range(len(columns), max(1, len(columns) - 4), -1)]


def _derivation(column: int, rows: list[Numbers], cores: list[set[int]]) -> str:
    """Describe how a column is computed from the others in nearly every row, or return ""."""
    rows = [row for row in rows if column in row]

    def holds(pairs: list[tuple[float, float]], within: float = 0.01) -> bool:
        return bool(pairs) and sum(abs(a - b) <= within for a, b in pairs) >= MOSTLY * len(pairs)

    for core in cores:
        others = [sorted(n for c, n in row.items() if c != column and c in core) for row in rows]
        games = [(row[column], each) for row, each in zip(rows, others, strict=True) if each[1:]]
        for what, formula in FORMULAS.items() if len(games) > len(rows) / 2 else ():
            pairs = [(value, formula(ranked)) for value, ranked in games]
            if holds(pairs, 0.5 if "average" in what else 0.01):
                return what
    steady = [c for c in rows[0] if c != column and all(c in row for row in rows)][:MOST_PAIRED]
    for one, other in combinations(steady, 2):
        if holds([(abs(row[column]), abs(row[one] - row[other])) for row in rows]):
            return "the difference of others"
    steps = [after[column] - before[column] for before, after in pairwise(rows)]
    for other in steady if len(steps) > 1 else ():
        if holds([(step, row[other]) for step, row in zip(steps, rows[1:], strict=True)]):
            return "a running total"
    is_count = len(steps) > 1 and set(steps) == {1} and rows[0][column] <= 1
    return "a count of the rows" if is_count else ""


def _distance(column: int, rows: list[Numbers]) -> float:
    """The factor by which a column differs from the other scores in nearly every row."""
    ratios = []
    for row in rows:
        if column in row and len(row) > 2:
            own = max(abs(row[column]), 0.5)
            others = [max(abs(n), 0.5) for c, n in row.items() if c != column]
            ratios.append(max(own / median_high(others), median_low(others) / own / LOW_ALLOWANCE))
    return sorted(ratios)[round(len(ratios) * (1 - MOSTLY))] if ratios else 1
