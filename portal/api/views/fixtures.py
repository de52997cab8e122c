"""The routes under `fixtures/`: the single games of competitions."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from portal.accounts.identity import account_of, player_of
from portal.api.parsing import parsed
from portal.api.serializers.competitions import (
    ExtensionSerializer,
    RemedySerializer,
)
from portal.api.serializers.fixtures import (
    AdjudicationSerializer,
    ConfirmationSerializer,
    FixtureQuerySerializer,
    FixtureSerializer,
    ReportSerializer,
    RulingSerializer,
    SubstitutionSerializer,
)
from portal.api.views.base import paginated_response
from portal.api.views.organising import for_organisers
from portal.clubs.services.membership import require_organiser
from portal.competitions.models import Fixture
from portal.competitions.services import (
    challenges,
    moderation,
    reports,
    rulings,
)


class FixtureViewSet(mixins.RetrieveModelMixin, viewsets.GenericViewSet[Fixture]):
    """One table of a round, a bye, or a challenge on a ladder."""

    queryset = Fixture.objects.none()
    serializer_class = FixtureSerializer
    lookup_field = "public_id"
    lookup_url_kwarg = "id"

    def get_queryset(self) -> QuerySet[Fixture]:
        visible: QuerySet[Fixture] = Fixture.objects.visible_to(player_of(self.request)).listed()
        return visible.prefetch_related("reports__author")

    @extend_schema(parameters=[FixtureQuerySerializer])
    def list(self, request: Request) -> Response:
        """The fixtures that you may see, round by round."""
        query = parsed(FixtureQuerySerializer, request.query_params)
        return paginated_response(self, self.get_queryset().filter(**query), FixtureSerializer)

    @extend_schema(request=ReportSerializer)
    @action(["post"], detail=True)
    def report(self, request: Request, id: str) -> Response:
        """Enter the result of your game over the table, for a rival or an organiser to confirm."""
        fixture, asked = self.get_object(), parsed(ReportSerializer, request.data)
        reports.report(fixture, account_of(request).player, **asked)
        return self.retrieve(request)

    @extend_schema(request=ConfirmationSerializer)
    @action(["post"], detail=True)
    def confirm(self, request: Request, id: str) -> Response:
        """Agree to a report as a rival, or make it the result as an organiser."""
        fixture, asked = self.get_object(), parsed(ConfirmationSerializer, request.data)
        reports.confirm(fixture, account_of(request).player, **asked)
        return self.retrieve(request)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def accept(self, request: Request, id: str) -> Response:
        """Accept a challenge."""
        challenges.accept(self.get_object(), account_of(request).player)
        return self.retrieve(request)

    @extend_schema(request=None, responses={204: None})
    @action(["post"], detail=True)
    def decline(self, request: Request, id: str) -> Response:
        """Decline a challenge, at the cost of ignoring it."""
        challenges.decline(self.get_object(), account_of(request).player)
        return Response(status=status.HTTP_204_NO_CONTENT)

    def destroy(self, request: Request, id: str) -> Response:
        """Take back a challenge that has not begun, as its maker or an organiser."""
        challenges.retract(self.get_object(), player_of(request))
        return Response(status=status.HTTP_204_NO_CONTENT)

    result = for_organisers(
        "result", rulings.set_result, AdjudicationSerializer, "Adjudicate or correct it."
    )
    substitute = for_organisers(
        "substitute", moderation.substitute, SubstitutionSerializer, "Put someone in a seat."
    )
    extend = for_organisers("extend", moderation.extend, ExtensionSerializer, "Give it more time.")
    retract_extension = for_organisers(
        "retract_extension",
        moderation.retract_extension,
        RemedySerializer,
        "Take back its extra time.",
    )
    void = for_organisers(
        "void", rulings.void, RulingSerializer, "Make it count for nothing in the club."
    )
    restore = for_organisers(
        "restore", rulings.restore, RulingSerializer, "Take back a voiding or correction."
    )
    replay = for_organisers(
        "replay", rulings.replay, RulingSerializer, "Have it played again from the start."
    )

    def organised(self) -> Fixture:
        fixture = self.get_object()
        require_organiser(fixture.competition.club, player_of(self.request))
        return fixture
