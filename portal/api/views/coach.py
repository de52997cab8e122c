"""API views for the coach. Each gives 403 where no help is allowed, and marks the game coached."""

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from portal.accounts.identity import player_of
from portal.api.serializers.review import (
    DangerSerializer,
    HintSerializer,
    WarningQuerySerializer,
    WarningSerializer,
)
from portal.matches.models import Match
from portal.review.services import coach


@extend_schema(responses=HintSerializer)
@api_view(["GET"])
def hint(request: Request, id: str) -> Response:
    """What the coach would do, and why. For unrated games with no other person."""
    return Response(coach.hint(_match(request, id), player_of(request)))


@extend_schema(parameters=[WarningQuerySerializer], responses=WarningSerializer)
@api_view(["GET"])
def warning(request: Request, id: str) -> Response:
    """Whether a move would make a costly turn stand. The move is not made."""
    match, move = _match(request, id), request.query_params.get("move", "")
    return Response({"warning": coach.warning(match, player_of(request), move)})


@extend_schema(responses=DangerSerializer)
@api_view(["GET"])
def danger(request: Request, id: str) -> Response:
    """What you are about to lose, such as roses without care, and the ways out that exist now."""
    return Response({"danger": coach.danger(_match(request, id), player_of(request)) or None})


def _match(request: Request, id: str) -> Match:
    return get_object_or_404(Match.objects.reachable_by(player_of(request)), public_id=id)
