"""Limits on the size of a request's body, and on the nesting of its JSON."""

from collections.abc import Awaitable, Callable, Mapping
from typing import IO, Any

from asgiref.sync import sync_to_async
from django.conf import settings
from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser

from portal.core.responses import plain_refusal
from portal.core.uploads import MAX_BYTES, MEGABYTE

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[dict[str, Any], Receive, Send], Awaitable[None]]

MAX_UPLOAD_BODY = MAX_BYTES + 5 * MEGABYTE
"""More than the largest file, so that its form can refuse one that is slightly too large."""
MAX_SOCKET_MESSAGE = 64 * 1024
MAX_JSON_DEPTH = 20


def limit_bodies(application: Callable[[Any, Any, Any], Awaitable[None]]) -> Application:
    """ASGI middleware that answers 413 early. Django reads a whole body before it checks."""

    async def limited(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        is_upload = headers.get(b"content-type", b"").startswith(b"multipart/form-data")
        largest = MAX_UPLOAD_BODY if is_upload else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        declared, received = int(headers.get(b"content-length", 0)), 0

        async def counted() -> Message:
            nonlocal received
            if declared <= largest:
                message = await receive()
                received += len(message.get("body", b""))
                if received <= largest:
                    return message
            await _refuse(send, scope["path"], is_upload)
            return {"type": "http.disconnect"}

        await application(scope, counted, send)

    return limited


async def _refuse(send: Send, path: str, is_upload: bool) -> None:
    if is_upload:
        detail = f"The file is larger than {MAX_BYTES // MEGABYTE} MB. Go back and choose "
        detail += "a smaller one, or split it and import each part."
    else:
        most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // MEGABYTE
        detail = f"That is too large: the most is {most} MB."
    response = await sync_to_async(plain_refusal)(path, 413, "too_large", detail)
    response["Content-Length"] = len(response.content)
    headers = [(name.lower().encode(), value.encode()) for name, value in response.items()]
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})


class ShallowJSONParser(JSONParser):
    """A JSON parser for the API that refuses nesting deeper than MAX_JSON_DEPTH."""

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        try:
            data = super().parse(stream, media_type, parser_context)
            if not _is_deeper(data, MAX_JSON_DEPTH):
                return data
        except RecursionError:
            pass
        raise ParseError(f"That JSON is nested too deeply: the most is {MAX_JSON_DEPTH} levels.")


def _is_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper(each, levels - 1) for each in inner)
