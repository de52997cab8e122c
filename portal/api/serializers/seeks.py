"""Serializers for standing requests."""

from typing import Any

from rest_framework import serializers as s

from portal.api.serializers.fields import GameField
from portal.api.serializers.matches import ClockSerializer, MatchSummarySerializer
from portal.seeks.models import HIGHEST_RATING, MOST_KEPT


def _rating_field() -> s.IntegerField:
    return s.IntegerField(min_value=0, max_value=HIGHEST_RATING, required=False, allow_null=True)


class NewSeekSerializer(s.Serializer[Any]):
    game = GameField()
    seats = s.IntegerField(min_value=2, max_value=16, help_text="The number of players.")
    rated = s.BooleanField(default=False)
    clock = ClockSerializer(required=False, allow_null=True)
    club = s.SlugField(
        required=False, allow_null=True, help_text="Play only members of this club of yours."
    )
    min_rating = _rating_field()
    max_rating = _rating_field()
    keep = s.IntegerField(
        min_value=0,
        max_value=MOST_KEPT,
        default=0,
        help_text="Renew the request to keep you in this many games. 0 asks for a single game.",
    )


class SeekClockSerializer(ClockSerializer):
    paused = None  # type: ignore[assignment]


class SeekSerializer(s.Serializer[Any]):
    id = s.CharField(source="public_id")
    player = s.CharField(source="player.name")
    game = GameField()
    seats = s.IntegerField()
    rated = s.BooleanField()
    clock = SeekClockSerializer(allow_null=True)
    club = s.CharField(source="club.slug", allow_null=True)
    min_rating = s.IntegerField(allow_null=True)
    max_rating = s.IntegerField(allow_null=True)
    keep = s.IntegerField()
    status = s.CharField(help_text="waiting, matched, or full if it has all its `keep` games.")
    created_at = s.DateTimeField()


class OwnSeekSerializer(SeekSerializer):
    match = s.CharField(source="match.public_id", allow_null=True, help_text="Its latest game.")
    offers_bots = s.BooleanField(help_text="It is live, and has waited for a while.")


class SeekQuerySerializer(s.Serializer[Any]):
    game = GameField(required=False)
    club = s.SlugField(required=False, source="club__slug")
    player = s.CharField(required=False, source="player__name")


class BotLevelSerializer(s.Serializer[Any]):
    level = s.CharField(max_length=20, help_text='Such as "easy".')


class SimilarGamesSerializer(s.Serializer[Any]):
    matches = MatchSummarySerializer(many=True)
    seeks = SeekSerializer(many=True)


class HabitsSerializer(s.Serializer[Any]):
    games = s.IntegerField(help_text="Their latest games with other people, up to 50.")
    reliable_games = s.IntegerField(help_text="Those in which they neither timed out nor aborted.")
    live_seconds = s.FloatField(allow_null=True, help_text="Their usual time to answer.")
    turn_based_seconds = s.FloatField(allow_null=True)
