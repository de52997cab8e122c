from typing import Any

from django.conf import settings
from django.core.mail import send_mail
from django.core.management.base import CommandError, CommandParser

from portal.core.commands import SiteCommand


class Command(SiteCommand):
    """Replaces Django's command, which succeeds with no mail server and fails with a traceback."""

    help = "Send an email, to check EMAIL_URL."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("address")

    def handle(self, *args: Any, address: str, **options: Any) -> None:
        if not settings.HAS_MAIL_SERVER:
            raise CommandError("There is no mail server: set EMAIL_URL.")
        body = f"Email from {settings.SITE_URL}/ works.\n"
        try:
            send_mail("[Rosarium] A test", body, None, [address])
        except (OSError, ValueError) as error:
            raise CommandError(f"The email was not sent: {error}") from None
        self.stdout.write(f"The mail server took an email for {address}.")
