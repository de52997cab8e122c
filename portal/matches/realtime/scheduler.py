"""Schedules the sockets' database work, so that moves come first and few calls run at once.

Threads share the GIL, so calls that run side by side all finish as late as the last of them.
Running them in order lets the first finish early, and keeps a wave of new connections from delaying
moves.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import ParamSpec, TypeVar

from portal.core.database_threads import in_database_thread

P = ParamSpec("P")
R = TypeVar("R")

MAX_HOLD = 0.05
"""Seconds after which a call gives up its slot, since it is probably waiting for a lock."""


class Scheduler:
    """Use it from one event loop only."""

    def __init__(self) -> None:
        self._move_slots = asyncio.Semaphore(2)  # One computes while the other waits on a query.
        self._background_slots = asyncio.Semaphore(1)
        self._moves = 0
        self._no_moves = asyncio.Event()
        self._no_moves.set()

    async def run_move(self, function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
        self._moves += 1
        self._no_moves.clear()
        try:
            return await _run_in_slot(self._move_slots, function, *args, **kwargs)
        finally:
            self._moves -= 1
            if not self._moves:
                self._no_moves.set()

    async def run_background(
        self, function: Callable[P, R], *args: P.args, **kwargs: P.kwargs
    ) -> R:
        """Run a call that is not a move, after waiting briefly for the moves in progress."""
        with suppress(TimeoutError):
            async with asyncio.timeout(2 * MAX_HOLD):
                await self._no_moves.wait()
        return await _run_in_slot(self._background_slots, function, *args, **kwargs)


async def _run_in_slot(
    slots: asyncio.Semaphore, function: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs
) -> R:
    async with slots:
        call = asyncio.create_task(in_database_thread(function, *args, **kwargs))
        await asyncio.wait([call], timeout=MAX_HOLD)
    return await call
