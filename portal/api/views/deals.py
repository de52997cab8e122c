"""The routes under `competitions/ID/` for a duplicate competition's deals."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from portal.accounts.identity import account_of, player_of
from portal.api.parsing import parsed
from portal.api.serializers.deals import (
    AttemptRemedySerializer,
    ComparisonSerializer,
    DealQuerySerializer,
    DealRemedySerializer,
    DealResultQuerySerializer,
    DealResultSerializer,
    DealSerializer,
    PartingQuerySerializer,
)
from portal.api.serializers.matches import MatchSerializer
from portal.api.views.base import paginated_response
from portal.api.views.organising import for_organisers
from portal.competitions.models import Competition, Deal
from portal.competitions.queries.comparisons import compare, finished_games
from portal.competitions.queries.deals import own_matches, pars, results_of
from portal.competitions.services.deals import close_deal, play, restore_attempt, void_attempt
from portal.core.exceptions import Conflict
from portal.matches.payloads import MatchPayload
from portal.matches.runtime import LiveMatch

ONE_DEAL = r"deals/(?P<number>[0-9]+)"
NUMBER = OpenApiParameter("number", int, OpenApiParameter.PATH)


class DealRoutes(viewsets.GenericViewSet[Competition]):
    @extend_schema(request=None, responses=MatchSerializer)
    @action(["post"], detail=True)
    def play(self, request: Request, id: str) -> Response:
        """Your one attempt at the open deal. Asking again gives the same match. For entrants."""
        competition, me = self.get_object(), account_of(request).player
        return Response(MatchPayload(LiveMatch(play(competition, me))).for_player(me))

    @extend_schema(parameters=[DealQuerySerializer], responses=DealSerializer(many=True))
    @action(["get"], detail=True)
    def deals(self, request: Request, id: str) -> Response:
        """The deals that have been opened, first to last."""
        competition, query = self.get_object(), parsed(DealQuerySerializer, request.query_params)
        mine, par = own_matches(competition, player_of(request)), pars(competition)
        rows = [
            {"deal": deal, "match": mine.get(deal.number), "par": par.get(deal.number)}
            for deal in competition.deals.filter(**query)
        ]
        return paginated_response(self, rows, DealSerializer)

    @extend_schema(
        parameters=[NUMBER, DealResultQuerySerializer], responses=DealResultSerializer(many=True)
    )
    @action(["get"], detail=True, url_path=f"{ONE_DEAL}/results")
    def deal_results(self, request: Request, id: str, number: str) -> Response:
        """A closed deal's results, best first. An open deal gives 409."""
        results = results_of(self._closed_deal(number))
        only = parsed(DealResultQuerySerializer, request.query_params).get("player")
        rows = [each for each in results if only in (None, each.player.handle)]
        return paginated_response(self, rows, DealResultSerializer)

    @extend_schema(parameters=[NUMBER, PartingQuerySerializer], responses=ComparisonSerializer)
    @action(["get"], detail=True, url_path=f"{ONE_DEAL}/parting")
    def deal_parting(self, request: Request, id: str, number: str) -> Response:
        """The turn at which two games of a closed deal parted."""
        deal = self._closed_deal(number)
        games = finished_games(deal, results_of(deal), player_of(request))
        comparison = compare(games, **parsed(PartingQuerySerializer, request.query_params))
        if comparison is None:
            raise Conflict("This deal has fewer than two finished games.", "too_few")
        return Response(ComparisonSerializer(comparison).data)

    close_deal = for_organisers(
        "close_deal", close_deal, DealRemedySerializer, "Close the open deal early."
    )
    void_attempt = for_organisers(
        "void_attempt", void_attempt, AttemptRemedySerializer, "Void a game of a closed deal."
    )
    restore_attempt = for_organisers(
        "restore_attempt", restore_attempt, AttemptRemedySerializer, "Let it count again."
    )

    def _closed_deal(self, number: str) -> Deal:
        deal: Deal = get_object_or_404(self.get_object().deals, number=int(number[:9]))
        if not deal.is_closed:
            raise Conflict(f"{deal} is still open, so its games are sealed.", "sealed")
        return deal
