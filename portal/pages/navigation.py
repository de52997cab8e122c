"""What the masthead of every page shows."""

from typing import Any

from django.http import HttpRequest

from portal.accounts.models import User
from portal.matches.models import Seat

SECTIONS = {
    "/": "Play",
    "/ratings/": "Ratings",
    "/characters/": "Characters",
    "/solo/": "Solo",
    "/clubs/": "Clubs",
    "/players/": "Players",
}


def navigation(request: HttpRequest) -> dict[str, Any]:
    here = f"/{request.path.split('/')[1]}/".replace("//", "/")
    here = "/clubs/" if here in ("/competitions/", "/fixtures/") else here
    links = [
        {"url": url, "label": label, "current": url == here} for url, label in SECTIONS.items()
    ]
    user = getattr(request, "user", None)
    if not isinstance(user, User):
        return {"navigation": links}
    return {
        "navigation": links,
        "waiting_count": waiting_count(user),
        "unread_count": user.notices.filter(read=False).count(),
    }


def waiting_count(user: User) -> int:
    return Seat.objects.filter(player__user=user, waited=True).count()
