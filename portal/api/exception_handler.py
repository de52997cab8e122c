"""Gives every API error the same body: {"code", "detail"}."""

from collections.abc import Iterator
from typing import Any

from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.views import exception_handler

from engine import SetupError
from portal.core.exceptions import Refusal, TooSoon


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    """Turn an exception into a response, or return None to let Django answer with a 500."""
    if isinstance(error, SetupError):
        error = Refusal(str(error))
    if isinstance(error, Refusal):
        headers = {"Retry-After": str(error.retry_after)} if isinstance(error, TooSoon) else None
        return Response({"code": error.code, "detail": error.detail}, error.status, headers=headers)
    response = exception_handler(error, context)
    if response is None:
        return None
    if isinstance(error, exceptions.ValidationError):
        response.data = {"code": "invalid", "detail": " ".join(_messages(error.detail))}
    else:
        detail = response.data["detail"]
        response.data = {"code": detail.code, "detail": str(detail)}
    return response


def _messages(detail: Any, path: str = "") -> Iterator[str]:
    """Flatten DRF's nested validation errors into messages of the form "field: problem"."""
    if isinstance(detail, dict):
        for key, inner in detail.items():
            yield from _messages(inner, path if key == "non_field_errors" else f"{path}.{key}")
    elif isinstance(detail, list):
        for inner in detail:
            yield from _messages(inner, path)
    else:
        yield f"{path[1:]}: {detail}" if path else str(detail)
