"""Serializers for statistics. Rates and shares run from 0 to 1."""

from typing import Any

from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers as s

from portal.api.serializers.fields import GameField


def _figure(name: str, about: str | None = None) -> s.FloatField:
    return s.FloatField(source=f"figures.{name}", allow_null=True, help_text=about)


class FiguresSerializer(s.Serializer[Any]):
    games = s.IntegerField(source="figures.games")
    wins = s.FloatField(source="figures.wins", help_text="Those who tie for first share one win.")
    win_rate = _figure("win_rate")
    win_rate_low = _figure("low", "Of the Wilson 95% interval.")
    win_rate_high = _figure("high")
    fair_share = _figure("fair_share", "The win rate if every seat were as likely to win.")
    wins_above_predicted = _figure("wins_above_predicted", "By the ratings before each game.")
    mean_score = _figure("mean_score")
    score_spread = _figure("spread", "The standard deviation.")


class CharacterFiguresSerializer(FiguresSerializer):
    character = s.CharField(source="subject.id")
    name = s.CharField(source="subject.label")
    pick_rate = s.FloatField(allow_null=True)


class TraitFiguresSerializer(FiguresSerializer):
    trait = s.CharField(source="subject.id")
    name = s.CharField(source="subject.label")
    group = s.CharField(source="subject.group")
    character = s.CharField(source="subject.character", allow_null=True)
    pick_rate = s.FloatField(allow_null=True, help_text="Among the seats that could hold it.")


class PositionFiguresSerializer(FiguresSerializer):
    seats = s.IntegerField()
    position = s.IntegerField(help_text="In the opening turn order, from 0.")


class PlayerFiguresSerializer(FiguresSerializer):
    player = s.CharField(source="player.name")


class PlacesSerializer(FiguresSerializer):
    seats = s.IntegerField()
    places = s.ListField(child=s.IntegerField(), help_text="How many firsts, seconds and so on.")


class MeetingsSerializer(s.Serializer[Any]):
    games = s.IntegerField(source="meetings.games")
    ahead = s.IntegerField(source="meetings.ahead")
    level = s.IntegerField(source="meetings.level")
    behind = s.IntegerField(source="meetings.behind")


class MatchupSerializer(MeetingsSerializer):
    character = s.CharField(source="character.id")
    rival = s.CharField(source="rival.id")


class RivalSerializer(MeetingsSerializer):
    player = s.CharField(source="player.name")


class HeadToHeadSerializer(MeetingsSerializer):
    game = s.CharField(source="game.name")


@extend_schema_serializer(component_name="Outing")
class HistoryRowSerializer(s.Serializer[Any]):
    record = s.CharField(source="record.public_id")
    played_at = s.DateTimeField(source="seat.played_at")
    player = s.CharField(source="player.name")
    seat = s.IntegerField(source="seat.seat")
    seats = s.IntegerField(source="seat.seats")
    place = s.IntegerField(source="seat.place")
    score = s.IntegerField(source="seat.score", allow_null=True)
    character = s.CharField(allow_null=True)
    left = s.BooleanField(source="seat.left")


class PointsSerializer(s.Serializer[Any]):
    category = s.CharField(source="category.id")
    mean = s.FloatField(source="own")
    field_mean = s.FloatField(source="field", allow_null=True)


class RatingPointSerializer(s.Serializer[Any]):
    record = s.CharField(source="record.public_id")
    played_at = s.DateTimeField()
    games = s.IntegerField()
    rating = s.FloatField(source="value")


class PlayerRatingSerializer(s.Serializer[Any]):
    list = s.CharField(source="rating.list.slug", help_text="site, practice or club:SLUG.")
    rating = s.FloatField(source="rating.value")
    peak = s.FloatField(source="rating.peak")
    games = s.IntegerField(source="rating.games")
    provisional = s.BooleanField(source="rating.provisional")


class RankedRatingSerializer(PlayerRatingSerializer):
    rank = s.IntegerField(allow_null=True, help_text="Null while idle.")
    history = RatingPointSerializer(many=True, help_text="Up to 100 points, evenly spaced.")


class TrophySerializer(s.Serializer[Any]):
    title = s.CharField()
    detail = s.CharField()
    url = s.CharField()
    date = s.DateField()


class PlayerNameSerializer(s.Serializer[Any]):
    player = s.CharField(source="name")
    handle = s.CharField(help_text="Names the player in addresses.")
    bot = s.BooleanField(source="is_bot")


class ProfileSerializer(FiguresSerializer):
    player = s.CharField(source="player.name")
    handle = s.CharField(source="player.handle")
    bot = s.BooleanField(source="player.is_bot")
    game = s.CharField(source="game.name")
    games_left = s.IntegerField(help_text="Resigned, or lost on time.")
    ratings = PlayerRatingSerializer(many=True)
    standing = RankedRatingSerializer(allow_null=True, help_text="On `list`, or else their first.")
    places = PlacesSerializer(many=True)
    characters = CharacterFiguresSerializer(many=True)
    points = PointsSerializer(many=True)
    best_scores = HistoryRowSerializer(many=True)
    recent = HistoryRowSerializer(many=True)
    rivals = RivalSerializer(many=True)
    trophies = TrophySerializer(many=True)


class HeadToHeadQuerySerializer(s.Serializer[Any]):
    game = GameField(required=False)
    club = s.SlugField(required=False, help_text="Only the games of this club.")
