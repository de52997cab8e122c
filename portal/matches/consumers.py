"""The socket of a match. It only parses and answers."""

import asyncio
import logging
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import msgspec
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import Error as DatabaseError
from django.http.cookie import parse_cookie
from redis import RedisError

from portal.hosting import limits, metrics
from portal.hosting.push import adopt_running_loop
from portal.ids import new_id
from portal.matches import presence, watching
from portal.matches.broadcast import encode, text_for
from portal.matches.lookout import lookout
from portal.matches.moves import make_move
from portal.refusals import Forbidden, Refusal, TooSoon

logger = logging.getLogger(__name__)

TRY_AGAIN, NOT_ALLOWED = 1013, 4403


class Request(msgspec.Struct):
    type: str = "move"
    move: str | None = None
    step: int | None = None


class MatchConsumer(AsyncWebsocketConsumer):
    channel_layer_alias = ""
    """None of its own: pushes come by the switchboard."""
    reading: asyncio.Task[None] | None = None
    viewer: watching.Viewer | None = None
    version = 0
    """The latest that was sent."""
    is_open = True

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        address = (scope.get("client") or [""])[0]
        self.base_send, self.channel_name = send, new_id()
        self.inbox: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
        with limits.serving(address), metrics.SOCKETS.track_inprogress(), lookout.over(self):
            try:
                await super().__call__(scope, receive, send)
            except RedisError:
                await self.come_back_later()
            finally:
                await self.stop_watching()

    @property
    def can_wait(self) -> bool:
        return self.viewer is None or self.viewer.seat is None

    async def read_inbox(self) -> None:
        try:
            while True:
                await self.dispatch(await self.inbox.get())
        except Exception:
            logger.exception("A socket was closed, as a push to it failed")
            await self.come_back_later()

    async def dispatch(self, message: Any) -> None:
        """Unlike Channels' own, this makes no trip to the database thread for each message."""
        try:
            await getattr(self, get_handler_name(message))(message)
        except DatabaseError as error:
            logger.warning("A socket was closed, as the database failed: %r", error)
            await self.come_back_later()

    async def connect(self) -> None:
        adopt_running_loop()
        try:
            limits.REQUESTS.spend()
        except TooSoon:
            return await self.come_back_later()
        headers = {key.decode(): value.decode("latin-1") for key, value in self.scope["headers"]}
        session_key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME)
        self.credentials = watching.Credentials(headers.get("authorization", ""), session_key)
        viewer = await self.admit() if is_same_origin(headers) else None
        if viewer is None or not self.is_open:
            return await self.close(NOT_ALLOWED)
        self.viewer = viewer
        # Subscribe first: so no change is missed, and no socket opens while Redis is down.
        for group in viewer.groups:
            await lookout.switchboard.join(group, self)
        await self.accept()
        self.version, text = await lookout.lanes.chore(watching.present_sight, viewer)
        await self.say(text)
        await lookout.lanes.chore(presence.note_watching, viewer, self.channel_name)
        self.reading = asyncio.create_task(self.read_inbox())
        return None

    async def disconnect(self, code: int) -> None:
        self.is_open = False
        await self.stop_watching()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.viewer is None or not self.is_open:
            return
        try:
            limits.FRAMES.spend(self.channel_name)
            request = parse(text_data or bytes_data or "")
            if request.type == "ping":
                await self.say(encode("pong", version=self.version))
            elif answer := await lookout.lanes.move(answer_move, self.viewer, request):
                await self.say(answer)
        except Refusal as refusal:
            error: dict[str, object] = {"code": refusal.code, "detail": refusal.detail}
            if isinstance(refusal, TooSoon):
                error["retry_after"] = refusal.retry_after
            await self.say(encode("error", error=error))

    async def show(self, message: dict[str, Any]) -> None:
        if self.viewer:
            self.version = max(self.version, message["version"])
            await self.say(text_for(self.viewer.player, message))

    async def relay(self, message: dict[str, Any]) -> None:
        viewer = self.viewer
        if viewer and not (viewer.player and viewer.player.pk in message.get("not_for", ())):
            await self.say(message["text"])

    async def recheck(self, message: dict[str, Any]) -> None:
        """The seats have changed, or a login or token may have been revoked."""
        if (before := self.viewer) is None:
            return
        viewer = await self.admit()
        if viewer is None or viewer.player != before.player:
            await self.close(NOT_ALLOWED)
        elif self.viewer:
            self.viewer = viewer
            if viewer.seat != before.seat:
                await lookout.lanes.chore(presence.note_watching, viewer, self.channel_name)

    async def admit(self) -> watching.Viewer | None:
        public_id = self.scope["url_route"]["kwargs"]["public_id"]
        return await lookout.lanes.chore(watching.admit, public_id, self.credentials)

    async def say(self, text: str) -> None:
        if self.is_open:
            with suppress(OSError):  # The client has gone, and `disconnect` comes next.
                await self.send(text)

    async def close(self, code: int | bool | None = None, reason: str | None = None) -> None:
        if self.is_open:
            self.is_open = False
            with suppress(OSError):
                await super().close(code, reason)

    async def come_back_later(self) -> None:
        await self.close(TRY_AGAIN)

    async def stop_watching(self) -> None:
        viewer, self.viewer = self.viewer, None
        if viewer is None:
            return
        if self.reading:
            self.reading.cancel()
        for group in viewer.groups:
            with suppress(RedisError):
                await lookout.switchboard.leave(group, self)
        with suppress(DatabaseError):
            await lookout.lanes.chore(presence.note_gone, viewer, self.channel_name)


def parse(text: str | bytes) -> Request:
    try:
        return msgspec.json.decode(text, type=Request)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        return Request()


def answer_move(viewer: watching.Viewer, request: Request) -> str | None:
    """The direct answer, if any. A move that changes the match is answered by its broadcast."""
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
