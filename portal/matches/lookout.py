"""Makes up for lost pushes, for all the sockets of this process at once.

A socket that has fallen behind its match is brought up to date, and once a minute each must still
have its right to watch. While the database or Redis is out of reach, sockets are closed, so that
clients know it and come back.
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

from portal.hosting.lanes import Lanes
from portal.hosting.services import drop_pooled_connections
from portal.hosting.switchboard import Switchboard
from portal.hosting.threads import off_loop
from portal.matches import presence, watching
from portal.matches.broadcast import HEARTBEAT
from portal.matches.reading import read_versions

logger = logging.getLogger(__name__)

EVERY = 2.0
LOOKS = int(HEARTBEAT.total_seconds() / EVERY)
LOOKS_APART = 3
"""Between roll calls, each of which then costs about as much as a move."""


class Socket(Protocol):
    viewer: watching.Viewer | None
    version: int
    channel_name: str
    inbox: asyncio.Queue[dict[str, Any]]

    async def come_back_later(self) -> None: ...


class Lookout:
    def __init__(self) -> None:
        self.sockets: dict[Socket, int] = {}
        """Each with the look, within a minute, at which its name is called."""
        self.versions: dict[int, int] = {}

    @contextmanager
    def over(self, socket: Socket) -> Iterator[None]:
        if not self.sockets:
            self.switchboard, self.lanes = Switchboard(), Lanes()
            self.versions, self.task = {}, asyncio.create_task(self._keep_looking())
        self.sockets[socket] = random.randrange(0, LOOKS, LOOKS_APART)
        try:
            yield
        finally:
            del self.sockets[socket]
            if not self.sockets:
                self.task.cancel()
                self.switchboard.close()

    async def _keep_looking(self) -> None:
        for look in cycle(range(LOOKS)):
            await asyncio.sleep(EVERY)
            try:
                await self._look(look)
            except Exception:
                logger.exception("The lookout failed")

    async def _look(self, look: int) -> None:
        layer: Any = get_channel_layer()
        try:
            await layer.group_send("nobody", {})
            await self._catch_up()
            await self._call_the_roll([each for each, at in self.sockets.items() if at == look])
        except RedisError as error:
            await self.switchboard.reset()
            await self._close_all(error)
        except DatabaseError as error:
            await self._close_all(error)
            await off_loop(drop_pooled_connections)

    async def _catch_up(self) -> None:
        """By the versions of the last look, whose pushes have had time to arrive."""
        by_match: dict[int, list[Socket]] = {}
        for socket in self.sockets:
            if socket.viewer:
                by_match.setdefault(socket.viewer.match_id, []).append(socket)
        for match_id, sockets in by_match.items():
            if behind := [s for s in sockets if s.version < self.versions.get(match_id, 0)]:
                message = await self.lanes.chore(watching.present_sights, match_id)
                for socket in behind:
                    socket.inbox.put_nowait(message)
        self.versions = await self.lanes.chore(read_versions, list(by_match))

    async def _call_the_roll(self, sockets: list[Socket]) -> None:
        if viewers := {each.channel_name: each.viewer for each in sockets if each.viewer}:
            in_doubt = await self.lanes.chore(presence.call_the_roll, viewers)
            for socket in sockets:
                if socket.viewer and socket.channel_name in in_doubt:
                    socket.inbox.put_nowait({"type": "recheck"})

    async def _close_all(self, error: Exception) -> None:
        logger.warning("Closing %d sockets, as a service failed: %r", len(self.sockets), error)
        for socket in list(self.sockets):
            await socket.come_back_later()


lookout = Lookout()
