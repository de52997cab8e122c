"""How large and how deep a request may be."""

import json
from collections.abc import Awaitable, Callable, Mapping
from typing import IO, Any

from django.conf import settings
from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[dict[str, Any], Receive, Send], Awaitable[None]]

MEGABYTE = 1024 * 1024
LARGEST_UPLOAD = 25 * MEGABYTE
LARGEST_FRAME = 64 * 1024
DEEPEST_JSON = 20


def limit_bodies(application: Callable[[Any, Any, Any], Awaitable[None]]) -> Application:
    """Django would store all of a body, however long, before looking at its size."""

    async def limited(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        is_upload = headers.get(b"content-type", b"").startswith(b"multipart/form-data")
        largest = LARGEST_UPLOAD if is_upload else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        declared, received = int(headers.get(b"content-length", 0)), 0

        async def counted() -> Message:
            nonlocal received
            if declared <= largest:
                message = await receive()
                received += len(message.get("body", b""))
                if received <= largest:
                    return message
            await _refuse(send, largest)
            return {"type": "http.disconnect"}

        await application(scope, counted, send)

    return limited


async def _refuse(send: Send, largest: int) -> None:
    detail = f"That is too large: the most is {largest // MEGABYTE} MB."
    body = json.dumps({"code": "too_large", "detail": detail}).encode()
    headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    await send({"type": "http.response.body", "body": body})


class ShallowJSONParser(JSONParser):
    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        try:
            data = super().parse(stream, media_type, parser_context)
            if not _is_deeper(data, DEEPEST_JSON):
                return data
        except RecursionError:
            pass
        raise ParseError(f"That JSON is nested too deeply: the most is {DEEPEST_JSON} levels.")


def _is_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper(each, levels - 1) for each in inner)
