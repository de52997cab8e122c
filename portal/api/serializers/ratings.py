"""Serializers for rating lists."""

from typing import Any

from rest_framework import serializers as s

from portal.api.serializers.fields import GameField


class RatingSerializer(s.Serializer[Any]):
    player = s.CharField(source="player.name")
    rating = s.FloatField(source="value")
    games = s.IntegerField()
    peak = s.FloatField()
    provisional = s.BooleanField()
    last_played = s.DateTimeField()


class RatingQuerySerializer(s.Serializer[Any]):
    game = GameField()
    practice = s.BooleanField(default=False, help_text="The list of games with our bots.")
    club = s.SlugField(required=False, help_text="A club's own list.")
