"""Receives each broadcast once for the whole process, and passes it to the sockets of its group.

With a channel for each socket, as is usual in Channels, each would decode its own copy.
"""

import asyncio
from typing import Any, Protocol

from channels.layers import get_channel_layer

from portal.core.broadcast import layer_timeout


class Subscriber(Protocol):
    inbox: asyncio.Queue[dict[str, Any]]

    @property
    def is_spectator(self) -> bool:
        """Spectators are served after the players of their group."""


class Subscriptions:
    """The groups that this process's sockets have joined. Use it from one event loop only."""

    def __init__(self) -> None:
        self._layer: Any = get_channel_layer()
        self._groups: dict[str, set[Subscriber]] = {}
        self._lock = asyncio.Lock()
        self._receiving: asyncio.Task[None] | None = None

    async def join(self, group: str, subscriber: Subscriber) -> None:
        async with layer_timeout(), self._lock:
            if self._receiving is None:
                self._channel = await self._layer.new_channel()
                self._receiving = asyncio.create_task(self._keep_receiving())
            self._groups.setdefault(group, set()).add(subscriber)
            await self._layer.group_add(group, self._channel)

    async def leave(self, group: str, subscriber: Subscriber) -> None:
        async with self._lock:
            if subscriber not in self._groups.get(group, ()):
                return
            self._groups[group].remove(subscriber)
            if not self._groups[group]:
                del self._groups[group]
                async with layer_timeout():
                    await self._layer.group_discard(group, self._channel)

    async def reset(self) -> None:
        """Drop every subscription. The layer would not notice that an outage had lost them."""
        async with self._lock:
            self.close()
            await self._layer.flush()

    def close(self) -> None:
        if self._receiving:
            self._receiving.cancel()
        self._receiving, self._groups = None, {}

    async def _keep_receiving(self) -> None:
        while True:
            event = await self._layer.receive(self._channel)
            subscribers = self._groups.get(event["group"], ())
            for subscriber in sorted(subscribers, key=lambda each: each.is_spectator):
                subscriber.inbox.put_nowait(event)
