"""Limits how much work one transaction does on a competition.

SQLite has one write lock for the whole site, so a long transaction would hold up every game.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Any, TypeVar

from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)
T = TypeVar("T")

BUDGET = 250


class Cost(float, Enum):
    """What a piece of work takes from the budget: roughly its milliseconds on a small server."""

    PLAN_SEAT = 0.2
    PLAN_GROUP = 5
    ANNOUNCE = 0.5
    START_TABLE_GAME = 1.5
    SET_CLOCKS = 5
    PAIR = 1
    OPEN_MATCH = 10
    END_GAME = 25
    PLAY_OUT = 250


@dataclass(slots=True)
class Batch:
    """The work budget of one transaction. The last piece of work may exceed it."""

    budget: float = BUDGET
    has_more: bool = False
    """Something was left for a later batch."""
    _wanted: tuple[object, Callable[[], Any]] | None = None
    _computed: tuple[object, Any] | None = None

    def take(self, cost: float) -> bool:
        """Spend from the budget. False if it is used up, and the work must wait."""
        if self.budget <= 0:
            self.has_more = True
            return False
        self.budget -= cost
        return True

    def some(self, rows: QuerySet[M], cost: float) -> list[M]:
        """As many of the rows as the budget allows, at this cost each."""
        return [row for row in rows[: int(max(self.budget, 0) / cost) + 2] if self.take(cost)]

    def compute(self, inputs: object, slow: Callable[[], T]) -> T | None:
        """Defer a slow, pure function of `inputs` until the lock is released.

        Returns None now, and the function's result when the next batch asks with the same inputs.
        """
        if self._computed and self._computed[0] == inputs:
            result: T = self._computed[1]
            return result
        self._wanted, self.has_more = (inputs, slow), True
        return None

    def next(self) -> "Batch":
        """Make the next batch. Call it outside any transaction: it runs what `compute` deferred."""
        computed = (self._wanted[0], self._wanted[1]()) if self._wanted else self._computed
        return Batch(_computed=computed)
