from typing import Any

from rest_framework import serializers as s


class PointSourceSerializer(s.Serializer[Any]):
    round = s.IntegerField(allow_null=True, help_text="Null for the final scoring.")
    category = s.CharField(help_text="A key of the seat's `breakdown`.")
    source = s.CharField(help_text="The card, skill, Contract or sale, in words.")  # type: ignore[assignment]
    points = s.IntegerField()


class TraceSerializer(s.Serializer[Any]):
    status = s.CharField(help_text="ready, pending (ask again shortly) or unavailable.")
    seats = s.ListField(child=PointSourceSerializer(many=True), help_text="Empty unless ready.")
