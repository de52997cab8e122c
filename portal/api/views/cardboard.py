"""The routes of cardboard games: `clubs/SLUG/results/`, and those under `results/`."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from portal.accounts.identity import account_of, player_of
from portal.api.parsing import parsed
from portal.api.serializers.cardboard import (
    CardboardGameSerializer,
    CardboardQuerySerializer,
    CardboardReportSerializer,
    CardboardRulingSerializer,
    NewCardboardGameSerializer,
)
from portal.api.serializers.fixtures import ConfirmationSerializer, RulingSerializer
from portal.api.views.base import paginated_response
from portal.api.views.of_club import OfClubView
from portal.api.views.organising import for_organisers
from portal.cardboard.models import CardboardGame, CardboardGameQuerySet
from portal.cardboard.services import games
from portal.clubs.services.membership import require_organiser


def _with_reports(rows: CardboardGameQuerySet) -> QuerySet[CardboardGame]:
    return rows.listed().prefetch_related("reports__author")


class ClubResults(OfClubView):
    serializer_class = CardboardGameSerializer

    @extend_schema(
        parameters=[CardboardQuerySerializer], responses=CardboardGameSerializer(many=True)
    )
    def get(self, request: Request, slug: str) -> Response:
        """The club's cardboard games, the latest first."""
        club, query = self.club(), parsed(CardboardQuerySerializer, request.query_params)
        rows = _with_reports(CardboardGame.objects.filter(club=club, **query))
        return paginated_response(self, rows, CardboardGameSerializer)

    @extend_schema(
        request=NewCardboardGameSerializer,
        responses={200: CardboardGameSerializer, 201: CardboardGameSerializer},
    )
    def post(self, request: Request, slug: str) -> Response:
        """Record a cardboard game. For members.

        A rival or an organiser confirms it, and an organiser's own entry stands at once. If the
        club has the game already, this confirms that one, and the status is 200.
        """
        club, me = self.club(), account_of(request).player
        games.require_member(club, me)
        made, is_new = games.record_game(
            club, me, **parsed(NewCardboardGameSerializer, request.data)
        )
        game = _with_reports(CardboardGame.objects.filter(pk=made.pk)).get()
        code = status.HTTP_201_CREATED if is_new else status.HTTP_200_OK
        return Response(CardboardGameSerializer(game).data, code)


class ResultViewSet(mixins.RetrieveModelMixin, viewsets.GenericViewSet[CardboardGame]):
    """A game over the table that belongs to no competition."""

    queryset = CardboardGame.objects.none()
    serializer_class = CardboardGameSerializer
    lookup_field = "public_id"
    lookup_url_kwarg = "id"

    def get_queryset(self) -> QuerySet[CardboardGame]:
        return _with_reports(CardboardGame.objects.visible_to(player_of(self.request)))

    @extend_schema(request=CardboardReportSerializer)
    @action(["post"], detail=True)
    def report(self, request: Request, id: str) -> Response:
        """Enter the result of your game. One that differs from a rival's disputes it."""
        game, asked = self.get_object(), parsed(CardboardReportSerializer, request.data)
        games.report(game, account_of(request).player, **asked)
        return self.retrieve(request)

    @extend_schema(request=ConfirmationSerializer)
    @action(["post"], detail=True)
    def confirm(self, request: Request, id: str) -> Response:
        """Agree to a report as a rival, or make it the result as an organiser."""
        game, asked = self.get_object(), parsed(ConfirmationSerializer, request.data)
        games.confirm(game, account_of(request).player, **asked)
        return self.retrieve(request)

    def destroy(self, request: Request, id: str) -> Response:
        """Take back a game that is not confirmed yet, as whoever recorded it or an organiser."""
        games.withdraw(self.get_object(), account_of(request).player)
        return Response(status=status.HTTP_204_NO_CONTENT)

    result = for_organisers(
        "result", games.set_result, CardboardRulingSerializer, "Set or correct its result."
    )
    void = for_organisers("void", games.void, RulingSerializer, "Make it count for nothing.")
    restore = for_organisers("restore", games.restore, RulingSerializer, "Take back a voiding.")

    def organised(self) -> CardboardGame:
        game = self.get_object()
        require_organiser(game.club, player_of(self.request))
        return game
