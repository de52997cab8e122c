"""Who may do what through the API."""

from django.contrib.auth.models import AnonymousUser
from django.views import View
from rest_framework.authentication import BaseAuthentication, SessionAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request

from portal.accounts.identity import VISITOR, player_of
from portal.accounts.models import Token, User
from portal.accounts.tokens import token_in


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        header = request.headers.get("Authorization")
        if not header:
            return None
        token = token_in(header)
        if token is None:
            raise AuthenticationFailed("That token is not known, or has been revoked.")
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class SiteAuthentication(SessionAuthentication):
    """The site's login. A visitor's requests are checked against forgery as an account's are."""

    def authenticate(self, request: Request) -> tuple[User | AnonymousUser, None] | None:
        found = super().authenticate(request)
        if found is None and VISITOR in request.session:
            self.enforce_csrf(request)
            return AnonymousUser(), None
        return found


class AccountOrReadOnly(BasePermission):
    """Anyone may read what is public. A change needs an account, and no read-only token."""

    message = "This needs an account, and a token that is not read-only."

    def has_permission(self, request: Request, view: View) -> bool:
        if request.method in SAFE_METHODS:
            return True
        read_only = isinstance(request.auth, Token) and request.auth.read_only
        return not read_only and self.is_someone(request)

    def is_someone(self, request: Request) -> bool:
        return request.user.is_authenticated


class PlayerOrReadOnly(AccountOrReadOnly):
    """Also lets a visitor play the game that they are trying."""

    def is_someone(self, request: Request) -> bool:
        return player_of(request) is not None
