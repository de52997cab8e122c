"""Decides who gets a notice, and by which channels. Every notice passes through `route`."""

from collections import defaultdict
from collections.abc import Collection
from copy import copy
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from portal.accounts.models import Notice, User
from portal.accounts.notifications.kinds import NoticeKind
from portal.accounts.notifications.topics import Topic
from portal.core import ratelimit
from portal.notifications.models import Channels, Preferences
from portal.notifications.services import pushes
from portal.social.queries import blockers_of

MOST_FROM_ONE_SENDER = 10
"""How many notices one person can cause for one reader within FLOOD_PERIOD."""
FLOOD_PERIOD = timedelta(days=1)
NEVER_A_FLOOD = (Topic.TURNS, Topic.STARTS, Topic.STAFF)
"""Someone who missed one of these could lose a game, or not learn of a sanction."""


@transaction.atomic
def route(kind: NoticeKind, draft: Notice, user_ids: Collection[int], thread: str) -> bool:
    """Store a copy of `draft` for each reader who wants it, and return whether a push is due."""
    readers = User.objects.filter(pk__in=user_ids).select_related("notification_preferences")
    sender = draft.actor
    if sender and kind.unsolicited:
        readers = readers.exclude(player__in=blockers_of(sender))
    users = list(readers.order_by("pk"))
    flooded = _make_room(kind, draft, users)
    notices, pushed = [], []
    for user in users:
        channels = Preferences.objects.of(user).channels(kind.topic)
        if not kind.email or user.pk in flooded:
            channels = Channels(site=channels.site, email=False, push=False)
        by_email = channels.email and settings.HAS_MAIL_SERVER
        if not (channels.site or by_email or channels.push):
            continue
        notice = copy(draft)
        notice.user, notice.listed, notice.read = user, channels.site, not channels.site
        notice.email_due = timezone.now() if by_email else None
        notices.append(notice)
        if channels.push:
            pushed.append(notice)
    if sender and kind.unsolicited:
        emails = sum(bool(notice.email_due and notice.user.email) for notice in notices)
        ratelimit.INVITATION_EMAILS.spend(sender.pk, emails)
    Notice.objects.bulk_create(notices)
    return pushes.queue_notices(pushed, thread)


def _make_room(kind: NoticeKind, draft: Notice, users: list[User]) -> set[int]:
    """Find the readers who have had enough from this sender, and return their ids.

    Each loses the sender's oldest recent notice of this kind, whose place the new one takes. So the
    latest news is still listed, and the list does not grow. News that names no actor can be caused
    at will too, as by pausing a competition, so each kind about one page counts as a sender.
    """
    if kind.topic in NEVER_A_FLOOD:
        return set()
    since = timezone.now() - FLOOD_PERIOD
    recent = Notice.objects.filter(user__in=users, actor=draft.actor, created_at__gt=since)
    if draft.actor is None:
        recent = recent.filter(kind=kind.name, path=draft.path)
    by_reader = defaultdict(list)
    for user_id, pk, name in recent.order_by("pk").values_list("user", "pk", "kind"):
        by_reader[user_id].append((pk, name))
    flooded = {key: rows for key, rows in by_reader.items() if len(rows) >= MOST_FROM_ONE_SENDER}
    alike = [[pk for pk, name in rows if name == kind.name] for rows in flooded.values()]
    Notice.objects.filter(pk__in=[pks[0] for pks in alike if pks]).delete()
    return set(flooded)
