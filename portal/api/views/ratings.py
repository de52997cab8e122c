"""The API view for rating lists."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import generics

from portal.accounts.identity import player_of
from portal.api.parsing import parsed
from portal.api.serializers.ratings import RatingQuerySerializer, RatingSerializer
from portal.clubs.models import Club
from portal.ratings.models import Rating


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
