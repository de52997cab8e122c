"""Personal API tokens. They are long and random, so a fast hash protects them well enough."""

import hashlib
import secrets

from django.utils import timezone

from portal.accounts.identity import SEEN_EVERY
from portal.accounts.models import Token, User


def issue_token(user: User, name: str, *, read_only: bool = False) -> str:
    """Create a token and return its secret. Only a hash is stored, so it cannot be shown again."""
    secret = f"rosarium_{secrets.token_urlsafe(32)}"
    Token.objects.create(user=user, name=name, digest=_digest(secret), read_only=read_only)
    return secret


def token_from_header(authorization: str) -> Token | None:
    """The token in an Authorization header, or None if it is unknown or its user is suspended."""
    scheme, _, secret = authorization.strip().partition(" ")
    if scheme.lower() != "bearer":
        return None
    found = Token.objects.filter(digest=_digest(secret.strip()), user__is_active=True)
    token = found.select_related("user__player").first()
    now = timezone.now()
    if token and (token.last_used is None or now - token.last_used > SEEN_EVERY):
        Token.objects.filter(pk=token.pk).update(last_used=now)
    return token


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
