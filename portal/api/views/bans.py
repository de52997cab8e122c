"""API views for a club's bans, and its log of what organisers have done to members."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import generics, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from portal.accounts.identity import player_of
from portal.api.parsing import parsed
from portal.api.serializers.social import (
    BanReasonSerializer,
    BanSerializer,
    ByPlayerQuerySerializer,
    ClubLogEntrySerializer,
    NewBanSerializer,
)
from portal.api.views.base import paginated_response
from portal.clubs.services import bans
from portal.clubs.views import organised_club


class Bans(generics.GenericAPIView[Any]):
    filter_backends = []

    @extend_schema(parameters=[ByPlayerQuerySerializer], responses=BanSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The players who are banned from the club. For organisers."""
        query = parsed(ByPlayerQuerySerializer, request.query_params)
        found = organised_club(request, slug).bans.select_related("player")
        return paginated_response(self, found.filter(**query), BanSerializer)

    @extend_schema(request=NewBanSerializer, responses={201: BanSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Ban someone, who leaves the club and its competitions. For organisers."""
        club, data = organised_club(request, slug), parsed(NewBanSerializer, request.data)
        made = bans.ban(club, player_of(request), data["player"], data["reason"])
        return Response(BanSerializer(made).data, status.HTTP_201_CREATED)


class OneBan(APIView):
    @extend_schema(request=BanReasonSerializer, responses=BanSerializer)
    def patch(self, request: Request, slug: str, handle: str) -> Response:
        """Replace a ban's reason. For organisers."""
        club, data = organised_club(request, slug), parsed(BanReasonSerializer, request.data)
        get_object_or_404(club.bans, player__handle=handle)
        return Response(BanSerializer(bans.ban(club, player_of(request), handle, **data)).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, handle: str) -> Response:
        """Lift a ban. It does not put the player back. For organisers."""
        bans.lift_ban(organised_club(request, slug), player_of(request), handle)
        return Response(status=status.HTTP_204_NO_CONTENT)


class ClubLog(generics.GenericAPIView[Any]):
    filter_backends = []

    @extend_schema(
        parameters=[ByPlayerQuerySerializer], responses=ClubLogEntrySerializer(many=True)
    )
    def get(self, request: Request, slug: str) -> Response:
        """Who removed, banned or promoted whom, newest first. For organisers."""
        query = parsed(ByPlayerQuerySerializer, request.query_params)
        entries = organised_club(request, slug).log.select_related("actor", "player")
        return paginated_response(self, entries.filter(**query), ClubLogEntrySerializer)
