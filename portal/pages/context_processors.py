"""The context that the header of every page needs: navigation links and the user's counts."""

from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import urlencode

from portal.accounts.models import User
from portal.matches.models import Seat

SECTIONS = {
    "home": "Play",
    "ratings": "Ratings",
    "characters": "Characters",
    "solo": "Solo",
    "clubs": "Clubs",
    "players": "Players",
}
"""The navigation's links, as route name and label. Each is highlighted on the pages below it."""
CLUB_ROUTES = ("competition", "fixture")
"""The pages below these routes belong to the Clubs section too."""


def navigation(request: HttpRequest) -> dict[str, Any]:
    context = {"navigation": _section_links(request), "return_here": _return_query(request)}
    user = getattr(request, "user", None)
    if not isinstance(user, User):
        return context
    return context | {
        "waiting_count": Seat.objects.waiting_for(user).count(),
        "unread_count": user.notices.filter(read=False).count(),
    }


def _section_links(request: HttpRequest) -> list[dict[str, Any]]:
    here = _first_segment(request.path)
    if any(here == _first_segment(reverse(name, args=["any"])) for name in CLUB_ROUTES):
        here = _first_segment(reverse("clubs"))
    labels = {reverse(name): label for name, label in SECTIONS.items()}
    return [
        {"url": url, "label": label, "current": _first_segment(url) == here}
        for url, label in labels.items()
    ]


def _return_query(request: HttpRequest) -> str:
    """The `?next=` query by which a sign-in link returns to the page that the user was on."""
    if _first_segment(request.path) == _first_segment(reverse("account_login")):
        page = request.GET.get("next", "")
    elif request.method == "POST":
        page = request.headers.get("Referer", "")  # The sign-in view ignores other sites' URLs.
    else:
        page = request.get_full_path()
    return "" if page in ("", reverse("home")) else f"?{urlencode({'next': page})}"


def _first_segment(path: str) -> str:
    return path.removeprefix("/").partition("/")[0]
