"""Broadcasts to groups of WebSockets from synchronous code, in any thread, without blocking.

A broadcast may be lost. Clients recover by comparing versions.
"""

import asyncio
import logging
import os
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from typing import Any

import redis
from channels.layers import get_channel_layer

logger = logging.getLogger(__name__)

LAYER_TIMEOUT = 3

_socket_loop: asyncio.AbstractEventLoop | None = None


@asynccontextmanager
async def layer_timeout() -> AsyncIterator[None]:
    """Raise RedisError if the block's calls to the channel layer take too long.

    The layer sends one message at a time, so with only a socket timeout the waits would add up.
    """
    try:
        async with asyncio.timeout(LAYER_TIMEOUT):
            yield
    except TimeoutError:
        raise redis.TimeoutError("The channel layer did not answer.") from None


def adopt_running_loop() -> None:
    """Send from the loop that serves the sockets: the in-memory layer is not thread-safe."""
    global _socket_loop
    _socket_loop = asyncio.get_running_loop()


def send_to_group(group: str, message: dict[str, Any]) -> None:
    loop = (
        _socket_loop
        if _socket_loop and _socket_loop.is_running()
        else _background_loop(os.getpid())
    )
    asyncio.run_coroutine_threadsafe(_send(group, message), loop)


async def _send(group: str, message: dict[str, Any]) -> None:
    layer = get_channel_layer()
    assert layer is not None
    try:
        async with layer_timeout():
            await layer.group_send(group, message | {"group": group})  # For `Subscriptions`.
    except Exception as error:
        # The change is already stored, and a client's next ping shows that it is behind.
        logger.warning("A broadcast was lost: %r", error)


@cache
def _background_loop(process: int) -> asyncio.AbstractEventLoop:
    """An event loop for a process with no sockets. A forked process needs a new one."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name=f"broadcast-{process}", daemon=True).start()
    return loop
