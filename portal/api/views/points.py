"""The API view of the sources of a finished game's points."""

import msgspec
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from portal.accounts.identity import player_of
from portal.api.serializers.points import TraceSerializer
from portal.learn.queries.points import trace_of
from portal.records.models import Record


@extend_schema(responses=TraceSerializer)
@api_view(["GET"])
def points(request: Request, id: str) -> Response:
    """The source of every point that each seat scored."""
    record = get_object_or_404(Record.objects.visible_to(player_of(request)), public_id=id)
    return Response(msgspec.to_builtins(trace_of(record)))
