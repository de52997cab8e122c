"""The routes under `nights/`: one night, with its answers, attendance, tables and timer."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import generics, mixins, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from portal.accounts.identity import account_of, player_of
from portal.accounts.models import Player
from portal.api.parsing import filters, parsed
from portal.api.serializers.filters import (
    AttendanceFilter,
    MemberFilter,
    NightAnswerFilter,
    NightTableFilter,
)
from portal.api.serializers.nights import (
    AttendanceSerializer,
    NightAnswerSerializer,
    NightChangeSerializer,
    NightMoveSerializer,
    NightReplySerializer,
    NightSeatingSerializer,
    NightSerializer,
    NightStandingSerializer,
    NightTableSerializer,
    NightTimerSerializer,
    PresenceSerializer,
)
from portal.api.views.base import paginated_response
from portal.api.views.clubs import HANDLE
from portal.cardboard.services.games import require_member
from portal.clubs.services.membership import member_named, require_organiser
from portal.nights.models import Night
from portal.nights.queries.standings import Standing, night_standings
from portal.nights.services import answers, attendance, planning, tables
from portal.nights.services.timer import set_timer

TABLE = OpenApiParameter("table", str, OpenApiParameter.PATH)
NO_CONTENT = status.HTTP_204_NO_CONTENT


def standings_response(view: generics.GenericAPIView[Any], rows: Sequence[Standing]) -> Response:
    """A page of the standings, or the row of the player asked for, with their rank among all."""
    name = filters(MemberFilter, view.request).get("name")
    rows = [row for row in rows if name in (None, row.player.name)]
    return paginated_response(view, rows, NightStandingSerializer)


class NightViewSet(mixins.RetrieveModelMixin, viewsets.GenericViewSet[Night]):
    """One date of a club night."""

    queryset = Night.objects.none()
    serializer_class = NightSerializer
    lookup_field = "public_id"
    lookup_url_kwarg = "id"

    def get_queryset(self) -> QuerySet[Night]:
        me = player_of(self.request)
        visible: QuerySet[Night] = Night.objects.visible_to(me).with_answers(me)
        return visible

    @extend_schema(request=NightChangeSerializer)
    def partial_update(self, request: Request, id: str) -> Response:
        """Move this one date, call it off, or put it back on. For organisers."""
        night, me = self.as_organiser()
        planning.change_night(night, me, **parsed(NightChangeSerializer, request.data))
        return self.retrieve(request)

    def destroy(self, request: Request, id: str) -> Response:
        """Call this one date off. It stays listed, as calendars need. For organisers."""
        night, me = self.as_organiser()
        planning.change_night(night, me, called_off=True)
        return Response(status=NO_CONTENT)

    @extend_schema(request=NightReplySerializer)
    @action(["put"], detail=True)
    def answer(self, request: Request, id: str) -> Response:
        """Say whether you are coming. A yes to a full night joins its waiting list."""
        (night, me), asked = self.as_member(), parsed(NightReplySerializer, request.data)
        player = member_named(night.club, asked["player"]) if "player" in asked else me
        answers.answer(night, me, asked["reply"], player)
        return self.retrieve(request)

    @extend_schema(responses={204: None})
    @answer.mapping.delete
    def withdraw_answer(self, request: Request, id: str) -> Response:
        """Take your answer back."""
        answers.answer(*self.as_member(), None)
        return Response(status=NO_CONTENT)

    @extend_schema(parameters=[NightAnswerFilter], responses=NightAnswerSerializer(many=True))
    @action(["get"], detail=True, url_path="answers")
    def list_answers(self, request: Request, id: str) -> Response:
        """Everyone's answers, in the order in which they were given. For members."""
        rows = self.as_member()[0].answers.select_related("player")
        rows = rows.filter(**filters(NightAnswerFilter, request))
        return paginated_response(self, rows, NightAnswerSerializer)

    @extend_schema(parameters=[AttendanceFilter], responses=AttendanceSerializer(many=True))
    @action(["get"], detail=True, url_path="attendance")
    def list_attendance(self, request: Request, id: str) -> Response:
        """Who came. For members."""
        rows = self.as_member()[0].attendance.select_related("player")
        rows = rows.filter(**filters(AttendanceFilter, request))
        return paginated_response(self, rows, AttendanceSerializer)

    @extend_schema(parameters=[HANDLE], request=PresenceSerializer, responses=AttendanceSerializer)
    @action(["put"], detail=True, url_path="attendance/(?P<handle>[^/]+)")
    def mark(self, request: Request, id: str, handle: str) -> Response:
        """Note that a member or guest came, or has left. For organisers."""
        night, me = self.as_organiser()
        player = member_named(night.club, handle)
        attendance.mark(night, me, [player], **parsed(PresenceSerializer, request.data))
        return Response(AttendanceSerializer(night.attendance.get(player=player)).data)

    @extend_schema(parameters=[HANDLE])
    @mark.mapping.delete
    def unmark(self, request: Request, id: str, handle: str) -> Response:
        """Take a tick back. Someone who had a table is marked as having left. For organisers."""
        night, me = self.as_organiser()
        attendance.unmark(night, me, Player.objects.filter(handle=handle))
        return Response(status=NO_CONTENT)

    @extend_schema(parameters=[NightTableFilter], responses=NightTableSerializer(many=True))
    @action(["get"], detail=True, url_path="tables")
    def list_tables(self, request: Request, id: str) -> Response:
        """Its tables, round by round."""
        rows = self.get_object().tables.filter(**filters(NightTableFilter, request))
        return paginated_response(self, rows.listed(), NightTableSerializer)

    @extend_schema(request=NightSeatingSerializer, responses=NightTableSerializer(many=True))
    @list_tables.mapping.post
    def seat(self, request: Request, id: str) -> Response:
        """Make tables, and list all the night's. Owed games come first. For organisers."""
        tables.seat(*self.as_organiser(), **parsed(NightSeatingSerializer, request.data))
        return self.list_tables(request, id)

    @extend_schema(parameters=[TABLE])
    @action(["delete"], detail=True, url_path="tables/(?P<table>[^/]+)")
    def break_up(self, request: Request, id: str, table: str) -> Response:
        """Break up a table. A competition's game is then still owed. For organisers."""
        night, me = self.as_organiser()
        tables.break_up(tables.table_named(night, table), me)
        return Response(status=NO_CONTENT)

    @extend_schema(request=NightMoveSerializer, responses=NightTableSerializer(many=True))
    @action(["post"], detail=True)
    def move(self, request: Request, id: str) -> Response:
        """Move someone to another table, to a new one, or off theirs. For organisers."""
        (night, me), asked = self.as_organiser(), parsed(NightMoveSerializer, request.data)
        table = tables.table_named(night, asked["table"]) if "table" in asked else None
        player = member_named(night.club, asked["player"])
        tables.move(night, me, player, table, game=asked.get("game", ""))
        return self.list_tables(request, id)

    @extend_schema(request=NightTimerSerializer)
    @action(["post"], detail=True)
    def timer(self, request: Request, id: str) -> Response:
        """Start, pause, resume or clear the projector's timer. For organisers."""
        set_timer(*self.as_organiser(), **parsed(NightTimerSerializer, request.data))
        return self.retrieve(request)

    @extend_schema(parameters=[MemberFilter], responses=NightStandingSerializer(many=True))
    @action(["get"], detail=True)
    def standings(self, request: Request, id: str) -> Response:
        """The standings of this night alone."""
        return standings_response(self, night_standings(self.get_object()))

    def as_member(self) -> tuple[Night, Player]:
        night, me = self.get_object(), account_of(self.request).player
        require_member(night.club, me)
        return night, me

    def as_organiser(self) -> tuple[Night, Player]:
        night, me = self.get_object(), account_of(self.request).player
        require_organiser(night.club, me)
        return night, me
