"""Serializers for blocks, following, and a club's bans and log."""

from typing import Any

from rest_framework import serializers as s

from portal.clubs.models import LONGEST_REASON, LogEntry
from portal.social.models import Audience


class ByPlayerQuerySerializer(s.Serializer[Any]):
    player = s.CharField(required=False, source="player__name")


class BlockQuerySerializer(s.Serializer[Any]):
    player = s.CharField(required=False, source="blocked__name")


class FollowQuerySerializer(s.Serializer[Any]):
    player = s.CharField(required=False, source="followed__name")


class OnlineQuerySerializer(s.Serializer[Any]):
    player = s.CharField(required=False, source="name")


class BlockSerializer(s.Serializer[Any]):
    player = s.CharField(source="blocked.name")
    created_at = s.DateTimeField()


class FollowSerializer(s.Serializer[Any]):
    player = s.CharField(source="followed.name")
    online = s.BooleanField(help_text="False also if they do not let you see it.")
    created_at = s.DateTimeField()


class NamedPlayerSerializer(s.Serializer[Any]):
    player = s.CharField(max_length=40, help_text="An account's name.")


class OnlinePlayerSerializer(s.Serializer[Any]):
    player = s.CharField(source="name")


class PrivacySerializer(s.Serializer[Any]):
    online_to = s.ChoiceField(Audience.choices, help_text="Who sees that you are online.")


class BanReasonSerializer(s.Serializer[Any]):
    reason = s.CharField(max_length=LONGEST_REASON, allow_blank=True, default="")


class NewBanSerializer(BanReasonSerializer):
    player = s.CharField(max_length=80, help_text="The name or handle of an account or a guest.")


class BanSerializer(s.Serializer[Any]):
    player = s.CharField(source="player.name")
    handle = s.CharField(source="player.handle")
    reason = s.CharField()
    banned_at = s.DateTimeField()


class ClubLogEntrySerializer(s.Serializer[Any]):
    action = s.CharField(help_text=f"One of: {', '.join(LogEntry.Action.values)}.")
    actor = s.CharField(source="actor.name", allow_null=True)
    player = s.CharField(source="player.name")
    reason = s.CharField()
    at = s.DateTimeField()
