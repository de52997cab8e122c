from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import status, viewsets
from rest_framework.decorators import action
from rest_framework.exceptions import NotAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from games import get_game
from portal.accounts.identity import account_of, player_of
from portal.api import match_shapes as shapes
from portal.api.authentication import PlayerOrReadOnly
from portal.api.paging import WholeGame
from portal.api.parsing import parsed
from portal.matches import chat, leaving, moves, seating
from portal.matches.models import Match, Mute
from portal.matches.sight import Sight, all_lines, log_lines, summary
from portal.matches.table import Table
from portal.matches.time_controls import Clock
from portal.records.editions import choose_edition


class MatchViewSet(viewsets.GenericViewSet[Match]):
    queryset = Match.objects.none()
    serializer_class = shapes.MatchSerializer
    permission_classes = [PlayerOrReadOnly]
    lookup_field = "public_id"
    lookup_url_kwarg = "id"

    def get_queryset(self) -> QuerySet[Match]:
        matches = Match.objects.reachable_by(player_of(self.request))
        return matches if self.action == "retrieve" else matches.only("pk")

    @extend_schema(
        parameters=[shapes.MatchQuerySerializer],
        responses=shapes.MatchSummarySerializer(many=True),
    )
    def list(self, request: Request) -> Response:
        """The matches that you may see, newest first."""
        query, me = parsed(shapes.MatchQuerySerializer, request.query_params), player_of(request)
        matches = Match.objects.visible_to(me)
        if query.pop("waiting_for", None):
            if me is None:
                raise NotAuthenticated
            matches = matches.waiting_for(me)
        if name := query.pop("player", None):
            matches = matches.filter(seats__player__name=name).distinct()
        page = self.paginate_queryset(matches.filter(**query).listed().order_by("-pk")) or []
        return self.get_paginated_response([summary(each, each.seats.all()) for each in page])

    @extend_schema(request=shapes.NewMatchSerializer, responses={201: shapes.MatchSerializer})
    def create(self, request: Request) -> Response:
        """Open a table. It starts when all people have joined; its maker has."""
        asked = parsed(shapes.NewMatchSerializer, request.data)
        game = get_game(asked["game"])
        terms = seating.Terms(
            game,
            rated=asked["rated"],
            private=asked["private"],
            options=asked.get("options") or {},
            edition=choose_edition(game, asked.get("edition")),
            clock=Clock(**asked["clock"]) if asked.get("clock") else None,
        )
        players = [seating.player_named(game, name) for name in asked["seats"]]
        table = seating.open_table(account_of(request).player, players, terms)
        return self.show(table, status.HTTP_201_CREATED)

    def retrieve(self, request: Request, id: str) -> Response:
        """The match as you may see it."""
        return self.show(Table(self.get_object()))

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def join(self, request: Request, id: str) -> Response:
        """Take your seat, or an open one."""
        return self.show(seating.join(self.get_object().pk, account_of(request).player))

    @extend_schema(request=shapes.MoveSerializer)
    @action(["post"], detail=True, url_path="moves")
    def move(self, request: Request, id: str) -> Response:
        """Make a move. Sending your latest one again succeeds and changes nothing."""
        match, asked = self.get_object(), parsed(shapes.MoveSerializer, request.data)
        return self.show(
            moves.make_move(match.pk, player_of(request), asked["move"], asked["step"])
        )

    @extend_schema(request=shapes.UndoSerializer)
    @action(["post"], detail=True)
    def undo(self, request: Request, id: str) -> Response:
        """Take back your latest move, if nothing has been revealed since."""
        match, asked = self.get_object(), parsed(shapes.UndoSerializer, request.data)
        return self.show(moves.undo(match.pk, player_of(request), asked["step"]))

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def resign(self, request: Request, id: str) -> Response:
        """Leave the game to a bot and place last; before it starts, give up the seat."""
        return self.show(leaving.resign(self.get_object().pk, player_of(request)))

    @extend_schema(request=shapes.OrderChangeSerializer)
    @action(["post"], detail=True)
    def orders(self, request: Request, id: str) -> Response:
        """Give or withdraw a standing order."""
        match, asked = self.get_object(), parsed(shapes.OrderChangeSerializer, request.data)
        return self.show(moves.set_order(match.pk, player_of(request), **asked))

    @extend_schema(
        parameters=[shapes.LogQuerySerializer], responses=shapes.LogLineSerializer(many=True)
    )
    @action(["get"], detail=True, pagination_class=WholeGame)
    def log(self, request: Request, id: str) -> Response:
        """All that you were told during the game, oldest first."""
        table = Table(self.get_object())
        seat = table.find_seat(player_of(request))
        query = parsed(shapes.LogQuerySerializer, request.query_params)
        told = all_lines(table.match.steps.filter(**query).values_list("number", "seat", "events"))
        lines: Any = log_lines(told, seat.number if seat else None)
        return self.get_paginated_response(self.paginate_queryset(lines))

    @extend_schema(
        parameters=[shapes.ChatQuerySerializer], responses=shapes.ChatLineSerializer(many=True)
    )
    @action(["get"], detail=True, url_path="chat")
    def read_chat(self, request: Request, id: str) -> Response:
        """The table's chat, newest first, without the people you have muted."""
        query = parsed(shapes.ChatQuerySerializer, request.query_params)
        lines: Any = chat.lines_for(self.get_object(), player_of(request)).filter(**query)
        page: Any = self.paginate_queryset(lines)
        return self.get_paginated_response([chat.describe_line(line) for line in page])

    @extend_schema(request=shapes.ChatLineSerializer, responses={201: shapes.ChatLineSerializer})
    @read_chat.mapping.post
    def say(self, request: Request, id: str) -> Response:
        """Write in the chat of a table where you have a seat."""
        match, asked = self.get_object(), parsed(shapes.ChatLineSerializer, request.data)
        line = chat.say(match, player_of(request), asked["text"])
        return Response(chat.describe_line(line), status.HTTP_201_CREATED)

    def show(self, table: Table, code: int = status.HTTP_200_OK) -> Response:
        return Response(Sight(table).of_player(player_of(self.request)), code)


class MuteViewSet(viewsets.GenericViewSet[Mute]):
    queryset = Mute.objects.none()
    serializer_class = shapes.MuteSerializer
    lookup_url_kwarg = "player"
    lookup_value_regex = "[^/]+"

    @extend_schema(parameters=[shapes.MuteQuerySerializer])
    def list(self, request: Request) -> Response:
        """The people whose chat you do not see."""
        query = parsed(shapes.MuteQuerySerializer, request.query_params)
        mutes = Mute.objects.filter(listener=player_of(request), **query).select_related("muted")
        page = self.paginate_queryset(mutes.order_by("muted__name")) or []
        return self.get_paginated_response([{"player": each.muted.name} for each in page])

    def create(self, request: Request) -> Response:
        """Mute someone, at every table."""
        asked = parsed(shapes.MuteSerializer, request.data)
        chat.mute(account_of(request).player, asked["player"])
        return Response(asked, status.HTTP_201_CREATED)

    @extend_schema(parameters=[OpenApiParameter("player", str, OpenApiParameter.PATH)])
    def destroy(self, request: Request, player: str) -> Response:
        """Hear them again."""
        chat.unmute(account_of(request).player, player)
        return Response(status=status.HTTP_204_NO_CONTENT)


router = SimpleRouter()
router.register("matches", MatchViewSet)
router.register("mutes", MuteViewSet)
urlpatterns = router.urls
