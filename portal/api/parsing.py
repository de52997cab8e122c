"""Validates a request's body or query string."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request

from games import AnyGame, get_game
from portal.api.serializers.reference import GameQuerySerializer


def parsed(serializer_class: type[serializers.Serializer[Any]], data: object) -> dict[str, Any]:
    """Validate `data` with the serializer and return the result. Invalid data raises a 400."""
    serializer = serializer_class(data=data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def filters(
    serializer_class: type[serializers.Serializer[Any]], request: Request
) -> dict[str, Any]:
    """The lookups that the query string asks for. A boolean that it leaves out is not false."""
    return parsed(serializer_class, request.query_params.dict())


def requested_game(request: Request) -> AnyGame:
    """Return the game named by the required `game` query parameter."""
    return get_game(parsed(GameQuerySerializer, request.query_params)["game"])
