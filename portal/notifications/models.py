from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import ClassVar

from django.db import models
from django.utils import timezone

from portal.accounts.models import Notice, Token, User
from portal.accounts.notifications.topics import Topic
from portal.ids import new_id

LONGEST_ENDPOINT = 2000


@dataclass(frozen=True, slots=True)
class Channels:
    """The ways in which the notices of one topic reach a user."""

    site: bool = True
    email: bool = True
    push: bool = True


class PreferencesQuerySet(models.QuerySet["Preferences"]):
    def of(self, user: User) -> "Preferences":
        """The user's preferences, or unsaved defaults."""
        return getattr(user, "notification_preferences", None) or Preferences(user=user)


class Preferences(models.Model):
    """A user's channels for each topic, and their quiet hours.

    The account has two email settings of its own: `turn_emails` decides for turns, and
    `notice_emails` is off for someone who wants no other email, whatever topics are added later.
    """

    user = models.OneToOneField(
        User, models.CASCADE, primary_key=True, related_name="notification_preferences"
    )
    topics = models.JSONField(default=dict, help_text="The fields of Channels, by topic.")
    quiet_from = models.TimeField(null=True, blank=True, help_text="In the user's time zone.")
    quiet_until = models.TimeField(null=True, blank=True)

    objects: ClassVar = PreferencesQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "preferences"

    def __str__(self) -> str:
        return f"Notifications of {self.user}"

    def channels(self, topic: Topic) -> Channels:
        chosen = Channels(**self.topics.get(topic, {}))
        if topic == Topic.TURNS:
            return replace(chosen, email=self.user.turn_emails != User.TurnEmails.NEVER)
        return replace(
            chosen,
            site=chosen.site or topic == Topic.STAFF,
            email=chosen.email and self.user.notice_emails,
        )

    def end_of_quiet(self) -> datetime | None:
        """When the present quiet hours end, or None outside them."""
        start, end = self.quiet_from, self.quiet_until
        if start is None or end is None:
            return None
        now = timezone.now().astimezone(self.user.zone)
        time = now.time()
        if not (start <= time < end if start < end else time >= start or time < end):
            return None
        day = now.date() + timedelta(days=time >= end)
        # `fold` tells apart the two readings of an hour that is repeated when the clocks go back.
        return datetime.combine(day, end, now.tzinfo).replace(fold=now.fold).astimezone(UTC)


class SigningKey(models.Model):
    """The site's one VAPID key. It is in the database, so every process and backup has it."""

    pem = models.TextField()

    def __str__(self) -> str:
        return "The key that signs push messages"


class Subscription(models.Model):
    """A browser that takes a user's push messages. It ends with the login or token that made it."""

    public_id = models.CharField(max_length=14, unique=True, default=new_id, editable=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="push_subscriptions")
    login = models.CharField(max_length=14, blank=True, help_text="A mark kept in its session.")
    token = models.ForeignKey(Token, models.CASCADE, null=True, blank=True, related_name="+")
    name = models.CharField(max_length=40)
    endpoint = models.CharField(max_length=LONGEST_ENDPOINT, unique=True)
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    created_at = models.DateTimeField(default=timezone.now)
    paused_until = models.DateTimeField(default=timezone.now, help_text="Nothing is sent before.")
    fault = models.CharField(max_length=100, blank=True, help_text="Why its last message failed.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Push(models.Model):
    """A message that is owed to one browser. A newer one with the same `thread` takes its place."""

    # No constraint, so that a subscription which ends at this moment cannot fail a rival's move.
    subscription = models.ForeignKey(
        Subscription, models.CASCADE, related_name="pushes", db_constraint=False, db_index=False
    )
    notice = models.ForeignKey(
        Notice, models.CASCADE, null=True, related_name="+", help_text="Null for a test message."
    )
    thread = models.CharField(max_length=300, help_text="The path of what it is about.")
    due = models.DateTimeField(default=timezone.now, db_index=True)
    failures = models.PositiveSmallIntegerField(default=0)

    class Meta:
        verbose_name_plural = "pushes"
        constraints = [
            models.UniqueConstraint(fields=["subscription", "thread"], name="one_push_a_thread")
        ]

    def __str__(self) -> str:
        return self.thread
