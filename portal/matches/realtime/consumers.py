"""The WebSocket consumer of a match. It parses and answers, and `handlers` does the work."""

import asyncio
import logging
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import Error as DatabaseError
from django.http.cookie import parse_cookie
from redis import RedisError

from portal.core import metrics, ratelimit
from portal.core.broadcast import adopt_running_loop
from portal.core.exceptions import Refusal, TooSoon
from portal.ids import new_id
from portal.matches.realtime import auth, handlers, presence
from portal.matches.realtime.broadcast import encode, text_for
from portal.matches.realtime.monitor import socket_monitor

logger = logging.getLogger(__name__)

CLOSE_TRY_AGAIN, CLOSE_NOT_ALLOWED = 1013, 4403
RETRY_AFTER = 5


class MatchConsumer(AsyncWebsocketConsumer):
    channel_layer_alias = ""
    """No channel of its own: `Subscriptions` puts broadcasts in its `inbox`."""
    inbox_task: asyncio.Task[None] | None = None
    viewer: auth.Viewer | None = None
    version = 0
    """The latest version of the match that was sent to the client."""
    is_open = True
    is_accepted = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        address = (scope.get("client") or [""])[0]
        self.base_send, self.channel_name = send, new_id()
        self.inbox: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
        with (
            ratelimit.for_client(address),
            metrics.SOCKETS.track_inprogress(),
            socket_monitor.track(self),
        ):
            try:
                await super().__call__(scope, receive, send)
            except RedisError:
                await self.close_for_retry()
            finally:
                await self.stop_watching()

    @property
    def is_spectator(self) -> bool:
        return self.viewer is None or self.viewer.seat is None

    async def read_inbox(self) -> None:
        try:
            while True:
                await self.dispatch(await self.inbox.get())
        except Exception:
            logger.exception("A socket was closed, as a broadcast to it failed")
            await self.close_for_retry()

    async def dispatch(self, message: Any) -> None:
        """Call the message's handler, without Channels' usual trip to a database thread."""
        try:
            await getattr(self, get_handler_name(message))(message)
        except DatabaseError as error:
            logger.warning("A socket was closed, as the database failed: %r", error)
            await self.close_for_retry()

    async def connect(self) -> None:
        adopt_running_loop()
        try:
            ratelimit.REQUESTS.spend()
        except TooSoon as refusal:
            return await self.refuse_handshake(refusal.status, refusal.retry_after)
        headers = {key.decode(): value.decode("latin-1") for key, value in self.scope["headers"]}
        session_key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME)
        self.credentials = auth.Credentials(headers.get("authorization", ""), session_key)
        if not is_same_origin(headers):
            return await self.close()
        viewer = await self.authorize()
        if not self.is_open:
            return None
        if viewer is None:
            if "origin" in headers:  # A page cannot read a handshake's status, only a close code.
                await self.accept()
            return await self.close_as_forbidden()
        self.viewer = viewer
        # Subscribe first, so that no change is missed and no socket opens while Redis is down.
        for group in viewer.groups:
            await socket_monitor.subscriptions.join(group, self)
        await self.accept()
        self.version, text = await socket_monitor.scheduler.run_background(
            handlers.first_message, viewer
        )
        await self.send_text(text)
        await socket_monitor.scheduler.run_background(
            presence.add_watcher, viewer, self.channel_name
        )
        self.inbox_task = asyncio.create_task(self.read_inbox())
        return None

    async def disconnect(self, code: int) -> None:
        self.is_open = False
        await self.stop_watching()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.viewer is None or not self.is_open:
            return
        try:
            ratelimit.FRAMES.spend(self.channel_name)
            request = handlers.parse(text_data or bytes_data or "")
            if request.type == "ping":
                await self.send_text(encode("pong", version=self.version))
            elif request.type == "visibility":
                await socket_monitor.scheduler.run_background(
                    presence.set_hidden, self.channel_name, request.hidden
                )
            elif answer := await socket_monitor.scheduler.run_move(
                handlers.answer_move, self.viewer, request
            ):
                await self.send_text(answer)
        except Refusal as refusal:
            error: dict[str, object] = {"code": refusal.code, "detail": refusal.detail}
            if isinstance(refusal, TooSoon):
                error["retry_after"] = refusal.retry_after
            await self.send_text(encode("error", error=error))

    async def show(self, message: dict[str, Any]) -> None:
        """Handle a broadcast of the match, by sending this viewer's payload."""
        if self.viewer:
            self.version = max(self.version, message["version"])
            await self.send_text(text_for(self.viewer.player, message))

    async def relay(self, message: dict[str, Any]) -> None:
        """Handle a broadcast of chat or presence, unless this viewer has muted its author."""
        viewer = self.viewer
        if viewer and not (viewer.player and viewer.player.pk in message.get("not_for", ())):
            await self.send_text(message["text"])

    async def recheck(self, message: dict[str, Any]) -> None:
        """Authorize again, as the seats have changed or a login or token may have been revoked."""
        if (before := self.viewer) is None:
            return
        viewer = await self.authorize()
        if viewer is None or viewer.player != before.player:
            await self.close_as_forbidden()
        elif self.viewer:
            self.viewer = viewer
            if viewer.seat != before.seat:
                await socket_monitor.scheduler.run_background(
                    presence.add_watcher, viewer, self.channel_name
                )

    async def authorize(self) -> auth.Viewer | None:
        public_id = self.scope["url_route"]["kwargs"]["public_id"]
        return await socket_monitor.scheduler.run_background(
            auth.authorize, public_id, self.credentials
        )

    async def send_text(self, text: str) -> None:
        if self.is_open:
            with suppress(OSError):  # The client has gone, and `disconnect` comes next.
                await self.send(text)

    async def accept(self, subprotocol: str | None = None, headers: Any = None) -> None:
        if self.is_open:
            self.is_accepted = True
            await super().accept(subprotocol, headers)

    async def close(self, code: int | bool | None = None, reason: str | None = None) -> None:
        if self.is_open:
            self.is_open = False
            with suppress(OSError):
                await super().close(code, reason)

    async def close_for_retry(self) -> None:
        if self.is_accepted:
            await self.close(CLOSE_TRY_AGAIN)
        else:
            await self.refuse_handshake(503, RETRY_AFTER)

    async def close_as_forbidden(self) -> None:
        """Close with a reason that says if signing in might help, but not if the match exists."""
        is_known = await socket_monitor.scheduler.run_background(
            auth.is_signed_in, self.credentials
        )
        await self.close(CLOSE_NOT_ALLOWED, "forbidden" if is_known else "signed_out")

    async def refuse_handshake(self, status: int, retry_after: int) -> None:
        """Answer with an HTTP status. A plain close would send 403, which means not to retry."""
        if "websocket.http.response" not in (self.scope.get("extensions") or {}):
            await self.close(CLOSE_TRY_AGAIN)
        elif self.is_open:
            self.is_open = False
            send: Any = self.base_send
            start = {"status": status, "headers": [(b"retry-after", b"%d" % retry_after)]}
            with suppress(OSError):
                await send({"type": "websocket.http.response.start", **start})
                await send({"type": "websocket.http.response.body", "body": b""})

    async def stop_watching(self) -> None:
        viewer, self.viewer = self.viewer, None
        if viewer is None:
            return
        if self.inbox_task:
            self.inbox_task.cancel()
        for group in viewer.groups:
            with suppress(RedisError):
                await socket_monitor.subscriptions.leave(group, self)
        with suppress(DatabaseError):
            await socket_monitor.scheduler.run_background(
                presence.remove_watcher, viewer, self.channel_name
            )


def is_same_origin(headers: dict[str, str]) -> bool:
    """Guard against cross-site sockets, which carry the user's cookies. Programs send no Origin."""
    origin = headers.get("origin")
    if origin is None or origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    with suppress(ValueError):
        return urlsplit(origin).netloc == headers.get("host")
    return False


class NoSuchSocket(AsyncWebsocketConsumer):
    """Refuses a socket at any other path."""

    async def connect(self) -> None:
        await self.close()
