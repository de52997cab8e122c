"""Serializers for the deals of a duplicate competition."""

from typing import Any

from rest_framework import serializers as s

from portal.api.serializers.competitions import RemedySerializer


class ParSerializer(s.Serializer[Any]):
    player = s.CharField(source="player.name")
    score = s.IntegerField()
    record = s.CharField(source="record.public_id")


class DealSerializer(s.Serializer[Any]):
    number = s.IntegerField(source="deal.number")
    character = s.CharField(source="deal.character")
    opened_at = s.DateTimeField(source="deal.opened_at")
    closes_at = s.DateTimeField(source="deal.closes_at")
    closed = s.BooleanField(source="deal.is_closed")
    seed_hash = s.CharField(source="deal.seed_hash")
    seed = s.CharField(source="deal.revealed_seed", allow_null=True, help_text="Once it is closed.")
    par = ParSerializer(allow_null=True, help_text="The strongest bot's game, once it is closed.")
    match = s.CharField(source="match.public_id", allow_null=True, help_text="Your own attempt.")


class DealQuerySerializer(s.Serializer[Any]):
    number = s.IntegerField(required=False, min_value=1, max_value=1000)


class DealResultSerializer(s.Serializer[Any]):
    player = s.CharField(source="player.name")
    handle = s.CharField(source="player.handle")
    place = s.IntegerField(source="award.place", allow_null=True)
    score = s.IntegerField(source="award.score", allow_null=True)
    matchpoints = s.IntegerField(source="award.matchpoints")
    percent = s.FloatField(source="award.percent")
    progress = s.ListField(child=s.IntegerField(), help_text="The score after each round.")
    record = s.CharField(source="record.public_id", allow_null=True)


class DealResultQuerySerializer(s.Serializer[Any]):
    player = s.CharField(required=False, max_length=80, help_text="A handle.")


class PartingQuerySerializer(s.Serializer[Any]):
    first = s.CharField(required=False, max_length=14, help_text="A record's id. Default: yours.")
    second = s.CharField(required=False, max_length=14, help_text="Default: the best other game.")


class PartingSerializer(s.Serializer[Any]):
    at = s.IntegerField(help_text="How many moves of the first game came before it.")
    round = s.IntegerField(help_text="0 is the set-up.")
    lines = s.ListField(
        child=s.ListField(child=s.CharField()), help_text="The rest of that turn in each game."
    )


class ComparisonSerializer(s.Serializer[Any]):
    first = s.CharField(source="first.record.public_id")
    second = s.CharField(source="second.record.public_id")
    parting = PartingSerializer(allow_null=True, help_text="Null if they never differ.")


class DealRemedySerializer(RemedySerializer):
    deal = s.IntegerField(min_value=1, max_value=1000, help_text="Its number.")


class AttemptRemedySerializer(DealRemedySerializer):
    player = s.CharField(max_length=80)
