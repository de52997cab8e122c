"""API views for what a player does between turns: plans, notes, nudges and gifts of time."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, status, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from portal.accounts.identity import player_of
from portal.api.authentication import PlayerOrReadOnly
from portal.api.parsing import filters, parsed
from portal.api.serializers.filters import NoteFilter
from portal.api.serializers.matches import MatchSerializer
from portal.api.serializers.table import (
    NewPlanSerializer,
    NoteSerializer,
    RehearsalRequestSerializer,
    RehearsalSerializer,
    RivalSerializer,
)
from portal.matches.models import Match, Note
from portal.matches.payloads import MatchPayload, rehearsal_payload
from portal.matches.runtime import LiveMatch
from portal.matches.services import courtesies, notes, plans


class SeatViewSet(viewsets.GenericViewSet[Match]):
    queryset = Match.objects.none()
    serializer_class = MatchSerializer
    permission_classes = [PlayerOrReadOnly]
    lookup_field = "public_id"
    lookup_url_kwarg = "id"

    def get_queryset(self) -> QuerySet[Match]:
        return Match.objects.reachable_by(player_of(self.request))

    @extend_schema(request=RehearsalRequestSerializer, responses=RehearsalSerializer)
    @action(["post"], detail=True)
    def rehearsal(self, request: Request, id: str) -> Response:
        """Try moves for your coming turns, as if the others did nothing. Nothing is stored."""
        table, me = LiveMatch(self.get_object()), player_of(request)
        rehearsal = plans.rehearse(
            table, me, parsed(RehearsalRequestSerializer, request.data)["moves"]
        )
        return Response(rehearsal_payload(rehearsal, table.seat_of(me).number))

    @extend_schema(request=NewPlanSerializer)
    @action(["put"], detail=True)
    def plan(self, request: Request, id: str) -> Response:
        """Plan whole turns. Each is played when due, if it is still legal at the same cost."""
        match, data = self.get_object(), parsed(NewPlanSerializer, request.data)
        me = player_of(request)
        return self._match(plans.save_plan(match.pk, me, data["moves"], data.get("details")))

    @extend_schema(responses={200: MatchSerializer})
    @plan.mapping.delete
    def withdraw_plan(self, request: Request, id: str) -> Response:
        """Withdraw your planned turns."""
        return self._match(plans.withdraw_plan(self.get_object().pk, player_of(request)))

    @extend_schema(responses=NoteSerializer)
    @action(["get"], detail=True)
    def note(self, request: Request, id: str) -> Response:
        """Your private notes on this game."""
        text = notes.read_note(self.get_object(), player_of(request))
        return Response({"table": id, "text": text})

    @extend_schema(request=NoteSerializer, responses=NoteSerializer)
    @note.mapping.put
    def write_note(self, request: Request, id: str) -> Response:
        """Replace your notes."""
        match, data = self.get_object(), parsed(NoteSerializer, request.data)
        notes.write_note(match, player_of(request), **data)
        return Response({"table": id, "text": data["text"]})

    @extend_schema(responses={204: None})
    @note.mapping.delete
    def delete_note(self, request: Request, id: str) -> Response:
        """Delete your notes."""
        notes.write_note(self.get_object(), player_of(request), "")
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=RivalSerializer, responses={204: None})
    @action(["post"], detail=True)
    def nudge(self, request: Request, id: str) -> Response:
        """Remind a rival that it is their turn, at most once a day."""
        match, data = self.get_object(), parsed(RivalSerializer, request.data)
        courtesies.nudge(match, player_of(request), data["seat"])
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=RivalSerializer)
    @action(["post"], detail=True, url_path="time")
    def give_time(self, request: Request, id: str) -> Response:
        """Add a minute to a rival's live clock, or a day to a turn-based one."""
        match, data = self.get_object(), parsed(RivalSerializer, request.data)
        return self._match(courtesies.give_time(match.pk, player_of(request), data["seat"]))

    def _match(self, table: LiveMatch) -> Response:
        return Response(MatchPayload(table).for_player(player_of(self.request)))


class Notes(generics.GenericAPIView[Note]):
    queryset = Note.objects.none()
    serializer_class = NoteSerializer
    permission_classes = [IsAuthenticated]

    @extend_schema(parameters=[NoteFilter], responses=NoteSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your notes on all your games, newest first."""
        own = Note.objects.filter(author=player_of(request)).select_related("match")
        own = own.filter(**filters(NoteFilter, request))
        page = self.paginate_queryset(own.only("text", "match__public_id").order_by("-pk")) or []
        return self.get_paginated_response(
            [{"table": note.match.public_id, "text": note.text} for note in page]
        )
