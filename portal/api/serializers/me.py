"""Serializers for the caller's own account."""

from typing import Any

from rest_framework import serializers as s

from portal.accounts.models import Notice


class NoticeSerializer(s.ModelSerializer[Notice]):
    text = s.CharField()

    class Meta:
        model = Notice
        fields = ["kind", "text", "path", "created_at", "read"]


class NoticeQuerySerializer(s.Serializer[Any]):
    after = s.DateTimeField(required=False, source="created_at__gt")


class HolidaySerializer(s.Serializer[Any]):
    days = s.IntegerField(write_only=True, min_value=0, help_text="0 ends the present holiday.")
    until = s.DateTimeField(read_only=True, allow_null=True)
    days_left = s.IntegerField(read_only=True, help_text="Of the allowance for twelve months.")


class MeSerializer(s.Serializer[Any]):
    player = s.CharField()
    bot = s.BooleanField()
    read_only = s.BooleanField(help_text="This token cannot play.")  # type: ignore[assignment]
