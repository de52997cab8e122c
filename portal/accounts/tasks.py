import logging
from datetime import timedelta

from django.core.management import call_command
from django.utils import timezone

from portal.accounts.models import Notice
from portal.accounts.notices import send_email, site_link
from portal.celery import app
from portal.hosting.hints import hint
from portal.hosting.sweeps import sweeper

logger = logging.getLogger(__name__)

RETRY_AFTER = timedelta(minutes=10)
GIVE_UP_AFTER = timedelta(days=1)
KEEP_NOTICES = timedelta(days=180)


@sweeper(every=10)
def find_unsent_notices() -> None:
    now = timezone.now()
    for pk in Notice.objects.filter(email_due__lte=now).values_list("pk", flat=True)[:200]:
        if Notice.objects.filter(pk=pk, email_due__lte=now).update(email_due=now + RETRY_AFTER):
            hint(email_notice, pk)


@app.task
def email_notice(pk: int) -> None:
    unsent = Notice.objects.filter(pk=pk, email_due__isnull=False)
    notice = unsent.select_related("user").first()
    if notice is None:
        return
    if notice.user.notice_emails and timezone.now() - notice.created_at < GIVE_UP_AFTER:
        try:
            send_email(notice.user, notice.text, f"{notice.text}\n\n{site_link(notice.path)}")
        except OSError as error:
            logger.warning("An email will be tried again later: %r", error)
            return
    unsent.update(email_due=None)


@sweeper(every=3600)
def clear_old_notices_and_sessions() -> None:
    Notice.objects.filter(created_at__lt=timezone.now() - KEEP_NOTICES).delete()
    call_command("clearsessions")
