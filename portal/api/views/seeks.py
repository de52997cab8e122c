"""API views for standing requests."""

from typing import Any

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import status, viewsets
from rest_framework.decorators import action, api_view
from rest_framework.request import Request
from rest_framework.response import Response

from portal.accounts.identity import account_of, player_of
from portal.api.parsing import parsed
from portal.api.serializers.matches import ClockSerializer
from portal.api.serializers.seeks import (
    BotLevelSerializer,
    HabitsSerializer,
    NewSeekSerializer,
    OwnSeekSerializer,
    SeekQuerySerializer,
    SeekSerializer,
    SimilarGamesSerializer,
)
from portal.api.views.base import paginated_response
from portal.clubs.views import visible_club
from portal.listings.players import player_or_404
from portal.matches.models import Match
from portal.matches.payloads import summary
from portal.matches.time_controls import Clock
from portal.seeks import queries
from portal.seeks.habits import habits_of
from portal.seeks.models import Seek
from portal.seeks.services import requests

MOST_SIMILAR = 20


class SeekViewSet(viewsets.GenericViewSet[Seek]):
    queryset = Seek.objects.none()
    serializer_class = OwnSeekSerializer
    lookup_field = "public_id"
    lookup_url_kwarg = "id"

    def get_queryset(self) -> QuerySet[Seek]:
        return queries.own_seeks(player_of(self.request))

    @extend_schema(parameters=[SeekQuerySerializer], responses=SeekSerializer(many=True))
    def list(self, request: Request) -> Response:
        """Your standing requests, and those of others that you could accept."""
        me, query = player_of(request), parsed(SeekQuerySerializer, request.query_params)
        listed = Q(player=me) | Q(pk__in=queries.open_seeks(me).values("pk"))
        seeks = Seek.objects.standing().filter(listed, **query).with_running().order_by("pk")
        return paginated_response(self, seeks.select_related("player", "club"), SeekSerializer)

    @extend_schema(request=NewSeekSerializer, responses={201: OwnSeekSerializer})
    def create(self, request: Request) -> Response:
        """Ask for a game. It begins when enough others ask for the same, which may be at once."""
        fields = self.seek_fields(parsed(NewSeekSerializer, request.data))
        seek = requests.make_seek(account_of(request).player, **fields)
        return Response(OwnSeekSerializer(seek).data, status.HTTP_201_CREATED)

    def retrieve(self, request: Request, id: str) -> Response:
        """Your request. A live one is matched only while you read it every 15 seconds."""
        seek = self.get_object()
        requests.keep_alive(seek)
        return Response(OwnSeekSerializer(seek).data)

    @extend_schema(request=NewSeekSerializer)
    def partial_update(self, request: Request, id: str) -> Response:
        """Change your request."""
        seek, serializer = self.get_object(), NewSeekSerializer(data=request.data, partial=True)
        serializer.is_valid(raise_exception=True)
        changed = requests.change_seek(seek, **self.seek_fields(serializer.validated_data))
        return Response(OwnSeekSerializer(changed).data)

    def destroy(self, request: Request, id: str) -> Response:
        """Withdraw your request. If its game has just begun, the answer is 409."""
        requests.withdraw(self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=None, responses={201: OwnSeekSerializer})
    @action(["post"], detail=True)
    def accept(self, request: Request, id: str) -> Response:
        """Ask for the same game as someone else, and play them. It gives your own new request."""
        mine = requests.accept(id, account_of(request).player)
        return Response(OwnSeekSerializer(mine).data, status.HTTP_201_CREATED)

    @extend_schema(request=BotLevelSerializer)
    @action(["post"], detail=True)
    def bots(self, request: Request, id: str) -> Response:
        """Stop waiting, and play bots in the other seats."""
        requests.play_bots(self.get_object(), **parsed(BotLevelSerializer, request.data))
        return Response(OwnSeekSerializer(self.get_object()).data)

    def seek_fields(self, data: dict[str, Any]) -> dict[str, Any]:
        """Validated data as the fields of a Seek."""
        fields = dict(data)
        if data.get("clock") is not None:
            # A clock is replaced whole, though a PATCH lets its parts be left out.
            fields["clock"] = Clock(**parsed(ClockSerializer, data["clock"]))
        if data.get("club"):
            fields["club"] = visible_club(self.request, data["club"])
        return fields


@extend_schema(responses=SimilarGamesSerializer)
@api_view(["GET"])
def similar_games(request: Request, id: str) -> Response:
    """The open tables and requests that you could join for the same game as this match."""
    me = player_of(request)
    match = get_object_or_404(Match.objects.reachable_by(me).listed(), public_id=id)
    tables = queries.tables_like(match, me)[:MOST_SIMILAR]
    seeks = queries.seeks_like(match, me)[:MOST_SIMILAR]
    return Response(
        {
            "matches": [summary(each, each.seats.all()) for each in tables],
            "seeks": SeekSerializer(seeks, many=True).data,
        }
    )


@extend_schema(responses=HabitsSerializer)
@api_view(["GET"])
def habits(request: Request, handle: str) -> Response:
    """How reliably and how fast someone plays."""
    return Response(HabitsSerializer(habits_of(player_or_404(player_of(request), handle))).data)
