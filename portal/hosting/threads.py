"""Runs queries for code on the event loop."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from channels.db import database_sync_to_async

P = ParamSpec("P")
R = TypeVar("R")

# Channels would run every query on one thread, and so every table's moves one after another.
_database_threads = ThreadPoolExecutor(8, "sockets")


async def off_loop(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    call = database_sync_to_async(function, thread_sensitive=False, executor=_database_threads)
    return await call(*args, **kwargs)
