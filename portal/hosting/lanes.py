"""Puts the sockets' work in order, with moves first.

Threads share one interpreter, so calls that run side by side all end as late as the last of them.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import ParamSpec, TypeVar

from portal.hosting.threads import off_loop

P = ParamSpec("P")
R = TypeVar("R")

PATIENCE = 0.05
"""Seconds for which one call may hold up others. A slower one is waiting for the database."""


class Lanes:
    """Belongs to one event loop."""

    def __init__(self) -> None:
        self._for_moves = asyncio.Semaphore(2)  # One computes while the other waits on a query.
        self._for_chores = asyncio.Semaphore(1)
        self._moves = 0
        self._lull = asyncio.Event()
        self._lull.set()

    async def move(self, function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
        self._moves += 1
        self._lull.clear()
        try:
            return await _in_lane(self._for_moves, function, *args, **kwargs)
        finally:
            self._moves -= 1
            if not self._moves:
                self._lull.set()

    async def chore(self, function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
        with suppress(TimeoutError):
            async with asyncio.timeout(2 * PATIENCE):
                await self._lull.wait()
        return await _in_lane(self._for_chores, function, *args, **kwargs)


async def _in_lane(
    lane: asyncio.Semaphore, function: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs
) -> R:
    async with lane:
        call = asyncio.create_task(off_loop(function, *args, **kwargs))
        await asyncio.wait([call], timeout=PATIENCE)
    return await call
