"""Every error has one shape: {"code", "detail"}."""

from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.views import exception_handler

from engine import SetupError
from portal.refusals import Refusal, TooSoon


def answer(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, SetupError):
        error = Refusal(str(error))
    if isinstance(error, Refusal):
        headers = {"Retry-After": str(error.retry_after)} if isinstance(error, TooSoon) else None
        return Response({"code": error.code, "detail": error.detail}, error.status, headers=headers)
    response = exception_handler(error, context)
    if response is None:
        return None
    if isinstance(error, exceptions.ValidationError):
        response.data = {"code": "invalid", "detail": " ".join(_faults(error.detail))}
    else:
        detail = response.data["detail"]
        response.data = {"code": detail.code, "detail": str(detail)}
    return response


@csrf_exempt
def no_such_route(request: HttpRequest) -> JsonResponse:
    detail = "There is no such route. Every route ends with a slash."
    return JsonResponse({"code": "not_found", "detail": detail}, status=404)


def _faults(detail: Any, path: str = "") -> Iterator[str]:
    if isinstance(detail, dict):
        for key, inner in detail.items():
            yield from _faults(inner, path if key == "non_field_errors" else f"{path}.{key}")
    elif isinstance(detail, list):
        for inner in detail:
            yield from _faults(inner, path)
    else:
        yield f"{path[1:]}: {detail}" if path else str(detail)
