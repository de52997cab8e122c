"""Reads and changes a user's channels and quiet hours, as the page and the API show them."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from django.db import transaction
from django.utils import timezone

from portal.accounts.models import User
from portal.accounts.notifications.topics import Topic
from portal.core.exceptions import Refusal
from portal.notifications.models import Channels, Preferences, Push

DEFAULTS = {
    "topics": {topic: asdict(Channels()) for topic in Topic.values},
    "daily_turn_email": False,
    "quiet_from": None,
    "quiet_until": None,
}


def current(user: User) -> dict[str, Any]:
    """The user's settings, with the keys of DEFAULTS."""
    preferences = Preferences.objects.of(user)
    return {
        "topics": {topic.value: asdict(preferences.channels(topic)) for topic in Topic},
        "daily_turn_email": user.turn_emails == User.TurnEmails.DAILY,
        "quiet_from": preferences.quiet_from,
        "quiet_until": preferences.quiet_until,
    }


@transaction.atomic
def change(user: User, changes: Mapping[str, Any]) -> dict[str, Any]:
    """Change some of the settings, or some channels of some topics, and return them all."""
    user = User.objects.select_for_update(no_key=True).get(pk=user.pk)
    before = current(user)
    after, changed = before | dict(changes), changes.get("topics", {})
    topics = {topic: was | changed.get(topic, {}) for topic, was in before["topics"].items()}
    start, end = after["quiet_from"], after["quiet_until"]
    if (start is None) != (end is None) or (start is not None and start == end):
        raise Refusal("Quiet hours need a start and a different end, or neither.", "invalid")

    preferences = Preferences.objects.of(user)
    preferences.topics, preferences.quiet_from, preferences.quiet_until = topics, start, end
    preferences.save()
    user.notice_emails = any(topics[topic]["email"] for topic in Topic if topic != Topic.TURNS)
    user.turn_emails = User.TurnEmails.NEVER
    if topics[Topic.TURNS]["email"]:
        is_daily = after["daily_turn_email"]
        user.turn_emails = User.TurnEmails.DAILY if is_daily else User.TurnEmails.EACH
    user.save(update_fields=["notice_emails", "turn_emails"])
    if (start, end) != (before["quiet_from"], before["quiet_until"]):
        _reconsider_held(user)
    return current(user)


def _reconsider_held(user: User) -> None:
    """Make all that waits due now. Whatever falls in the new quiet hours is held again."""
    now = timezone.now()
    user.notices.filter(email_due__gt=now).update(email_due=now)
    Push.objects.filter(subscription__user=user, due__gt=now).update(due=now)
