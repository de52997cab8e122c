"""Sends to groups of sockets from ordinary code, in any thread, without waiting."""

import asyncio
import logging
import os
import threading
from functools import cache
from typing import Any

from channels.layers import get_channel_layer

logger = logging.getLogger(__name__)

_socket_loop: asyncio.AbstractEventLoop | None = None


def adopt_running_loop() -> None:
    """Send from the loop that serves the sockets: the in-memory layer is not thread-safe."""
    global _socket_loop
    _socket_loop = asyncio.get_running_loop()


def push(group: str, message: dict[str, Any]) -> None:
    loop = _socket_loop if _socket_loop and _socket_loop.is_running() else _own_loop(os.getpid())
    asyncio.run_coroutine_threadsafe(_send(group, message), loop)


async def _send(group: str, message: dict[str, Any]) -> None:
    layer = get_channel_layer()
    assert layer is not None
    try:
        await layer.group_send(group, message | {"group": group})  # For the switchboard.
    except Exception as error:
        # What was pushed is stored, and a client's next ping shows that it is behind.
        logger.warning("A push was lost: %r", error)


@cache
def _own_loop(process: int) -> asyncio.AbstractEventLoop:
    """One for each process, as a forked worker does not inherit its parent's threads."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name=f"push-{process}", daemon=True).start()
    return loop
