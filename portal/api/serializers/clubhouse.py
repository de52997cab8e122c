"""Serializers for announcements, members' activity and a season's honours."""

from typing import Any

from rest_framework import serializers as s

from portal.clubhouse.models import LONGEST_ANNOUNCEMENT
from portal.clubhouse.queries.debts import Task


class AnnouncementSerializer(s.Serializer[Any]):
    id = s.CharField(source="public_id", read_only=True)
    club = s.CharField(source="club.slug", read_only=True)
    author = s.CharField(source="author.name", read_only=True)
    text = s.CharField(max_length=LONGEST_ANNOUNCEMENT)
    posted_at = s.DateTimeField(read_only=True)
    edited_at = s.DateTimeField(read_only=True, allow_null=True)


class ClubPlayerSerializer(s.Serializer[Any]):
    player = s.CharField(source="name")
    handle = s.CharField()


class DebtSerializer(s.Serializer[Any]):
    task = s.ChoiceField(Task.choices)
    title = s.CharField()
    rivals = ClubPlayerSerializer(many=True)
    path = s.CharField(help_text="Of the page on which to do it.")
    due = s.DateTimeField(allow_null=True)


class MemberActivitySerializer(s.Serializer[Any]):
    player = s.CharField(source="player.name")
    handle = s.CharField(source="player.handle")
    last_game = s.DateTimeField(allow_null=True)
    attended = s.IntegerField(help_text="Out of the club's last ten nights.")
    timeouts = s.IntegerField()
    owed = DebtSerializer(source="debts", many=True)


class ClubReminderSerializer(s.Serializer[Any]):
    player = s.CharField(max_length=80, required=False, help_text="Else all who owe a game.")


class RemindedSerializer(s.Serializer[Any]):
    reminded = ClubPlayerSerializer(many=True)


class FeatSerializer(s.Serializer[Any]):
    players = ClubPlayerSerializer(many=True)
    value = s.IntegerField()
    unit = s.CharField(help_text="“point”, “rating point” or “place”.")
    record = s.CharField(source="record.public_id", allow_null=True)


class HonoursSerializer(s.Serializer[Any]):
    champion = ClubPlayerSerializer(allow_null=True)
    promoted = ClubPlayerSerializer(many=True)
    relegated = ClubPlayerSerializer(many=True)
    best_score = FeatSerializer(allow_null=True)
    biggest_climb = FeatSerializer(allow_null=True)
    entrants = s.IntegerField()
    games = s.IntegerField()
