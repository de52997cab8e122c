"""Telling people things, on the site and by email."""

from collections.abc import Iterable, Sequence
from textwrap import shorten

from django.conf import settings
from django.core.mail import send_mail
from django.utils import timezone

from portal.accounts.models import Notice, Player, User
from portal.hosting import limits


def notify(players: Iterable[Player], text: str, path: str, *, email: bool = True) -> None:
    """Leave a notice for those who have accounts. The sweep sends the emails."""
    due = timezone.now() if email and settings.HAS_MAIL_SERVER else None
    Notice.objects.bulk_create(
        Notice(user_id=player.user_id, text=text, path=path, email_due=due)
        for player in players
        if player.user_id
    )


def invite(sender: Player, players: Sequence[Player], text: str, path: str) -> None:
    """Notify people who did not ask for it. The sender may cause only so many emails."""
    if settings.HAS_MAIL_SERVER:
        readers = User.objects.filter(player__in=players, notice_emails=True).exclude(email="")
        limits.INVITATION_EMAILS.spend(sender.pk, readers.count())
    notify(players, text, path)


def send_email(user: User, subject: str, body: str) -> None:
    """Write to someone who has confirmed their address. Raises OSError if the server fails."""
    address = user.emailaddress_set.filter(verified=True).first()  # type: ignore[attr-defined]
    if address and user.is_active:
        footer = f"Choose which emails you get: {site_link('/settings/')}"
        # `shorten` also folds line breaks, which a header must not hold.
        subject = shorten(f"[Rosarium] {subject}", 120, placeholder="...")
        send_mail(subject, f"{body}\n\n{footer}\n", None, [address.email])


def site_link(path: str) -> str:
    return f"{settings.SITE_URL}{path}"
