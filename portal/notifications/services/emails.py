"""Emails notices. Each goes out alone, except that a user's turns share one email."""

import logging
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from portal.accounts.identity import AWAY_AFTER
from portal.accounts.models import Notice, User
from portal.accounts.notifications.kinds import kinds_in, topic_of
from portal.accounts.notifications.mail import send_email, site_link
from portal.accounts.notifications.topics import Topic
from portal.accounts.notifications.wording import render_sentences
from portal.notifications.models import Preferences

logger = logging.getLogger(__name__)

RETRY_AFTER = timedelta(minutes=10)
GIVE_UP_AFTER = timedelta(days=1)
BATCH = 200


def claim_due_notices() -> list[int]:
    """The ids of notices to email now. Each is first postponed, so that a lost task is retried."""
    now = timezone.now()
    due = Notice.objects.filter(email_due__lte=now).exclude(kind__in=kinds_in(Topic.TURNS))
    ids = due.values_list("pk", flat=True)[:BATCH]
    return [pk for pk in ids if due.filter(pk=pk).update(email_due=now + RETRY_AFTER)]


def email_notice(pk: int) -> None:
    """Email a notice, unless its user has since turned such emails off, or it is too old."""
    unsent = Notice.objects.filter(pk=pk, email_due__isnull=False)
    notice = unsent.select_related("user__notification_preferences").first()
    if notice is None:
        return
    preferences = Preferences.objects.of(notice.user)
    is_fresh = timezone.now() - notice.created_at < GIVE_UP_AFTER
    if is_fresh and preferences.channels(topic_of(notice.kind)).email:
        if later := preferences.end_of_quiet():
            unsent.update(email_due=later)
            return
        text = str(notice)
        if not _send(notice.user, text, f"{text}\n\n{site_link(notice.path)}"):
            return
    unsent.update(email_due=None)


def users_due_a_turn_email() -> QuerySet[User]:
    """The users who are away, want turn emails, and have a turn that no email has mentioned."""
    now = timezone.now()
    each = Q(turn_emails=User.TurnEmails.EACH) & ~Q(last_turn_email__gt=now - AWAY_AFTER)
    daily = Q(turn_emails=User.TurnEmails.DAILY) & ~Q(last_turn_email__gt=now - timedelta(days=1))
    waited_for = User.objects.filter(pk__in=_turns().filter(email_due__lte=now).values("user"))
    return waited_for.filter(each | daily).exclude(last_seen__gt=now - AWAY_AFTER)


def email_turns(user_id: int) -> None:
    """Send one email that lists all the games that wait for this user."""
    due, turns = users_due_a_turn_email().filter(pk=user_id), _turns().filter(user=user_id)
    user = due.first()
    if user is None:
        return
    if later := Preferences.objects.of(user).end_of_quiet():
        turns.filter(email_due__isnull=False).update(email_due=later)
        return
    notices = list(turns.order_by("pk"))
    # If two workers race, this update succeeds for only one of them.
    if not due.update(last_turn_email=timezone.now()):
        return
    sentences = zip(notices, render_sentences(notices, user.zone), strict=True)
    body = "\n\n".join(f"{text}\n{site_link(notice.path)}" for notice, text in sentences)
    if _send(user, "It is your turn", body):
        turns.filter(pk__in=[notice.pk for notice in notices]).update(email_due=None)


def _turns() -> QuerySet[Notice]:
    """The notices of turns. Each is deleted when its turn ends, so all of them are current."""
    return Notice.objects.filter(kind__in=kinds_in(Topic.TURNS))


def _send(user: User, subject: str, body: str) -> bool:
    try:
        send_email(user, subject, body)
    except OSError as error:
        logger.warning("An email will be tried again later: %r", error)
        return False
    return True
