"""Distinguishes a cell that lists several players, "Bo, Cy", from one player's name, "Lee, Ann"."""

import re
from collections import Counter, defaultdict

from portal.imports.parsers.columns import DataTable
from portal.imports.parsers.datatypes import Choices, Reading
from portal.imports.parsers.headings import plain
from portal.imports.parsers.numbers import is_number
from portal.imports.parsers.text import fold, quote

SEPARATOR = re.compile(r" ?[,;/&+|、] ?(?:and )?| (?:and|und|et|en|y|e|vs\.?) ")
CONJUNCTION = re.compile(r" (?:&|\+|and|und|et|vs\.?) ")
SUFFIX = re.compile(r"[js]r\.?|i{2,3}|[\W\d]*")
PLURAL = re.compile(r".*(?:[^'’s ]s|anti|tori)|runners up")  # noqa: RUF001
ANSWERS = {"split": "Several players", "keep": "One player's name"}
LONGEST = 500


def parts_of(cell: str) -> list[str]:
    """Split a cell into names at any separator, without judging whether it really is a list."""
    parts = [part.strip("[]'\" ") for part in SEPARATOR.split(cell[:LONGEST]) if part.strip()]
    is_one = len(parts) < 2 or any(SUFFIX.fullmatch(fold(part)) for part in parts)
    return [cell] if is_one else parts


class NameLists:
    """Decides which of a table's name cells are lists, from how names recur across the table."""

    def __init__(self, table: DataTable, choices: Choices, reading: Reading) -> None:
        self.table, self.answer = table, choices.answers.get("lists", "")
        columns = table.having("player", "finisher")
        self.cells = {column: Counter(table.values(column)) for column in columns}
        self.parts = {cell: parts_of(cell) for cells in self.cells.values() for cell in cells}
        winners = {cell for column in table.having("winner") for cell in table.values(column)}
        self.alone = {fold(cell) for cell in {*self.parts, *winners} if len(parts_of(cell)) == 1}
        self.positions: dict[str, list[int]] = defaultdict(list)
        for parts in self.parts.values():
            for position, part in enumerate(parts):
                self.positions[fold(part)].append(position)
        self.columns = {column for column in columns if self._holds_lists(column)}
        if self.answer not in ANSWERS and (doubtful := self._doubtful()):
            reading.ask("lists", f"Is {quote(doubtful)} one player or several?", ANSWERS)

    def split(self, column: int, cell: str) -> list[str]:
        """The players in a cell: several if it is a list, and otherwise just the cell."""
        if self.answer == "keep" or cell not in self.parts:
            return [cell]
        if self.answer == "split" and self._is_spaced_list(column, cell):
            return cell.split()
        is_list = column in self.columns or self.answer == "split" or self._is_team(cell)
        return self.parts[cell] if is_list else [cell]

    def mostly_lists(self, column: int) -> bool:
        """Whether most of a column's cells are lists, so that each is a whole game."""
        cells = self.cells[column]
        return (
            sum(n for cell, n in cells.items() if self.split(column, cell)[1:]) > cells.total() / 2
        )

    def _is_known(self, part: str) -> bool:
        """Whether part of a cell is a player: it appears alone, or at different places in lists.

        A first name or a surname always stays on the same side of the comma.
        """
        return fold(part) in self.alone or len(set(self.positions[fold(part)][:50])) > 1

    def _is_team(self, cell: str) -> bool:
        parts = self.parts[cell]
        if CONJUNCTION.search(cell):
            return all(len(self.positions[fold(part)]) > 1 for part in parts)
        return len(parts) > 1 and all(map(self._is_known, parts))

    def _holds_lists(self, column: int) -> bool:
        """Whether to read all of a column's cells as lists. One clear list can decide it."""
        lists = [self.parts[cell] for cell in self.cells[column] if len(self.parts[cell]) > 1]
        mostly = len(lists) > len(self.cells[column]) / 2
        if not (mostly or self._is_open(column)):
            return False
        if len(self.cells) == 1 and self._lists_numbers():
            return True
        if any(len(parts) > 2 or any(map(self._is_known, parts)) for parts in lists):
            return True
        return bool(lists and self.alone and PLURAL.fullmatch(plain(self.table.headings[column])))

    def _lists_numbers(self) -> bool:
        cells = [
            cell for column in self.table.having("score") for cell in self.table.sample(column)
        ]
        return bool(cells) and not any(map(is_number, cells))

    def _is_open(self, column: int) -> bool:
        """Whether a column may naturally hold several names, as "Losers" does."""
        return self.table.roles[column] == "finisher"

    def _is_spaced_list(self, column: int, cell: str) -> bool:
        names = cell.split()
        known = len(names) > 1 and all(fold(name) in self.alone for name in names)
        return known and self._is_open(column)

    def _doubtful(self) -> str:
        """A cell that is not split but may well be a list, to ask about, or "" if there is none."""
        for column, cells in self.cells.items():
            for cell in cells:
                if self._is_spaced_list(column, cell):
                    return cell
                if len(self.split(column, cell)) < len(self.parts[cell]):
                    among_plain_names = len(self.alone) > len(self.parts) / 3
                    if CONJUNCTION.search(cell) or (self._is_open(column) and among_plain_names):
                        return cell
        return ""
