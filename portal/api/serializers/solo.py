"""Serializers for the solo boards, the daily challenge and staff's moderation."""

from typing import Any

from rest_framework import serializers as s

from portal.accounts.identity import player_of
from portal.solo.models import Attempt
from portal.solo.queries.daily import may_open
from portal.solo.services import moderation


class BoardRowSerializer(s.Serializer[Any]):
    rank = s.IntegerField(help_text="The position on the board. Ties go to the earlier.")
    player = s.CharField(source="player.name")
    achieved_at = s.DateTimeField()


class SoloBestSerializer(BoardRowSerializer):
    score = s.IntegerField()
    title = s.CharField(help_text="The rank that the score earns.")
    record = s.CharField(source="record.public_id")
    character = s.CharField(source="played_as")
    attempts = s.IntegerField()


class LastTenSerializer(BoardRowSerializer):
    mean = s.FloatField()
    attempts = s.IntegerField(help_text="Up to ten.")
    abandoned = s.IntegerField()
    provisional = s.BooleanField()


class SoloGoalSerializer(s.Serializer[Any]):
    title = s.CharField()
    points = s.IntegerField(help_text="How many more it needs.")


class CharacterBestSerializer(s.Serializer[Any]):
    character = s.CharField()
    score = s.IntegerField()
    title = s.CharField()
    record = s.CharField(source="record.public_id")


class SoloStandingSerializer(s.Serializer[Any]):
    best = SoloBestSerializer(allow_null=True)
    next_rank = SoloGoalSerializer(allow_null=True)
    characters = CharacterBestSerializer(many=True, help_text="Of all time.")


class DailyRowSerializer(BoardRowSerializer):
    score = s.IntegerField()
    streak = s.IntegerField()
    record = s.SerializerMethodField(help_text="Null while you may not open it.")

    def get_record(self, attempt: Attempt) -> str | None:
        is_open = may_open(attempt, player_of(self.context["request"]))
        return attempt.record.public_id if is_open and attempt.record else None


class ChallengeSerializer(s.Serializer[Any]):
    game = s.CharField()
    date = s.DateField()
    edition = s.CharField()
    character = s.CharField(allow_null=True, help_text="Known once anyone has finished.")
    expires_at = s.DateTimeField()
    seed = s.CharField(allow_null=True, help_text="In hexadecimal, once it has expired.")
    mark_by = s.CharField(help_text="The bot that sets the mark to beat.")
    mark = s.IntegerField(allow_null=True, help_text="Null until that bot has finished.")
    match = s.CharField(allow_null=True, help_text="Your attempt.")
    streak = s.IntegerField(help_text="Yours, as of today.")
    longest_streak = s.IntegerField()


class StaffReasonSerializer(s.Serializer[Any]):
    reason = s.CharField(max_length=moderation.LONGEST_REASON)


class BarSerializer(StaffReasonSerializer):
    barred = s.BooleanField(default=True, help_text="False lifts a bar.")
