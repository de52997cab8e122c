"""Receives each push once for the whole process, and hands it to the sockets of its group.

With a channel for each socket, every one of them would decode the push for itself.
"""

import asyncio
from typing import Any, Protocol

from channels.layers import get_channel_layer


class Listener(Protocol):
    inbox: asyncio.Queue[dict[str, Any]]

    @property
    def can_wait(self) -> bool:
        """Whether the others in its groups should be served first."""


class Switchboard:
    """Belongs to one event loop."""

    def __init__(self) -> None:
        self._layer: Any = get_channel_layer()
        self._groups: dict[str, set[Listener]] = {}
        self._lock = asyncio.Lock()
        self._receiving: asyncio.Task[None] | None = None

    async def join(self, group: str, listener: Listener) -> None:
        async with self._lock:
            if self._receiving is None:
                self._channel = await self._layer.new_channel()
                self._receiving = asyncio.create_task(self._keep_receiving())
            self._groups.setdefault(group, set()).add(listener)
            await self._layer.group_add(group, self._channel)

    async def leave(self, group: str, listener: Listener) -> None:
        async with self._lock:
            if listener not in self._groups.get(group, ()):
                return
            self._groups[group].remove(listener)
            if not self._groups[group]:
                del self._groups[group]
                await self._layer.group_discard(group, self._channel)

    async def reset(self) -> None:
        """Drop everyone, as the layer would go on believing in subscriptions that Redis lost."""
        async with self._lock:
            self.close()
            await self._layer.flush()

    def close(self) -> None:
        if self._receiving:
            self._receiving.cancel()
        self._receiving, self._groups = None, {}

    async def _keep_receiving(self) -> None:
        while True:
            message = await self._layer.receive(self._channel)
            listeners = self._groups.get(message["group"], ())
            for listener in sorted(listeners, key=lambda each: each.can_wait):
                listener.inbox.put_nowait(message)
