from typing import Any

from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from portal.accounts.identity import player_of
from portal.api import stats_shapes as shapes
from portal.api.figures import Rows, game_asked, takes
from portal.api.parsing import GameField, parsed
from portal.stats.careers import Profile, head_to_head
from portal.stats.characters import Survey, character_or_404
from portal.stats.filters import CareerFilters, FigureFilters
from portal.stats.history import HistoryFilters, outings
from portal.stats.players import player_or_404, search_players


class SurveyRows(Rows):
    @property
    def survey(self) -> Survey:
        return Survey(FigureFilters(self.request, game_asked(self.request)).selection)


@takes(FigureFilters)
class Characters(SurveyRows):
    """Figures for each character."""

    serializer_class = shapes.CharacterFiguresSerializer

    def get_queryset(self) -> Any:
        return self.survey.characters()


@takes(FigureFilters)
class BestPlayers(SurveyRows):
    """A character's ten best players. Of the filters, only the club and the bots apply."""

    serializer_class = shapes.PlayerFiguresSerializer

    def get_queryset(self) -> Any:
        survey = self.survey
        return survey.best_players(character_or_404(survey.game, self.kwargs["character"]))


@takes(FigureFilters)
class Traits(SurveyRows):
    """Figures for each ability card, species and bonus."""

    serializer_class = shapes.TraitFiguresSerializer

    def get_queryset(self) -> Any:
        return self.survey.traits()


@takes(FigureFilters)
class Matchups(SurveyRows):
    """How often each character placed ahead of each other."""

    serializer_class = shapes.MatchupSerializer

    def get_queryset(self) -> Any:
        survey = self.survey
        return [row for character in survey.game.characters for row in survey.matchups(character)]


@takes(FigureFilters)
class Positions(SurveyRows):
    """Seat advantage: figures for each position in the opening turn order."""

    serializer_class = shapes.PositionFiguresSerializer

    def get_queryset(self) -> Any:
        return self.survey.positions()


@takes(HistoryFilters)
class Appearances(Rows):
    """The games behind the figures, a row for each seat, latest first."""

    serializer_class = shapes.OutingSerializer

    def get_queryset(self) -> Any:
        return HistoryFilters(self.request, game_asked(self.request)).appearances()

    def paginate_queryset(self, queryset: Any) -> Any:
        return outings(super().paginate_queryset(queryset) or [])


@extend_schema(parameters=[OpenApiParameter("q", description="Part of a name.")])
class Players(Rows):
    """Players, by name."""

    serializer_class = shapes.PlayerNameSerializer

    def get_queryset(self) -> Any:
        return search_players(player_of(self.request), self.request.query_params.get("q", ""))


RATING_LIST = OpenApiParameter("list", description="For `standing`: site, practice or club:SLUG.")


@extend_schema(parameters=[RATING_LIST])
class PlayerProfile(APIView):
    @takes(CareerFilters, responses=shapes.ProfileSerializer)
    def get(self, request: Request, handle: str) -> Response:
        """A player's figures in one game."""
        filters = CareerFilters(request, game_asked(request))
        player, asked = player_or_404(filters.viewer, handle), request.GET.get("list", "")
        profile = Profile(player, filters.viewer, filters.selection, asked)
        return Response(shapes.ProfileSerializer(profile).data)


class OneGameSerializer(serializers.Serializer[Any]):
    game = GameField(required=False)


@extend_schema(parameters=[OneGameSerializer])
class HeadToHead(Rows):
    """How often one player placed ahead of another, in each game."""

    serializer_class = shapes.HeadToHeadSerializer

    def get_queryset(self) -> Any:
        viewer = player_of(self.request)
        player, rival = (player_or_404(viewer, self.kwargs[name]) for name in ("handle", "rival"))
        game = parsed(OneGameSerializer, self.request.query_params).get("game")
        return [row for row in head_to_head(player, rival, viewer) if game in (None, row.game.name)]


urlpatterns = [
    path("characters/", Characters.as_view()),
    path("characters/<slug:character>/players/", BestPlayers.as_view()),
    path("traits/", Traits.as_view()),
    path("matchups/", Matchups.as_view()),
    path("positions/", Positions.as_view()),
    path("appearances/", Appearances.as_view()),
    path("players/", Players.as_view()),
    path("players/<str:handle>/", PlayerProfile.as_view()),
    path("players/<str:handle>/versus/<str:rival>/", HeadToHead.as_view()),
]
