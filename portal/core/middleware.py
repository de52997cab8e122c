"""Middleware that applies the request rate limit, and turns errors into responses."""

import logging
from collections.abc import Callable

from django.contrib import messages
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme

from portal.core import ratelimit
from portal.core.connections import drop_pooled_connections
from portal.core.exceptions import Conflict, Refusal, TooSoon
from portal.core.responses import plain_refusal

logger = logging.getLogger(__name__)


class RateLimitMiddleware:
    """Sets the client that rate limits count against, and applies `ratelimit.REQUESTS`."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        with ratelimit.for_client(request.META.get("REMOTE_ADDR", "")):
            try:
                ratelimit.REQUESTS.spend()
            except TooSoon as error:
                return _retry_later(request, 429, error.code, error.detail, error.retry_after)
            response = self.get_response(request)
        if response.status_code == TooSoon.status:
            response.setdefault("Retry-After", str(ratelimit.MINUTE))  # allauth's 429 lacks it.
        return response


class RefusalMiddleware(MiddlewareMixin):
    """Shows a `Refusal` or a database outage that a view did not catch.

    A refused form leads back to its page with a message. Anything else gets an error page.
    """

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            # PostgreSQL raises an error if a query's parameter has a null character.
            detail = "An address cannot hold a null character."
            return JsonResponse({"code": "invalid", "detail": detail}, status=400)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OperationalError | InterfaceError):
            return database_unavailable(request, error)
        if not isinstance(error, Refusal):
            return None
        back = request.headers.get("Referer", "")
        is_mistake = error.status in (Refusal.status, Conflict.status)
        came_from_here = url_has_allowed_host_and_scheme(back, {request.get_host()})
        if request.method == "POST" and is_mistake and came_from_here:
            messages.error(request, error.detail)
            return redirect(back)
        response = render(request, "core/refusal.html", {"refusal": error}, status=error.status)
        if isinstance(error, TooSoon):
            response["Retry-After"] = error.retry_after
        return response


def database_unavailable(request: HttpRequest, error: Exception) -> HttpResponse:
    """Log a database outage, and answer with a 503 that needs no database."""
    logger.error("The database failed: %r", error)
    drop_pooled_connections()
    detail = "The site cannot reach its database just now. Try again in a moment."
    return _retry_later(request, 503, "unavailable", detail, 5)


def _retry_later(
    request: HttpRequest, status: int, code: str, detail: str, seconds: int
) -> HttpResponse:
    response = plain_refusal(request.path, status, code, detail)
    response["Retry-After"] = seconds
    return response
