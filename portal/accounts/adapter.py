"""Adapts django-allauth: look-alike names, rate limits on signing up and in, and queued email."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib.sites.shortcuts import get_current_site
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from portal.accounts.models import Player, User
from portal.accounts.names import NAME_TAKEN, name_key
from portal.accounts.signals import suspended_user_refused
from portal.accounts.tasks import email_message
from portal.core import ratelimit
from portal.core.tasks.enqueue import enqueue_on_commit


class AccountAdapter(DefaultAccountAdapter):
    def clean_username(self, username: str, shallow: bool = False) -> str:
        name: str = super().clean_username(username, shallow)
        if not shallow and Player.objects.named_like(name).exists():
            raise ValidationError(NAME_TAKEN)
        return name

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> Any:
        ratelimit.SIGN_UPS.spend()
        user.time_zone = timezone.get_current_timezone_name()
        return super().save_user(request, user, form, commit)

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        ratelimit.LOGINS.spend()
        for limit, who in _password_limits(credentials):
            limit.check(who)

    def authentication_failed(self, request: HttpRequest, **credentials: Any) -> None:
        for limit, who in _password_limits(credentials):
            limit.spend(who)

    def respond_user_inactive(self, request: HttpRequest, user: User) -> HttpResponse:
        suspended_user_refused.send(User, request=request, user=user)
        response: HttpResponse = super().respond_user_inactive(request, user)
        return response

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Queue the email as a task, so that a slow mail server does not delay the request."""
        site = get_current_site(self.request)
        context = {"request": self.request, "email": email, "current_site": site, **context}
        message = self.render_mail(template_prefix, email, context)
        enqueue_on_commit(email_message, message.subject, message.body, email)


def _password_limits(credentials: dict[str, Any]) -> list[tuple[ratelimit.RateLimit, str]]:
    """The rate limits on wrong passwords, each with the key under which it counts.

    The strict one counts by name and IP address, so that a stranger cannot lock the owner out. The
    looser one counts by name alone.
    """
    name = name_key(credentials.get("username", ""))
    return [
        (ratelimit.WRONG_PASSWORDS, f"{name} {ratelimit.current_client()}"),
        (ratelimit.WRONG_PASSWORDS_ANYWHERE, name),
    ]
