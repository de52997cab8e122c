"""Redirects a user who follows a notice's link to a page that is gone, or now closed to them.

This happens when the link is followed, so it works for every kind of notice, and for links in
emails and from the API.
"""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from portal.accounts.models import User

DEAD_LINK_STATUSES = (403, 404)
FALLBACK_MARKER = "from-notice"
"""A query parameter added to a fallback URL, so that a dead fallback redirects home in turn."""


def redirect_from_dead_link(
    request: HttpRequest, user: User, response: HttpResponse
) -> HttpResponse:
    """Replace a 403 or 404 at a notice's path with a redirect to its fallback, or else home."""
    is_page_load = request.method == "GET" and "HX-Request" not in request.headers
    if response.status_code not in DEAD_LINK_STATUSES or not is_page_load:
        return response
    if FALLBACK_MARKER in request.GET:
        # Rendering the discarded error page consumed the message. Keep it for the next page.
        messages.get_messages(request).used = False  # type: ignore[union-attr]
        return redirect("home")
    notice = user.notices.filter(path=request.get_full_path()).first()
    if notice is None:
        return response
    messages.info(request, f"That page is gone, or no longer open to you. It was for: {notice}")
    if not notice.fallback:
        return redirect("home")
    return redirect(f"{notice.fallback}{'&' if '?' in notice.fallback else '?'}{FALLBACK_MARKER}")
