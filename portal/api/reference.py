"""What a program needs to know first: the schema, the games, their editions, and who it is."""

from typing import Any

from django.urls import include, path
from django.views.generic import TemplateView
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularJSONAPIView
from rest_framework import serializers as s
from rest_framework import viewsets
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

import bots
from games import AnyGame, all_games
from portal.accounts.identity import account_of
from portal.accounts.models import Token
from portal.api.parsing import GameField, parsed
from portal.records.editions import default_edition, load_catalogue
from portal.records.models import Edition


class NamedSerializer(s.Serializer[Any]):
    id = s.CharField()
    label = s.CharField()  # type: ignore[assignment]


class GameSerializer(s.Serializer[Any]):
    name = s.CharField()
    title = s.CharField()
    seat_counts = s.ListField(child=s.IntegerField())
    rules_version = s.IntegerField()
    edition = s.CharField(source="edition.id", help_text="That of tables which choose none.")
    options = NamedSerializer(many=True)
    characters = NamedSerializer(many=True)
    categories = NamedSerializer(many=True, help_text="Those of a record's `breakdown`.")
    bots = s.SerializerMethodField(help_text="The names by which our bots are seated.")

    def get_bots(self, game: AnyGame) -> list[str]:
        return [f"bot:{level}" for level in bots.levels(game.name)]


class GameQuerySerializer(s.Serializer[Any]):
    seats = s.IntegerField(required=False, help_text="Only games for this many.")


class GameViewSet(viewsets.GenericViewSet[Any]):
    serializer_class = GameSerializer
    filter_backends = []

    @extend_schema(parameters=[GameQuerySerializer])
    def list(self, request: Request) -> Response:
        """The games, with all that a table can choose."""
        seats = parsed(GameQuerySerializer, request.query_params).get("seats")
        games: Any = [game for game in all_games() if seats in (None, *game.seat_counts)]
        page = self.paginate_queryset(games)
        return self.get_paginated_response(GameSerializer(page, many=True).data)


class EditionSummarySerializer(s.Serializer[Any]):
    id = s.CharField()
    game = GameField()
    name = s.CharField()
    rated = s.BooleanField(help_text="Its games move the site's ratings.")
    offered = s.BooleanField(help_text="New tables may choose it.")
    added_at = s.DateTimeField()


class EditionSerializer(EditionSummarySerializer):
    text = s.CharField(help_text="Its TOML file.")
    catalogue = s.SerializerMethodField(help_text="The faces of the cards that a `view` names.")

    def get_catalogue(self, edition: Edition) -> dict[str, Any]:
        return load_catalogue(edition.game, edition.id)


class EditionQuerySerializer(s.Serializer[Any]):
    game = GameField(required=False)
    name = s.CharField(required=False)


class EditionViewSet(viewsets.GenericViewSet[Edition]):
    queryset = Edition.objects.order_by("added_at", "id")
    serializer_class = EditionSerializer
    lookup_url_kwarg = "id"
    lookup_value_regex = "[a-z0-9-]+"

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        for game in all_games():
            default_edition(game)  # It is stored on first use.

    @extend_schema(parameters=[EditionQuerySerializer], responses=EditionSummarySerializer)
    def list(self, request: Request) -> Response:
        """The site's editions, oldest first."""
        query = parsed(EditionQuerySerializer, request.query_params)
        page = self.paginate_queryset(self.get_queryset().filter(**query).defer("text"))
        return self.get_paginated_response(EditionSummarySerializer(page, many=True).data)

    def retrieve(self, request: Request, id: str) -> Response:
        """An edition, with its values."""
        return Response(EditionSerializer(self.get_object()).data)


class MeSerializer(s.Serializer[Any]):
    player = s.CharField()
    bot = s.BooleanField()
    read_only = s.BooleanField(help_text="This token cannot play.")  # type: ignore[assignment]


@extend_schema(responses=MeSerializer)
@api_view(["GET"])
@permission_classes([IsAuthenticated])
def me(request: Request) -> Response:
    """Whose token or login this is."""
    user = account_of(request)
    read_only = isinstance(request.auth, Token) and request.auth.read_only
    return Response({"player": user.username, "bot": user.is_bot, "read_only": read_only})


router = SimpleRouter()
router.register("games", GameViewSet, "game")
router.register("editions", EditionViewSet)
urlpatterns = [
    path("schema/", SpectacularJSONAPIView.as_view(), name="api_schema"),
    path("docs/", TemplateView.as_view(template_name="reference/api.html"), name="api_docs"),
    path("me/", me),
    path("", include("portal.api.record_files")),
    *router.urls,
]
