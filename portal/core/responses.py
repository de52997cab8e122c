"""Error responses that need neither the database nor the session."""

from django.http import HttpResponse, JsonResponse
from django.template.loader import render_to_string


def plain_refusal(path: str, status: int, code: str, detail: str) -> HttpResponse:
    """An error response: JSON if `path` is in the API, and otherwise an HTML page."""
    refusal = {"code": code, "detail": detail}
    if path.startswith("/api/"):
        return JsonResponse(refusal, status=status)
    page = render_to_string("core/refusal.html", {"refusal": refusal})
    return HttpResponse(page, status=status)
