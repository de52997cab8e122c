import gzip
from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework import viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from engine import JSON
from portal.accounts.identity import player_of
from portal.api.parsing import GameField, parsed
from portal.ratings.lookup import changes_by_seat
from portal.ratings.models import RatingChange
from portal.records.models import ORDER_OF_PLAY, Placing, Record, Replay


class PlacingSerializer(s.Serializer[Any]):
    player = s.CharField()
    place = s.IntegerField()
    score = s.IntegerField(allow_null=True)
    character = s.CharField(allow_null=True)
    breakdown = s.DictField(child=s.IntegerField())
    left = s.BooleanField()
    rating_before = s.FloatField(allow_null=True)
    rating_after = s.FloatField(allow_null=True)


class RecordSerializer(s.Serializer[Any]):
    id = s.CharField()
    game = GameField()
    edition = s.CharField(allow_null=True)
    played_at = s.DateTimeField()
    club = s.CharField(allow_null=True)
    rated = s.BooleanField()
    voided = s.BooleanField()
    title = s.CharField(allow_null=True, help_text="The rank that a solo game earned.")
    seed_hash = s.CharField(allow_null=True)
    seed = s.CharField(allow_null=True, help_text="In hexadecimal.")
    seats = PlacingSerializer(many=True)


class RecordQuerySerializer(s.Serializer[Any]):
    game = GameField(required=False)
    player = s.CharField(required=False)
    club = s.SlugField(required=False)


class FrameSerializer(s.Serializer[Any]):
    seat = s.IntegerField(allow_null=True)
    round = s.IntegerField()
    changes = s.ListField(help_text="[path, value] sets a part of the view, and [path] deletes it.")
    events = s.ListField(child=s.CharField())


class FramesSerializer(s.Serializer[Any]):
    format = s.IntegerField()
    frames = FrameSerializer(many=True)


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
        return self.get_paginated_response([describe(record) for record in page])

    def retrieve(self, request: Request, id: str) -> Response:
        """A finished game. Its ratings are null while pending, or if it is unrated."""
        return Response(describe(self.get_object()))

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


def describe(record: Record) -> JSON:
    changes = changes_by_seat(record)
    return {
        "id": record.public_id,
        "game": record.game,
        "edition": record.edition_id,
        "played_at": record.played_at,
        "club": record.club.slug if record.club else None,
        "rated": record.rated,
        "voided": record.voided,
        "title": record.solo_title,
        "seed_hash": record.seed_hash,
        "seed": record.revealed_seed,
        "seats": [_seat(each, changes.get(each.seat)) for each in record.placings.all()],
    }


def _seat(placing: Placing, change: RatingChange | None) -> JSON:
    return {
        "player": placing.player.name,
        "place": placing.place,
        "score": placing.score,
        "character": placing.character or None,
        "breakdown": placing.breakdown,
        "left": placing.left,
        "rating_before": change.before if change else None,
        "rating_after": change.after if change else None,
    }


router = SimpleRouter()
router.register("records", RecordViewSet)
urlpatterns = router.urls
