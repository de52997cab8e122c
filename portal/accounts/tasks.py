import logging
from datetime import timedelta

from django.core.mail import send_mail
from django.core.management import call_command
from django.utils import timezone

from portal.accounts.models import Notice
from portal.celery import app
from portal.core.tasks.periodic import periodic

logger = logging.getLogger(__name__)

KEEP_NOTICES = timedelta(days=180)


@app.task
def email_message(subject: str, body: str, address: str) -> None:
    """Send a confirmation or reset link. It is not retried, since the user can ask for another."""
    try:
        send_mail(subject, body, None, [address])
    except OSError as error:
        logger.error("An email could not be sent: %r", error)


@periodic(every=3600)
def clear_old_notices_and_sessions() -> None:
    Notice.objects.filter(created_at__lt=timezone.now() - KEEP_NOTICES).delete()
    call_command("clearsessions")
