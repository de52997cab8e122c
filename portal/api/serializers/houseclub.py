"""Serializers for the site's own club."""

from typing import Any

from rest_framework import serializers as s


class LeaderSerializer(s.Serializer[Any]):
    name = s.CharField()
    figure = s.CharField(help_text="Their points or percentage, as text. Empty on a ladder.")


class ListingSerializer(s.Serializer[Any]):
    id = s.CharField(source="competition.public_id")
    name = s.CharField(source="competition.name")
    kind = s.CharField(source="competition.kind")
    game = s.CharField(source="competition.game")
    status = s.CharField(source="competition.status")
    entered = s.IntegerField()
    leaders = LeaderSerializer(many=True)
    last_season = s.BooleanField(
        source="is_last_season", help_text="The leaders are those of the season before."
    )


class HouseSwitchSerializer(s.Serializer[Any]):
    on = s.BooleanField()


class HouseClubSerializer(HouseSwitchSerializer):
    club = s.CharField(source="club.slug", allow_null=True)
    competitions = ListingSerializer(many=True)
