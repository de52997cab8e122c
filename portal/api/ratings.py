from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import generics
from rest_framework import serializers as s

from portal.accounts.identity import player_of
from portal.api.parsing import GameField, parsed
from portal.clubs.models import Club
from portal.ratings.models import Rating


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


@extend_schema(parameters=[RatingQuerySerializer])
class RatingList(generics.ListAPIView[Rating]):
    """A rating list, best first."""

    queryset = Rating.objects.none()
    serializer_class = RatingSerializer

    def get_queryset(self) -> QuerySet[Rating]:
        query = parsed(RatingQuerySerializer, self.request.query_params)
        if "club" in query:
            clubs = Club.objects.visible_to(player_of(self.request))
            query["club"] = get_object_or_404(clubs, slug=query["club"])
        return Rating.objects.listed(**query)


urlpatterns = [path("ratings/", RatingList.as_view())]
