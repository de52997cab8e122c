"""Sends email to an account's verified address."""

from textwrap import shorten

from django.conf import settings
from django.core.mail import send_mail
from django.urls import reverse

from portal.accounts.models import User


def send_email(user: User, subject: str, body: str) -> None:
    """Email an active user who has a verified address. Raises OSError if the mail server fails."""
    address = user.emailaddress_set.filter(verified=True).first()  # type: ignore[attr-defined]
    if address and user.is_active:
        footer = f"Choose which emails you get: {site_link(reverse('notification_settings'))}"
        # `shorten` also folds line breaks, which a header must not hold.
        subject = shorten(f"[Rosarium] {subject}", 120, placeholder="...")
        send_mail(subject, f"{body}\n\n{footer}\n", None, [address.email])


def site_link(path: str) -> str:
    """The absolute URL of a path, for use where there is no request."""
    return f"{settings.SITE_URL}{path}"
