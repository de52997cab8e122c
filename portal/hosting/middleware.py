import logging
from collections.abc import Callable

from django.contrib import messages
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme

from portal.hosting import limits
from portal.hosting.services import drop_pooled_connections
from portal.refusals import Conflict, Refusal, TooSoon

logger = logging.getLogger(__name__)


class LimitMiddleware:
    """Tells the limits who is asking, and turns a flood away before it reaches the database."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        with limits.serving(request.META.get("REMOTE_ADDR", "")):
            try:
                limits.REQUESTS.spend()
            except TooSoon as error:
                return _come_back(request, 429, error.code, error.detail, error.retry_after)
            response = self.get_response(request)
        if response.status_code == TooSoon.status:
            response.setdefault("Retry-After", str(limits.MINUTE))  # allauth's limits give none.
        return response


class RefusalMiddleware(MiddlewareMixin):
    """Shows a refusal that a page did not catch: beside the button pressed, or on its own page."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            # PostgreSQL would answer a search for one with an error.
            detail = "An address cannot hold a null character."
            return JsonResponse({"code": "invalid", "detail": detail}, status=400)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OperationalError | InterfaceError):
            return database_is_away(request, error)
        if not isinstance(error, Refusal):
            return None
        back = request.headers.get("Referer", "")
        is_mistake = error.status in (Refusal.status, Conflict.status)
        came_from_here = url_has_allowed_host_and_scheme(back, {request.get_host()})
        if request.method == "POST" and is_mistake and came_from_here:
            messages.error(request, error.detail)
            return redirect(back)
        response = render(request, "hosting/refusal.html", {"refusal": error}, status=error.status)
        if isinstance(error, TooSoon):
            response["Retry-After"] = error.retry_after
        return response


def database_is_away(request: HttpRequest, error: Exception) -> HttpResponse:
    logger.error("The database failed: %r", error)
    drop_pooled_connections()
    detail = "The site cannot reach its database just now. Try again in a moment."
    return _come_back(request, 503, "unavailable", detail, 5)


def _come_back(
    request: HttpRequest, status: int, code: str, detail: str, seconds: int
) -> HttpResponse:
    """An answer that needs neither the database nor the session."""
    body, headers = {"code": code, "detail": detail}, {"Retry-After": str(seconds)}
    if request.path.startswith("/api/"):
        return JsonResponse(body, status=status, headers=headers)
    page = render_to_string("hosting/refusal.html", {"refusal": body})
    return HttpResponse(page, status=status, headers=headers)
