from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme

from portal.refusals import Conflict, Refusal, TooSoon


class RefusalMiddleware(MiddlewareMixin):
    """Shows a refusal that a page did not catch: beside the button pressed, or on its own page."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            # PostgreSQL would answer a search for one with an error.
            detail = "An address cannot hold a null character."
            return JsonResponse({"code": "invalid", "detail": detail}, status=400)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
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
