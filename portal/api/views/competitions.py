"""The routes under `competitions/`."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from portal.accounts.identity import account_of, player_of
from portal.accounts.models import Player
from portal.accounts.notifications.wording import render_sentences
from portal.api.parsing import parsed
from portal.api.serializers.competitions import (
    CompetitionLogQuerySerializer,
    CompetitionLogSerializer,
    CompetitionQuerySerializer,
    CompetitionSerializer,
    DivisionQuerySerializer,
    DivisionSerializer,
    EntryQuerySerializer,
    EntrySerializer,
    ExtensionSerializer,
    NewChallengeSerializer,
    NewEntrantSerializer,
    OnBehalfSerializer,
    PlacementsSerializer,
    RemedySerializer,
    RosterEnteredSerializer,
    RosterSerializer,
    RoundQuerySerializer,
    RoundSerializer,
    StandingSerializer,
    SwapSerializer,
    WithdrawalSerializer,
)
from portal.api.serializers.fixtures import (
    FixtureSerializer,
)
from portal.api.views.base import paginated_response
from portal.api.views.deals import DealRoutes
from portal.api.views.organising import for_organisers
from portal.clubs.models import Club
from portal.clubs.services.membership import require_organiser
from portal.competitions.models import Competition, LogLine
from portal.competitions.queries.rankings import rankings
from portal.competitions.services import (
    cancelling,
    challenges,
    entries,
    moderation,
    setup,
)
from portal.competitions.services.roster import enter_roster, place_by_hand
from portal.core.exceptions import Conflict


class CompetitionViewSet(mixins.RetrieveModelMixin, DealRoutes):
    """A tournament, a ladder, or one season of a league or of duplicate."""

    queryset = Competition.objects.none()
    serializer_class = CompetitionSerializer
    lookup_field = "public_id"
    lookup_url_kwarg = "id"

    def get_queryset(self) -> QuerySet[Competition]:
        visible: QuerySet[Competition] = Competition.objects.visible_to(player_of(self.request))
        return visible

    @extend_schema(parameters=[CompetitionQuerySerializer])
    def list(self, request: Request) -> Response:
        """The competitions that you may see, newest first."""
        query = parsed(CompetitionQuerySerializer, request.query_params)
        found = self.get_queryset().filter(**query).order_by("-pk")
        return paginated_response(self, found, CompetitionSerializer)

    def create(self, request: Request) -> Response:
        """Set one up. Settings that are left out take their usual values. For organisers."""
        me, asked = player_of(request), CompetitionSerializer(data=request.data).settings()
        club = get_object_or_404(Club.objects.visible_to(me), **asked.pop("club"))
        made = setup.create_competition(club, me, **asked)
        return Response(CompetitionSerializer(made).data, status.HTTP_201_CREATED)

    def partial_update(self, request: Request, id: str) -> Response:
        """Change its settings. For organisers."""
        competition = self.organised()
        asked = CompetitionSerializer(data=request.data, partial=True).settings()
        if asked.pop("club", {"slug": competition.club.slug})["slug"] != competition.club.slug:
            raise Conflict("A competition cannot move to another club.")
        setup.change_competition(competition, player_of(request), **asked)
        return self.retrieve(request)

    @extend_schema(parameters=[EntryQuerySerializer], responses=EntrySerializer(many=True))
    @action(["get"], detail=True)
    def entries(self, request: Request, id: str) -> Response:
        """Its entries, in the order in which they were made."""
        query = parsed(EntryQuerySerializer, request.query_params)
        found = self.get_object().entries.in_order().filter(**query)
        return paginated_response(self, found, EntrySerializer)

    @extend_schema(request=NewEntrantSerializer, responses={201: EntrySerializer})
    @entries.mapping.post
    def add_entrant(self, request: Request, id: str) -> Response:
        """Enter someone, even past the cap or after the start. For organisers."""
        competition, asked = self.organised(), parsed(NewEntrantSerializer, request.data)
        entry = entries.add_entrant(competition, player_of(request), **asked)
        return Response(EntrySerializer(entry).data, status.HTTP_201_CREATED)

    @extend_schema(parameters=[DivisionQuerySerializer], responses=StandingSerializer(many=True))
    @action(["get"], detail=True)
    def standings(self, request: Request, id: str) -> Response:
        """The standings, division by division."""
        only = parsed(DivisionQuerySerializer, request.query_params).get("division")
        tables = [each for each in rankings(self.get_object()) if only in (None, each.division)]
        return paginated_response(self, [row for t in tables for row in t.rows], StandingSerializer)

    @extend_schema(parameters=[RoundQuerySerializer], responses=RoundSerializer(many=True))
    @action(["get"], detail=True)
    def rounds(self, request: Request, id: str) -> Response:
        """The rounds, or a league's waves, that have been paired."""
        query = parsed(RoundQuerySerializer, request.query_params)
        return paginated_response(self, self.get_object().rounds.filter(**query), RoundSerializer)

    @extend_schema(parameters=[DivisionQuerySerializer], responses=DivisionSerializer(many=True))
    @action(["get"], detail=True)
    def preview(self, request: Request, id: str) -> Response:
        """A season's divisions, if all who are asked to reconfirm do. Empty once it begins."""
        season = self.get_object()
        only = parsed(DivisionQuerySerializer, request.query_params).get("division")
        groups = season.format.preview_divisions() if season.is_open else []
        rows = [
            {"number": number, "name": season.division_name(number), "entries": group}
            for number, group in enumerate(groups, 1)
            if only in (None, number)
        ]
        return paginated_response(self, rows, DivisionSerializer)

    @extend_schema(
        parameters=[CompetitionLogQuerySerializer],
        responses=CompetitionLogSerializer(many=True),
    )
    @action(["get"], detail=True)
    def log(self, request: Request, id: str) -> Response:
        """The public log, newest first."""
        query = parsed(CompetitionLogQuerySerializer, request.query_params)
        lines: Any = self.get_object().log.filter(**query).listed()
        page: Sequence[LogLine] = self.paginate_queryset(lines) or []
        for line, sentence in zip(page, render_sentences(page), strict=True):
            line.text = sentence
        return self.get_paginated_response(CompetitionLogSerializer(page, many=True).data)

    @extend_schema(request=None, responses=EntrySerializer)
    @action(["post"], detail=True)
    def enter(self, request: Request, id: str) -> Response:
        """Sign up, reconfirm for a new season, or join the waiting list."""
        entry = entries.enter(self.get_object(), account_of(request).player)
        return Response(EntrySerializer(entry).data)

    @extend_schema(request=OnBehalfSerializer)
    @action(["post"], detail=True, url_path="check-in")
    def check_in(self, request: Request, id: str) -> Response:
        """Check in, or as an organiser check someone in."""
        competition, asked = self.get_object(), parsed(OnBehalfSerializer, request.data)
        entries.check_in(competition, player_of(request), self.player_in(competition, asked))
        return self.retrieve(request)

    @extend_schema(request=WithdrawalSerializer)
    @action(["post"], detail=True)
    def withdraw(self, request: Request, id: str) -> Response:
        """Withdraw, or as an organiser withdraw someone."""
        competition, asked = self.get_object(), parsed(WithdrawalSerializer, request.data)
        player = self.player_in(competition, asked)
        entries.withdraw(competition, player_of(request), player, reason=asked["reason"])
        return self.retrieve(request)

    @extend_schema(request=NewChallengeSerializer, responses={201: FixtureSerializer})
    @action(["post"], detail=True)
    def challenge(self, request: Request, id: str) -> Response:
        """Challenge players above you on a ladder. An organiser may do so for a guest."""
        ladder, asked = self.get_object(), parsed(NewChallengeSerializer, request.data)
        challenger = self.player_in(ladder, asked)
        defenders = [entries.entrant_named(ladder, name) for name in asked["defenders"]]
        made = challenges.challenge(ladder, player_of(request), challenger, defenders)
        return Response(FixtureSerializer(made).data, status.HTTP_201_CREATED)

    @extend_schema(request=RosterSerializer, responses=RosterEnteredSerializer)
    @action(["post"], detail=True)
    def roster(self, request: Request, id: str) -> Response:
        """Enter a list of players. For organisers."""
        competition, asked = self.organised(), parsed(RosterSerializer, request.data)
        context = {"warnings": enter_roster(competition, player_of(request), **asked)}
        return Response(RosterEnteredSerializer(self.get_object(), context=context).data)

    start = for_organisers("start", setup.start_now, None, "Begin it, or its waiting round, now.")
    divisions = for_organisers(
        "divisions",
        place_by_hand,
        PlacementsSerializer,
        "Place players in divisions by hand.",
    )
    pause = for_organisers("pause", moderation.pause, RemedySerializer, "Stop all clocks.")
    resume = for_organisers("resume", moderation.resume, RemedySerializer, "Restart the clocks.")
    extend = for_organisers(
        "extend", moderation.extend, ExtensionSerializer, "Give all games in play more time."
    )
    retract_extension = for_organisers(
        "retract_extension",
        moderation.retract_extension,
        RemedySerializer,
        "Take back the extra time of all games in play.",
    )
    redraw = for_organisers(
        "redraw", moderation.redraw, RemedySerializer, "Pair the next unplayed round again."
    )
    swap = for_organisers(
        "swap", moderation.swap, SwapSerializer, "Exchange two seats in that round."
    )
    close = for_organisers("close", setup.close_ladder, RemedySerializer, "End a ladder.")
    cancel = for_organisers("cancel", cancelling.cancel, RemedySerializer, "Call it off.")
    restore = for_organisers(
        "restore", cancelling.restore, RemedySerializer, "Take back its cancellation."
    )
    next_season = for_organisers(
        "next_season", setup.open_next_season, None, "Open the season after the last."
    )

    def organised(self) -> Competition:
        competition = self.get_object()
        require_organiser(competition.club, player_of(self.request))
        return competition

    def player_in(self, competition: Competition, asked: dict[str, Any]) -> Player:
        if "player" in asked:
            return entries.entrant_named(competition, asked["player"])
        return account_of(self.request).player
