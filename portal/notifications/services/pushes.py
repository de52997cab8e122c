"""Queues push messages, and sends each browser's one at a time, at the pace its service allows."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from django.utils.http import parse_http_date_safe
from django.utils.text import Truncator
from httpx import codes

from portal.accounts.models import Notice, User
from portal.accounts.notifications.kinds import topic_of
from portal.notifications import webpush
from portal.notifications.models import Preferences, Push, Subscription
from portal.notifications.signals import push_sending

LEASE = timedelta(seconds=60)
"""How long one task has a subscription to itself while it sends a message."""
ATTEMPTS = 8
FIRST_RETRY, USUAL_WAIT, LONGEST_WAIT = 10, 60, 86400
LONGEST_TEXT = 500
"""In characters. A push service takes 4,096 bytes."""
BATCH = 200
TEST_TEXT = "Notifications reach this device."


def queue_notices(notices: Sequence[Notice], thread: str) -> bool:
    """Queue stored notices, one a user, for all their browsers. Returns whether there are any."""
    by_user = {notice.user_id: notice for notice in notices}
    subscriptions = Subscription.objects.filter(user__in=by_user).values_list("pk", "user")
    _queue(
        Push(subscription_id=pk, notice=by_user[user_id], thread=thread)
        for pk, user_id in subscriptions
    )
    return bool(subscriptions)


def queue_test(subscription: Subscription) -> None:
    """Queue a message that ignores the user's channels and quiet hours."""
    _queue([Push(subscription=subscription, thread=reverse("notification_settings"))])


def due_subscriptions() -> set[int]:
    """The ids of subscriptions that can be sent something now, the longest waiting first."""
    now = timezone.now()
    due = Push.objects.filter(due__lte=now, subscription__paused_until__lte=now).order_by("due")
    return set(due.values_list("subscription", flat=True)[:BATCH])


def send_next(subscription_id: int) -> bool:
    """Deal with the subscription's oldest due message. Returns whether another may follow now."""
    now = timezone.now()
    row = Subscription.objects.filter(pk=subscription_id)
    # The lease stops a duplicate task from sending a message twice.
    if not row.filter(paused_until__lte=now).update(paused_until=now + LEASE):
        return False
    due = Push.objects.filter(subscription=subscription_id, due__lte=now).order_by("due", "pk")
    push = due.select_related("notice", "subscription__user__notification_preferences").first()
    wait = _deliver(push) if push else 0
    row.update(paused_until=timezone.now() + timedelta(seconds=wait))
    return push is not None and not wait


def _queue(pushes: Iterable[Push]) -> None:
    Push.objects.bulk_create(
        pushes,
        update_conflicts=True,
        unique_fields=["subscription", "thread"],
        update_fields=["notice", "due", "failures"],
    )


def _deliver(push: Push) -> float:
    """Send, postpone or drop a message. Returns the seconds to wait before the next one."""
    subscription, user = push.subscription, push.subscription.user
    # A newer message may take the row while this one is on its way, and must then stay.
    row = Push.objects.filter(pk=push.pk, due=push.due)
    if not webpush.is_push_service(subscription.endpoint):  # The operator has removed its host.
        subscription.delete()
        return 0
    if push.notice and (later := Preferences.objects.of(user).end_of_quiet()):
        row.update(due=later)
        return 0
    message = _message(push, user)
    if message is None:
        row.delete()
        return 0

    status, headers = webpush.send(subscription, message)
    if status in (codes.NOT_FOUND, codes.GONE):
        subscription.delete()
        return 0
    Subscription.objects.filter(pk=subscription.pk).update(fault=_fault(status))
    is_temporary = status == codes.TOO_MANY_REQUESTS or codes.is_server_error(status)
    if is_temporary and push.failures + 1 < ATTEMPTS:
        row.update(failures=push.failures + 1)
    else:
        row.delete()
    if not is_temporary:
        return 0
    first = USUAL_WAIT if status == codes.TOO_MANY_REQUESTS else FIRST_RETRY
    return _retry_after(headers) or first << push.failures


def _message(push: Push, user: User) -> webpush.Message | None:
    """What to show, or None if the user no longer wants it or has seen it already."""
    text, url = TEST_TEXT, push.thread
    if notice := push.notice:
        is_wanted = Preferences.objects.of(user).channels(topic_of(notice.kind)).push
        if not (is_wanted and user.is_active) or (notice.listed and notice.read):
            return None
        text, url = Truncator(notice.worded(user.zone)).chars(LONGEST_TEXT), notice.path
    message = webpush.Message(title="Rosarium", body=text, url=url, tag=push.thread)
    answers = push_sending.send(Push, user=user, message=message)
    return None if any(is_looking for _, is_looking in answers) else message


def _fault(status: int) -> str:
    if codes.is_success(status):
        return ""
    if codes.is_server_error(status):
        return "Its push service could not be reached."
    return f"Its push service refused the last message, with status {status}."


def _retry_after(headers: Mapping[str, str]) -> float | None:
    """The wait that a Retry-After header asks for, which it gives in seconds or as a date."""
    text = headers.get("Retry-After", "")
    if text.isdecimal():
        seconds = float(text)
    elif moment := parse_http_date_safe(text):
        seconds = moment - timezone.now().timestamp()
    else:
        return None
    return min(max(seconds, 1), LONGEST_WAIT)
