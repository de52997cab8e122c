"""The socket of a match. It only parses and answers."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, ParamSpec, TypeVar
from urllib.parse import urlsplit

import msgspec
from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import Error as DatabaseError
from django.http.cookie import parse_cookie

from portal.hosting import limits, metrics
from portal.hosting.push import adopt_running_loop
from portal.matches import watching
from portal.matches.broadcast import HEARTBEAT, encode
from portal.matches.moves import make_move
from portal.refusals import Forbidden, Refusal, TooSoon

logger = logging.getLogger(__name__)

P = ParamSpec("P")
R = TypeVar("R")

TRY_AGAIN, NOT_ALLOWED = 1013, 4403

# Channels would run every query on one thread, and so every table's moves one after another.
_database_threads = ThreadPoolExecutor(8, "sockets")


async def off_loop(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    call = database_sync_to_async(function, thread_sensitive=False, executor=_database_threads)
    return await call(*args, **kwargs)


class Request(msgspec.Struct):
    type: str = "move"
    move: str | None = None
    step: int | None = None


class MatchConsumer(AsyncWebsocketConsumer):
    viewer: watching.Viewer | None = None
    heartbeat: asyncio.Task[None] | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        address = (scope.get("client") or [""])[0]
        with limits.serving(address), metrics.SOCKETS.track_inprogress():
            await super().__call__(scope, receive, send)

    async def dispatch(self, message: Any) -> None:
        """Unlike Channels' own, this makes no trip to the database thread for each message."""
        try:
            await getattr(self, get_handler_name(message))(message)
        except DatabaseError as error:
            logger.warning("A socket was closed, as the database failed: %r", error)
            await self.close(TRY_AGAIN)

    async def connect(self) -> None:
        adopt_running_loop()
        try:
            limits.REQUESTS.spend()
        except TooSoon:
            return await self.close(TRY_AGAIN)
        headers = {key.decode(): value.decode("latin-1") for key, value in self.scope["headers"]}
        session_key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME)
        self.credentials = watching.Credentials(headers.get("authorization", ""), session_key)
        viewer = await self.admit() if is_same_origin(headers) else None
        if viewer is None:
            return await self.close(NOT_ALLOWED)
        await self.accept()
        await self.watch_as(viewer)
        self.heartbeat = asyncio.create_task(self.beat())
        return None

    async def disconnect(self, code: int) -> None:
        if self.heartbeat:
            self.heartbeat.cancel()
        if viewer := self.viewer:
            await self.stop_watching()
            with suppress(DatabaseError):
                await off_loop(watching.note_gone, viewer, self.channel_name)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.viewer is None:
            return
        try:
            limits.FRAMES.spend(self.channel_name)
            answer = await off_loop(answer_request, self.viewer, text_data or bytes_data or "")
        except Refusal as refusal:
            error: dict[str, object] = {"code": refusal.code, "detail": refusal.detail}
            if isinstance(refusal, TooSoon):
                error["retry_after"] = refusal.retry_after
            answer = encode("error", error=error)
        if answer:
            await self.send(answer)

    async def relay(self, message: dict[str, Any]) -> None:
        viewer = self.viewer
        if viewer and not (viewer.player and viewer.player.pk in message.get("not_for", ())):
            await self.send(message["text"])

    async def recheck(self, message: dict[str, Any]) -> None:
        """The seats changed, a login or token may have been revoked, or a minute has passed."""
        if (before := self.viewer) is None:
            return
        viewer = await self.admit()
        if viewer is None or viewer.player != before.player:
            await self.disconnect(NOT_ALLOWED)
            await self.close(NOT_ALLOWED)
        elif viewer.groups != before.groups:
            await self.stop_watching()
            await self.watch_as(viewer)
        else:
            await off_loop(watching.note_watching, viewer, self.channel_name, announce=False)

    async def admit(self) -> watching.Viewer | None:
        public_id = self.scope["url_route"]["kwargs"]["public_id"]
        return await off_loop(watching.admit, public_id, self.credentials)

    async def watch_as(self, viewer: watching.Viewer) -> None:
        self.viewer = viewer
        # Subscribe before reading, so that no change falls between the two.
        for group in viewer.groups:
            await self.channel_layer.group_add(group, self.channel_name)
        await self.send(await off_loop(watching.present_sight, viewer))
        await off_loop(watching.note_watching, viewer, self.channel_name, announce=True)

    async def stop_watching(self) -> None:
        viewer, self.viewer = self.viewer, None
        for group in viewer.groups if viewer else ():
            await self.channel_layer.group_discard(group, self.channel_name)

    async def beat(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT.total_seconds())
            await self.dispatch({"type": "recheck"})


def answer_request(viewer: watching.Viewer, text: str | bytes) -> str | None:
    """The direct answer, if any. A move that changes the match is answered by its broadcast."""
    try:
        request = msgspec.json.decode(text, type=Request)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        request = Request()
    if request.type == "ping":
        return encode("pong", version=watching.present_version(viewer))
    if request.move is None or request.step is None:
        raise Refusal('Send a move as {"move": its id, "step": your step}.', "invalid")
    if not viewer.may_play:
        raise Forbidden("This token is read-only.")
    table = make_move(viewer.match_id, viewer.player, request.move, request.step)
    return None if table.changed else watching.sight_text(table, viewer)


def is_same_origin(headers: dict[str, str]) -> bool:
    """Browsers send cookies with a socket opened by any site. Programs send no origin."""
    origin = headers.get("origin")
    if origin is None or origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    with suppress(ValueError):
        return urlsplit(origin).netloc == headers.get("host")
    return False


class NoSuchSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()
