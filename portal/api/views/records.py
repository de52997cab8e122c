"""API views for finished games."""

import gzip

import msgspec
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import viewsets
from rest_framework.decorators import action, api_view
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from portal.accounts.identity import player_of
from portal.api.parsing import parsed
from portal.api.serializers.records import (
    FramesSerializer,
    RecordFileSerializer,
    RecordQuerySerializer,
    RecordSerializer,
    record_data,
)
from portal.core.downloads import download
from portal.records.exports import export_record
from portal.records.models import ORDER_OF_PLAY, Placing, Record, Replay


class RecordViewSet(viewsets.GenericViewSet[Record]):
    queryset = Record.objects.none()
    serializer_class = RecordSerializer
    lookup_field = "public_id"
    lookup_url_kwarg = "id"

    def get_queryset(self) -> QuerySet[Record]:
        records = Record.objects.visible_to(player_of(self.request)).select_related("club")
        return records.prefetch_related("placings__player", "rating_changes__list")

    @extend_schema(parameters=[RecordQuerySerializer])
    def list(self, request: Request) -> Response:
        """The finished games that you may see, latest first."""
        query = parsed(RecordQuerySerializer, request.query_params)
        records = self.get_queryset().order_by(*ORDER_OF_PLAY).reverse()
        if "player" in query:
            placings = Placing.objects.filter(player__name=query.pop("player"))
            records = records.filter(pk__in=placings.values("record"))
        if "club" in query:
            query["club__slug"] = query.pop("club")
        page = self.paginate_queryset(records.filter(**query)) or []
        return self.get_paginated_response([record_data(record) for record in page])

    def retrieve(self, request: Request, id: str) -> Response:
        """A finished game. Its ratings are null while pending, or if it is unrated."""
        return Response(record_data(self.get_object()))

    @extend_schema(responses=FramesSerializer)
    @action(["get"], detail=True)
    def frames(self, request: Request, id: str) -> HttpResponse:
        """The replay, as changes to the spectator's view."""
        replay = Replay.objects.filter(record=self.get_object()).first()
        if replay is None:
            raise Http404("This game was not played here, so it has no replay.")
        body, headers = bytes(replay.frames), {"Vary": "Accept-Encoding"}
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            headers["Content-Encoding"] = "gzip"
        else:
            body = gzip.decompress(body)
        return HttpResponse(body, content_type="application/json", headers=headers)


@extend_schema(responses=RecordFileSerializer)
@api_view(["GET"])
def export(request: Request, id: str) -> HttpResponse:
    """The whole record as a file, which `rosarium verify` replays and checks."""
    record = get_object_or_404(Record.objects.visible_to(player_of(request)), public_id=id)
    name = f"{record.game}-{record.played_at:%Y-%m-%d}-{id}.json"
    return download(name, msgspec.json.encode(export_record(record)), "application/json")
