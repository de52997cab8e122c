import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils import timezone

from portal.accounts.models import Player, User
from portal.accounts.names import name_key
from portal.hosting import limits

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):
    def clean_username(self, username: str, shallow: bool = False) -> str:
        name: str = super().clean_username(username, shallow)
        if not shallow and Player.objects.named_like(name).exists():
            raise ValidationError("That name, or one very like it, is taken.")
        return name

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> Any:
        limits.SIGN_UPS.spend()
        user.time_zone = timezone.get_current_timezone_name()
        return super().save_user(request, user, form, commit)

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        limits.LOGINS.spend()
        for limit, who in _guess_limits(credentials):
            limit.check(who)

    def authentication_failed(self, request: HttpRequest, **credentials: Any) -> None:
        for limit, who in _guess_limits(credentials):
            limit.spend(who)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """A mail server that is down must not stop anyone signing up."""
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            logger.error("An email could not be sent: %r", error)


def _guess_limits(credentials: dict[str, Any]) -> list[tuple[limits.Limit, str]]:
    """The tight limit is for one address, so that a stranger cannot lock an account's owner out."""
    name = name_key(credentials.get("username", ""))
    return [
        (limits.WRONG_PASSWORDS, f"{name} {limits.present_client()}"),
        (limits.WRONG_PASSWORDS_ANYWHERE, name),
    ]
