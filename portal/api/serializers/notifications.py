"""Serializers for push subscriptions and notification settings."""

from typing import Any

from rest_framework import serializers as s

from portal.accounts.notifications.topics import Topic
from portal.notifications.models import LONGEST_ENDPOINT

BASE64 = r"^[A-Za-z0-9_+/-]+={0,2}$"


class PushKeysSerializer(s.Serializer[Any]):
    p256dh = s.RegexField(BASE64, max_length=88)
    auth = s.RegexField(BASE64, max_length=24)


class PushSubscriptionSerializer(s.Serializer[Any]):
    id = s.CharField(source="public_id", read_only=True)
    endpoint = s.CharField(max_length=LONGEST_ENDPOINT)
    keys = PushKeysSerializer(write_only=True)
    name = s.CharField(read_only=True, help_text="The browser and its system.")
    created_at = s.DateTimeField(read_only=True)
    fault = s.CharField(read_only=True, help_text="Why its last message failed, if it did.")


class PushKeySerializer(s.Serializer[Any]):
    key = s.CharField(help_text="The `applicationServerKey`, in URL-safe base64.")


class ChannelsSerializer(s.Serializer[Any]):
    site = s.BooleanField(required=False)
    email = s.BooleanField(required=False)
    push = s.BooleanField(required=False)


class NotificationSettingsSerializer(s.Serializer[Any]):
    topics = s.DictField(
        child=ChannelsSerializer(), required=False, help_text=f"By {', '.join(Topic.values)}."
    )
    daily_turn_email = s.BooleanField(required=False, help_text="One a day at most.")
    quiet_from = s.TimeField(required=False, allow_null=True, help_text="In your time zone.")
    quiet_until = s.TimeField(required=False, allow_null=True)

    def validate_topics(self, topics: dict[str, Any]) -> dict[str, Any]:
        if not topics.keys() <= set(Topic.values):
            raise s.ValidationError(f"The topics are {', '.join(Topic.values)}.")
        return topics
