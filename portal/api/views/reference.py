"""API views for the games and their editions."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from games import all_games
from portal.api.parsing import parsed
from portal.api.serializers.reference import (
    EditionQuerySerializer,
    EditionSerializer,
    EditionSummarySerializer,
    GameListQuerySerializer,
    GameSerializer,
)
from portal.api.views.base import paginated_response
from portal.records.editions import default_edition
from portal.records.models import Edition


class GameViewSet(viewsets.GenericViewSet[Any]):
    serializer_class = GameSerializer
    filter_backends = []

    @extend_schema(parameters=[GameListQuerySerializer])
    def list(self, request: Request) -> Response:
        """The games, with all that a table can choose."""
        seats = parsed(GameListQuerySerializer, request.query_params).get("seats")
        games = [game for game in all_games() if seats in (None, *game.seat_counts)]
        return paginated_response(self, games, GameSerializer)


class EditionViewSet(viewsets.GenericViewSet[Edition]):
    queryset = Edition.objects.order_by("added_at", "id")
    serializer_class = EditionSerializer
    lookup_url_kwarg = "id"
    lookup_value_regex = "[a-z0-9-]+"

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        for game in all_games():
            default_edition(game)  # Stores the shipped edition, if no game has used it yet.

    @extend_schema(parameters=[EditionQuerySerializer], responses=EditionSummarySerializer)
    def list(self, request: Request) -> Response:
        """The site's editions, oldest first."""
        query = parsed(EditionQuerySerializer, request.query_params)
        editions = self.get_queryset().filter(**query).defer("text")
        return paginated_response(self, editions, EditionSummarySerializer)

    def retrieve(self, request: Request, id: str) -> Response:
        """An edition, with its values."""
        return Response(EditionSerializer(self.get_object()).data)
