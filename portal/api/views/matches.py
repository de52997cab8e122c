"""API views for playing matches, and for their chat."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import status, viewsets
from rest_framework.decorators import action
from rest_framework.exceptions import NotAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from games import get_game
from portal.accounts.identity import account_of, player_of
from portal.api.authentication import PlayerOrReadOnly
from portal.api.pagination import WholeLogPagination
from portal.api.parsing import parsed
from portal.api.serializers.matches import (
    ChatLineSerializer,
    ChatQuerySerializer,
    LogLineSerializer,
    LogQuerySerializer,
    MatchQuerySerializer,
    MatchSerializer,
    MatchSummarySerializer,
    MoveSerializer,
    MuteQuerySerializer,
    MuteSerializer,
    NewMatchSerializer,
    OrderChangeSerializer,
    UndoSerializer,
)
from portal.matches.models import Match, Mute
from portal.matches.payloads import MatchPayload, log_entries, summary, visible_lines
from portal.matches.runtime import LiveMatch
from portal.matches.services import chat, leaving, moves, seating
from portal.matches.time_controls import Clock
from portal.records.editions import choose_edition


class MatchViewSet(viewsets.GenericViewSet[Match]):
    queryset = Match.objects.none()
    serializer_class = MatchSerializer
    permission_classes = [PlayerOrReadOnly]
    lookup_field = "public_id"
    lookup_url_kwarg = "id"

    def get_queryset(self) -> QuerySet[Match]:
        matches = Match.objects.reachable_by(player_of(self.request))
        return matches if self.action == "retrieve" else matches.only("pk")

    @extend_schema(
        parameters=[MatchQuerySerializer],
        responses=MatchSummarySerializer(many=True),
    )
    def list(self, request: Request) -> Response:
        """The matches that you may see, newest first."""
        query, me = parsed(MatchQuerySerializer, request.query_params), player_of(request)
        matches = Match.objects.visible_to(me)
        if query.pop("waiting_for", None):
            if me is None:
                raise NotAuthenticated
            matches = matches.waiting_for(me)
        if name := query.pop("player", None):
            matches = matches.filter(seats__player__name=name).distinct()
        page = self.paginate_queryset(matches.filter(**query).listed().order_by("-pk")) or []
        return self.get_paginated_response([summary(each, each.seats.all()) for each in page])

    @extend_schema(request=NewMatchSerializer, responses={201: MatchSerializer})
    def create(self, request: Request) -> Response:
        """Open a table. It starts when all people have joined; its maker has."""
        data = parsed(NewMatchSerializer, request.data)
        game = get_game(data["game"])
        terms = seating.Terms(
            game,
            rated=data["rated"],
            private=data["private"],
            options=data.get("options") or {},
            edition=choose_edition(game, data.get("edition")),
            clock=Clock(**data["clock"]) if data.get("clock") else None,
        )
        players = [seating.player_named(game, name) for name in data["seats"]]
        table = seating.open_table(account_of(request).player, players, terms)
        return self.match_response(table, status.HTTP_201_CREATED)

    def retrieve(self, request: Request, id: str) -> Response:
        """The match as you may see it."""
        match = self.get_object()
        return self.match_response(
            seating.mark_opened(match, player_of(request)) or LiveMatch(match)
        )

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def join(self, request: Request, id: str) -> Response:
        """Take your seat, or an open one."""
        return self.match_response(seating.join(self.get_object().pk, account_of(request).player))

    @extend_schema(request=MoveSerializer)
    @action(["post"], detail=True, url_path="moves")
    def move(self, request: Request, id: str) -> Response:
        """Make a move. Sending your latest one again succeeds and changes nothing."""
        match, data = self.get_object(), parsed(MoveSerializer, request.data)
        return self.match_response(
            moves.make_move(match.pk, player_of(request), data["move"], data["step"])
        )

    @extend_schema(request=UndoSerializer)
    @action(["post"], detail=True)
    def undo(self, request: Request, id: str) -> Response:
        """Take back your latest move, if nothing has been revealed since."""
        match, data = self.get_object(), parsed(UndoSerializer, request.data)
        return self.match_response(moves.undo(match.pk, player_of(request), data["step"]))

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def resign(self, request: Request, id: str) -> Response:
        """Leave the game to a bot and place last; before it starts, give up the seat."""
        return self.match_response(leaving.resign(self.get_object().pk, player_of(request)))

    @extend_schema(request=OrderChangeSerializer)
    @action(["post"], detail=True)
    def orders(self, request: Request, id: str) -> Response:
        """Give or withdraw a standing order."""
        match, data = self.get_object(), parsed(OrderChangeSerializer, request.data)
        return self.match_response(moves.set_order(match.pk, player_of(request), **data))

    @extend_schema(parameters=[LogQuerySerializer], responses=LogLineSerializer(many=True))
    @action(["get"], detail=True, pagination_class=WholeLogPagination)
    def log(self, request: Request, id: str) -> Response:
        """All that you were told during the game, oldest first."""
        table = LiveMatch(self.get_object())
        seat = table.find_seat(player_of(request))
        query = parsed(LogQuerySerializer, request.query_params)
        told = log_entries(
            table.match.steps.filter(**query).values_list("number", "seat", "events")
        )
        lines: Any = visible_lines(told, seat.number if seat else None)
        return self.get_paginated_response(self.paginate_queryset(lines))

    @extend_schema(parameters=[ChatQuerySerializer], responses=ChatLineSerializer(many=True))
    @action(["get"], detail=True, url_path="chat")
    def read_chat(self, request: Request, id: str) -> Response:
        """The table's chat, newest first, without the people you have muted."""
        query = parsed(ChatQuerySerializer, request.query_params)
        lines: Any = chat.lines_for(self.get_object(), player_of(request)).filter(**query)
        page: Any = self.paginate_queryset(lines)
        return self.get_paginated_response([chat.describe_line(line) for line in page])

    @extend_schema(request=ChatLineSerializer, responses={201: ChatLineSerializer})
    @read_chat.mapping.post
    def say(self, request: Request, id: str) -> Response:
        """Write in the chat of a table where you have a seat."""
        match, data = self.get_object(), parsed(ChatLineSerializer, request.data)
        line = chat.say(match, player_of(request), data["text"])
        return Response(chat.describe_line(line), status.HTTP_201_CREATED)

    def match_response(self, table: LiveMatch, code: int = status.HTTP_200_OK) -> Response:
        return Response(MatchPayload(table).for_player(player_of(self.request)), code)


class MuteViewSet(viewsets.GenericViewSet[Mute]):
    queryset = Mute.objects.none()
    serializer_class = MuteSerializer
    lookup_url_kwarg = "player"
    lookup_value_regex = "[^/]+"

    @extend_schema(parameters=[MuteQuerySerializer])
    def list(self, request: Request) -> Response:
        """The people whose chat you do not see."""
        query = parsed(MuteQuerySerializer, request.query_params)
        mutes = Mute.objects.filter(listener=player_of(request), **query).select_related("muted")
        page = self.paginate_queryset(mutes.order_by("muted__name")) or []
        return self.get_paginated_response([{"player": each.muted.name} for each in page])

    def create(self, request: Request) -> Response:
        """Mute someone, at every table."""
        data = parsed(MuteSerializer, request.data)
        chat.mute(account_of(request).player, data["player"])
        return Response(data, status.HTTP_201_CREATED)

    @extend_schema(parameters=[OpenApiParameter("player", str, OpenApiParameter.PATH)])
    def destroy(self, request: Request, player: str) -> Response:
        """Hear them again."""
        chat.unmute(account_of(request).player, player)
        return Response(status=status.HTTP_204_NO_CONTENT)
