from collections.abc import Callable
from functools import cache
from zoneinfo import available_timezones

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from portal.accounts.identity import note_seen
from portal.accounts.models import User
from portal.hosting.middleware import database_is_away

_zones = cache(available_timezones)


class AccountMiddleware:
    """Notes that someone is online, and shows them times in their own zone."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            user = request.user if isinstance(request.user, User) else None
            if user:
                note_seen(user)
        except (OperationalError, InterfaceError) as error:
            return database_is_away(request, error)
        with timezone.override(user.time_zone if user else _browsers_zone(request)):
            return self.get_response(request)


def _browsers_zone(request: HttpRequest) -> str | None:
    zone = request.COOKIES.get("zone")
    return zone if zone and zone in _zones() else None
