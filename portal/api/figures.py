"""What the routes of statistics and solo boards share."""

from collections.abc import Callable
from typing import Any, TypeVar

from django import forms
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import generics
from rest_framework import serializers as s
from rest_framework.request import Request

from games import AnyGame, all_games, get_game
from portal.api.parsing import GameField, parsed
from portal.stats.filters import Filters

V = TypeVar("V")


class GameQuerySerializer(s.Serializer[Any]):
    game = GameField()


class Rows(generics.ListAPIView[Any]):
    """A paged list. Its subclass's `get_queryset` may give any sequence."""

    filter_backends = []


def game_asked(request: Request) -> AnyGame:
    return get_game(parsed(GameQuerySerializer, request.query_params)["game"])


def takes(filters: type[Filters], **more: Any) -> Callable[[V], V]:
    """Declare in the schema that a route takes a game and the parameters of a page's filters."""
    game = OpenApiParameter("game", required=True, enum=[each.name for each in all_games()])
    parameters = [
        OpenApiParameter(
            name,
            bool if isinstance(field, forms.BooleanField) else str,
            description=str(field.help_text),
        )
        for name, field in filters.base_fields.items()
    ]
    declare: Callable[[Any], Any] = extend_schema(parameters=[game, *parameters], **more)
    return declare
