from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from portal.accounts.identity import note_seen
from portal.accounts.models import User


class AccountMiddleware:
    """Notes that someone is online, and shows them times in their own zone."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not isinstance(request.user, User):
            return self.get_response(request)
        note_seen(request.user)
        with timezone.override(request.user.time_zone):
            return self.get_response(request)
