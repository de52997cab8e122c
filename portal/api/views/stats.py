"""API views for statistics. They take the same filters as the pages."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from portal.accounts.identity import player_of
from portal.api.parsing import parsed, requested_game
from portal.api.schema import filter_parameters
from portal.api.serializers.stats import (
    CharacterFiguresSerializer,
    HeadToHeadQuerySerializer,
    HeadToHeadSerializer,
    HistoryRowSerializer,
    MatchupSerializer,
    PlayerFiguresSerializer,
    PlayerNameSerializer,
    PositionFiguresSerializer,
    ProfileSerializer,
    TraitFiguresSerializer,
)
from portal.api.views.base import SequenceListView
from portal.clubs.models import Club
from portal.listings.players import player_or_404, search_players
from portal.stats.forms import CareerFilters, FigureFilters, HistoryFilters
from portal.stats.queries.careers import Profile, head_to_head
from portal.stats.queries.characters import GameStats, character_or_404
from portal.stats.queries.history import history_rows


class GameStatsListView(SequenceListView):
    @property
    def stats(self) -> GameStats:
        return GameStats(FigureFilters(self.request, requested_game(self.request)).selection)


@filter_parameters(FigureFilters)
class Characters(GameStatsListView):
    """Figures for each character."""

    serializer_class = CharacterFiguresSerializer

    def get_queryset(self) -> Any:
        return self.stats.characters()


@filter_parameters(FigureFilters)
class BestPlayers(GameStatsListView):
    """A character's ten best players. Of the filters, only the club and the bots apply."""

    serializer_class = PlayerFiguresSerializer

    def get_queryset(self) -> Any:
        stats = self.stats
        return stats.best_players(character_or_404(stats.game, self.kwargs["character"]))


@filter_parameters(FigureFilters)
class Traits(GameStatsListView):
    """Figures for each ability card, species and bonus."""

    serializer_class = TraitFiguresSerializer

    def get_queryset(self) -> Any:
        return self.stats.traits()


@filter_parameters(FigureFilters)
class Matchups(GameStatsListView):
    """How often each character placed ahead of each other."""

    serializer_class = MatchupSerializer

    def get_queryset(self) -> Any:
        stats = self.stats
        return [row for character in stats.game.characters for row in stats.matchups(character)]


@filter_parameters(FigureFilters)
class Positions(GameStatsListView):
    """Seat advantage: figures for each position in the opening turn order."""

    serializer_class = PositionFiguresSerializer

    def get_queryset(self) -> Any:
        return self.stats.positions()


@filter_parameters(HistoryFilters)
class Appearances(SequenceListView):
    """The games behind the figures, a row for each seat, latest first."""

    serializer_class = HistoryRowSerializer

    def get_queryset(self) -> Any:
        return HistoryFilters(self.request, requested_game(self.request)).appearances()

    def paginate_queryset(self, queryset: Any) -> Any:
        return history_rows(super().paginate_queryset(queryset) or [])


@extend_schema(parameters=[OpenApiParameter("q", description="Part of a name.")])
class Players(SequenceListView):
    """Players, by name."""

    serializer_class = PlayerNameSerializer

    def get_queryset(self) -> Any:
        return search_players(player_of(self.request), self.request.query_params.get("q", ""))


RATING_LIST = OpenApiParameter("list", description="For `standing`: site, practice or club:SLUG.")


@extend_schema(parameters=[RATING_LIST])
class PlayerProfile(APIView):
    @filter_parameters(CareerFilters, responses=ProfileSerializer)
    def get(self, request: Request, handle: str) -> Response:
        """A player's figures in one game."""
        filters = CareerFilters(request, requested_game(request))
        player = player_or_404(filters.viewer, handle)
        profile = Profile(player, filters.viewer, filters.selection, request.GET.get("list", ""))
        return Response(ProfileSerializer(profile).data)


@extend_schema(parameters=[HeadToHeadQuerySerializer])
class HeadToHead(SequenceListView):
    """How often one player placed ahead of another, in each game."""

    serializer_class = HeadToHeadSerializer

    def get_queryset(self) -> Any:
        viewer = player_of(self.request)
        player, rival = (player_or_404(viewer, self.kwargs[name]) for name in ("handle", "rival"))
        query = parsed(HeadToHeadQuerySerializer, self.request.query_params)
        clubs = Club.objects.visible_to(viewer)
        club = get_object_or_404(clubs, slug=query["club"]) if "club" in query else None
        rows = head_to_head(player, rival, viewer, club)
        return [row for row in rows if query.get("game") in (None, row.game.name)]
