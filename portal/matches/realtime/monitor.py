"""A background task that looks after all the sockets of this process.

It resends a match to any socket that missed a broadcast, and checks each socket's access once a
minute. While the database or Redis is down it closes the sockets, so that clients reconnect.
"""

import asyncio
import logging
import random
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle
from typing import Any, Protocol

from channels.layers import get_channel_layer
from django.db import Error as DatabaseError
from redis import RedisError

from portal.core.broadcast import layer_timeout
from portal.core.connections import drop_pooled_connections
from portal.core.database_threads import in_database_thread
from portal.matches.queries import read_versions
from portal.matches.realtime import auth, handlers, presence
from portal.matches.realtime.broadcast import HEARTBEAT
from portal.matches.realtime.scheduler import Scheduler
from portal.matches.realtime.subscriptions import Subscriptions

logger = logging.getLogger(__name__)

TICK_SECONDS = 2.0
TICKS_PER_HEARTBEAT = int(HEARTBEAT.total_seconds() / TICK_SECONDS)
TICKS_PER_BATCH = 3
"""Heartbeats are done in batches this many ticks apart. A batch costs about as much as a move."""


class Socket(Protocol):
    viewer: auth.Viewer | None
    version: int
    channel_name: str
    inbox: asyncio.Queue[dict[str, Any]]

    async def close_for_retry(self) -> None: ...


class SocketMonitor:
    """Runs while any socket is open, and owns the subscriptions and scheduler that they share."""

    def __init__(self) -> None:
        self.sockets: dict[Socket, int] = {}
        """Maps each socket to the tick, within a minute, that checks its access again."""
        self.versions: dict[int, int] = {}
        """Each watched match's version at the last tick, by its id."""

    @contextmanager
    def track(self, socket: Socket) -> Iterator[None]:
        if not self.sockets:
            self.subscriptions, self.scheduler = Subscriptions(), Scheduler()
            self.versions, self.task = {}, asyncio.create_task(self._run())
        self.sockets[socket] = random.randrange(0, TICKS_PER_HEARTBEAT, TICKS_PER_BATCH)
        try:
            yield
        finally:
            del self.sockets[socket]
            if not self.sockets:
                self.task.cancel()
                self.subscriptions.close()

    async def _run(self) -> None:
        for tick in cycle(range(TICKS_PER_HEARTBEAT)):
            await asyncio.sleep(TICK_SECONDS)
            try:
                await self._tick(tick)
            except Exception:
                logger.exception("The socket monitor failed")

    async def _tick(self, tick: int) -> None:
        layer: Any = get_channel_layer()
        try:
            async with layer_timeout():
                await layer.group_send("nobody", {})  # Only to see that Redis answers.
            await self._catch_up()
            await self._heartbeat([each for each, at in self.sockets.items() if at == tick])
        except RedisError as error:
            await self.subscriptions.reset()
            await self._close_all(error)
        except DatabaseError as error:
            await self._close_all(error)
            await in_database_thread(drop_pooled_connections)

    async def _catch_up(self) -> None:
        """Resend matches to sockets that are behind.

        It compares with the versions of the previous tick, whose broadcasts have had time to
        arrive.
        """
        by_match: dict[int, list[Socket]] = {}
        for socket in self.sockets:
            if socket.viewer:
                by_match.setdefault(socket.viewer.match_id, []).append(socket)
        for match_id, sockets in by_match.items():
            if behind := [s for s in sockets if s.version < self.versions.get(match_id, 0)]:
                event = await self.scheduler.run_background(handlers.current_event, match_id)
                for socket in behind:
                    socket.inbox.put_nowait(event)
        self.versions = await self.scheduler.run_background(read_versions, list(by_match))

    async def _heartbeat(self, sockets: list[Socket]) -> None:
        if viewers := {each.channel_name: each.viewer for each in sockets if each.viewer}:
            to_recheck = await self.scheduler.run_background(presence.heartbeat, viewers)
            for socket in sockets:
                if socket.viewer and socket.channel_name in to_recheck:
                    socket.inbox.put_nowait({"type": "recheck"})

    async def _close_all(self, error: Exception) -> None:
        logger.warning("Closing %d sockets, as a service failed: %r", len(self.sockets), error)
        for socket in list(self.sockets):
            await socket.close_for_retry()


socket_monitor = SocketMonitor()
