from collections.abc import Callable

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from portal.accounts.identity import update_last_seen
from portal.accounts.models import User
from portal.accounts.notifications.dead_links import redirect_from_dead_link
from portal.accounts.services import sessions
from portal.accounts.time_zones import zone_named
from portal.core.middleware import database_unavailable


class AccountMiddleware:
    """Does the work that every request needs for its user.

    It updates `last_seen`, activates the user's time zone, renews the session, and redirects from a
    notice's link if that page is gone.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            user = request.user if isinstance(request.user, User) else None
            if user:
                update_last_seen(user)
        except (OperationalError, InterfaceError) as error:
            return database_unavailable(request, error)
        with timezone.override(user.zone if user else zone_named(request.COOKIES.get("zone", ""))):
            response = self.get_response(request)
        sessions.renew(request.session)
        return redirect_from_dead_link(request, user, response) if user else response
