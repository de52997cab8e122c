"""The API's authentication and permission classes."""

from django.contrib.auth.models import AnonymousUser
from django.views import View
from rest_framework.authentication import BaseAuthentication, SessionAuthentication
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied
from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request

from portal.accounts.identity import VISITOR, player_of
from portal.accounts.models import Token, User
from portal.accounts.services.tokens import token_from_header


class BearerAuthentication(BaseAuthentication):
    """Authenticates by API token.

    A read-only token is refused every write here, whatever permissions the view sets.
    """

    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        header = request.headers.get("Authorization")
        if not header:
            return None
        token = token_from_header(header)
        if token is None:
            raise AuthenticationFailed("That token is not known, or has been revoked.")
        if token.read_only and request.method not in SAFE_METHODS:
            raise PermissionDenied("This token is read-only.")
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class SiteAuthentication(SessionAuthentication):
    """Authenticates by the site's session.

    It also applies the CSRF check to visitors, who can play a trial game without an account.
    """

    def authenticate(self, request: Request) -> tuple[User | AnonymousUser, None] | None:
        found = super().authenticate(request)
        if found is None and VISITOR in request.session:
            self.enforce_csrf(request)
            return AnonymousUser(), None
        return found


class AccountOrReadOnly(BasePermission):
    """Anyone may read what is public. A change needs an account."""

    message = "This needs an account."

    def has_permission(self, request: Request, view: View) -> bool:
        return request.method in SAFE_METHODS or self.is_identified(request)

    def is_identified(self, request: Request) -> bool:
        return request.user.is_authenticated


class PlayerOrReadOnly(AccountOrReadOnly):
    """Also lets a visitor without an account make moves in their trial game."""

    def is_identified(self, request: Request) -> bool:
        return player_of(request) is not None
