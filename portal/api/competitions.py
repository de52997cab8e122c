from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter
from rest_framework.serializers import Serializer

from portal.accounts.identity import account_of, player_of
from portal.accounts.models import Player
from portal.api import competition_shapes as shapes
from portal.api.clubs import page_of
from portal.api.parsing import parsed
from portal.clubs.membership import require_organiser
from portal.clubs.models import Club
from portal.competitions import challenges, entries, remedies, reports, setup
from portal.competitions.leagues import preview_divisions
from portal.competitions.models import Competition, Fixture
from portal.competitions.rankings import rankings
from portal.competitions.roster import enter_roster, place_by_hand
from portal.refusals import Conflict


def for_organisers(
    name: str, run: Callable[..., object], shape: type[Serializer[Any]] | None, summary: str
) -> Any:
    """A route that hands its body to an organiser's action, and answers with what it acted on."""

    def route(view: "CompetitionViewSet | FixtureViewSet", request: Request, id: str) -> Response:
        subject = view.organised()
        run(subject, player_of(request), **(parsed(shape, request.data) if shape else {}))
        return view.retrieve(request)

    route.__name__, route.__doc__ = name, f"{summary} For organisers."
    return extend_schema(request=shape)(action(["post"], detail=True)(route))


class CompetitionViewSet(mixins.RetrieveModelMixin, viewsets.GenericViewSet[Competition]):
    """A tournament, a ladder, or one season of a league."""

    queryset = Competition.objects.none()
    serializer_class = shapes.CompetitionSerializer
    lookup_field = "public_id"
    lookup_url_kwarg = "id"

    def get_queryset(self) -> QuerySet[Competition]:
        visible: QuerySet[Competition] = Competition.objects.visible_to(player_of(self.request))
        return visible

    @extend_schema(parameters=[shapes.CompetitionQuerySerializer])
    def list(self, request: Request) -> Response:
        """The competitions that you may see, newest first."""
        query = parsed(shapes.CompetitionQuerySerializer, request.query_params)
        found = self.get_queryset().filter(**query).order_by("-pk")
        return page_of(self, found, shapes.CompetitionSerializer)

    def create(self, request: Request) -> Response:
        """Set one up. Settings that are left out take their usual values. For organisers."""
        me, asked = player_of(request), shapes.CompetitionSerializer(data=request.data).settings()
        club = get_object_or_404(Club.objects.visible_to(me), **asked.pop("club"))
        made = setup.create_competition(club, me, **asked)
        return Response(shapes.CompetitionSerializer(made).data, status.HTTP_201_CREATED)

    def partial_update(self, request: Request, id: str) -> Response:
        """Change its settings. For organisers."""
        competition = self.organised()
        asked = shapes.CompetitionSerializer(data=request.data, partial=True).settings()
        if asked.pop("club", {"slug": competition.club.slug})["slug"] != competition.club.slug:
            raise Conflict("A competition cannot move to another club.")
        setup.change_competition(competition, player_of(request), **asked)
        return self.retrieve(request)

    @extend_schema(
        parameters=[shapes.EntryQuerySerializer], responses=shapes.EntrySerializer(many=True)
    )
    @action(["get"], detail=True)
    def entries(self, request: Request, id: str) -> Response:
        """Its entries, in the order in which they were made."""
        query = parsed(shapes.EntryQuerySerializer, request.query_params)
        found = self.get_object().entries.in_order().filter(**query)
        return page_of(self, found, shapes.EntrySerializer)

    @extend_schema(request=shapes.NewEntrantSerializer, responses={201: shapes.EntrySerializer})
    @entries.mapping.post
    def add_entrant(self, request: Request, id: str) -> Response:
        """Enter someone, even past the cap or after the start. For organisers."""
        competition, asked = self.organised(), parsed(shapes.NewEntrantSerializer, request.data)
        entry = entries.add_entrant(competition, player_of(request), **asked)
        return Response(shapes.EntrySerializer(entry).data, status.HTTP_201_CREATED)

    @extend_schema(
        parameters=[shapes.DivisionQuerySerializer], responses=shapes.StandingSerializer(many=True)
    )
    @action(["get"], detail=True)
    def standings(self, request: Request, id: str) -> Response:
        """The standings, division by division."""
        only = parsed(shapes.DivisionQuerySerializer, request.query_params).get("division")
        tables = [each for each in rankings(self.get_object()) if only in (None, each.division)]
        return page_of(self, [row for t in tables for row in t.rows], shapes.StandingSerializer)

    @extend_schema(
        parameters=[shapes.RoundQuerySerializer], responses=shapes.RoundSerializer(many=True)
    )
    @action(["get"], detail=True)
    def rounds(self, request: Request, id: str) -> Response:
        """The rounds, or a league's waves, that have been paired."""
        query = parsed(shapes.RoundQuerySerializer, request.query_params)
        return page_of(self, self.get_object().rounds.filter(**query), shapes.RoundSerializer)

    @extend_schema(
        parameters=[shapes.DivisionQuerySerializer], responses=shapes.DivisionSerializer(many=True)
    )
    @action(["get"], detail=True)
    def preview(self, request: Request, id: str) -> Response:
        """A season's divisions, if all who are asked to reconfirm do. Empty once it begins."""
        season = self.get_object()
        only = parsed(shapes.DivisionQuerySerializer, request.query_params).get("division")
        groups = preview_divisions(season) if season.is_league and season.is_open else []
        rows = [
            {"number": number, "name": season.division_name(number), "entries": group}
            for number, group in enumerate(groups, 1)
            if only in (None, number)
        ]
        return page_of(self, rows, shapes.DivisionSerializer)

    @extend_schema(
        parameters=[shapes.CompetitionLogQuerySerializer],
        responses=shapes.CompetitionLogSerializer(many=True),
    )
    @action(["get"], detail=True)
    def log(self, request: Request, id: str) -> Response:
        """The public log, newest first."""
        query = parsed(shapes.CompetitionLogQuerySerializer, request.query_params)
        lines = self.get_object().log.filter(**query).listed()
        return page_of(self, lines, shapes.CompetitionLogSerializer)

    @extend_schema(request=None, responses=shapes.EntrySerializer)
    @action(["post"], detail=True)
    def enter(self, request: Request, id: str) -> Response:
        """Sign up, reconfirm for a new season, or join the waiting list."""
        entry = entries.enter(self.get_object(), account_of(request).player)
        return Response(shapes.EntrySerializer(entry).data)

    @extend_schema(request=shapes.OnBehalfSerializer)
    @action(["post"], detail=True, url_path="check-in")
    def check_in(self, request: Request, id: str) -> Response:
        """Check in, or as an organiser check someone in."""
        competition, asked = self.get_object(), parsed(shapes.OnBehalfSerializer, request.data)
        entries.check_in(competition, player_of(request), self.player_in(competition, asked))
        return self.retrieve(request)

    @extend_schema(request=shapes.WithdrawalSerializer)
    @action(["post"], detail=True)
    def withdraw(self, request: Request, id: str) -> Response:
        """Withdraw, or as an organiser withdraw someone."""
        competition, asked = self.get_object(), parsed(shapes.WithdrawalSerializer, request.data)
        player = self.player_in(competition, asked)
        entries.withdraw(competition, player_of(request), player, reason=asked["reason"])
        return self.retrieve(request)

    @extend_schema(request=shapes.NewChallengeSerializer, responses={201: shapes.FixtureSerializer})
    @action(["post"], detail=True)
    def challenge(self, request: Request, id: str) -> Response:
        """Challenge players above you on a ladder. An organiser may do so for a guest."""
        ladder, asked = self.get_object(), parsed(shapes.NewChallengeSerializer, request.data)
        challenger = self.player_in(ladder, asked)
        defenders = [entries.entrant_named(ladder, name) for name in asked["defenders"]]
        made = challenges.challenge(ladder, player_of(request), challenger, defenders)
        return Response(shapes.FixtureSerializer(made).data, status.HTTP_201_CREATED)

    start = for_organisers("start", setup.start_now, None, "Begin it, or its waiting round, now.")
    roster = for_organisers(
        "roster", enter_roster, shapes.RosterSerializer, "Enter a list of players."
    )
    divisions = for_organisers(
        "divisions",
        place_by_hand,
        shapes.PlacementsSerializer,
        "Place players in divisions by hand.",
    )
    pause = for_organisers("pause", remedies.pause, shapes.RemedySerializer, "Stop all clocks.")
    resume = for_organisers(
        "resume", remedies.resume, shapes.RemedySerializer, "Restart the clocks."
    )
    extend = for_organisers(
        "extend", remedies.extend, shapes.ExtensionSerializer, "Give all games in play more time."
    )
    redraw = for_organisers(
        "redraw", remedies.redraw, shapes.RemedySerializer, "Pair the next unplayed round again."
    )
    swap = for_organisers(
        "swap", remedies.swap, shapes.SwapSerializer, "Exchange two seats in that round."
    )
    close = for_organisers("close", setup.close_ladder, shapes.RemedySerializer, "End a ladder.")
    cancel = for_organisers("cancel", setup.cancel, shapes.RemedySerializer, "Call it off.")

    def organised(self) -> Competition:
        competition = self.get_object()
        require_organiser(competition.club, player_of(self.request))
        return competition

    def player_in(self, competition: Competition, asked: dict[str, Any]) -> Player:
        if "player" in asked:
            return entries.entrant_named(competition, asked["player"])
        return account_of(self.request).player


class FixtureViewSet(mixins.RetrieveModelMixin, viewsets.GenericViewSet[Fixture]):
    """One table of a round, a bye, or a challenge on a ladder."""

    queryset = Fixture.objects.none()
    serializer_class = shapes.FixtureSerializer
    lookup_field = "public_id"
    lookup_url_kwarg = "id"

    def get_queryset(self) -> QuerySet[Fixture]:
        visible: QuerySet[Fixture] = Fixture.objects.visible_to(player_of(self.request)).listed()
        return visible

    @extend_schema(parameters=[shapes.FixtureQuerySerializer])
    def list(self, request: Request) -> Response:
        """The fixtures that you may see, round by round."""
        query = parsed(shapes.FixtureQuerySerializer, request.query_params)
        return page_of(self, self.get_queryset().filter(**query), shapes.FixtureSerializer)

    @extend_schema(request=shapes.ReportSerializer)
    @action(["post"], detail=True)
    def report(self, request: Request, id: str) -> Response:
        """Enter the result of your game over the table, for a rival or an organiser to confirm."""
        fixture, asked = self.get_object(), parsed(shapes.ReportSerializer, request.data)
        reports.report(fixture, account_of(request).player, **asked)
        return self.retrieve(request)

    @extend_schema(request=shapes.ConfirmationSerializer)
    @action(["post"], detail=True)
    def confirm(self, request: Request, id: str) -> Response:
        """Confirm a reported result, as a rival or an organiser."""
        fixture, asked = self.get_object(), parsed(shapes.ConfirmationSerializer, request.data)
        reports.confirm(fixture, account_of(request).player, **asked)
        return self.retrieve(request)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def accept(self, request: Request, id: str) -> Response:
        """Accept a challenge."""
        challenges.accept(self.get_object(), account_of(request).player)
        return self.retrieve(request)

    def destroy(self, request: Request, id: str) -> Response:
        """Take back a challenge that has not begun, as its maker or an organiser."""
        challenges.retract(self.get_object(), player_of(request))
        return Response(status=status.HTTP_204_NO_CONTENT)

    result = for_organisers(
        "result", remedies.set_result, shapes.AdjudicationSerializer, "Adjudicate or correct it."
    )
    substitute = for_organisers(
        "substitute", remedies.substitute, shapes.SubstitutionSerializer, "Put someone in a seat."
    )
    extend = for_organisers(
        "extend", remedies.extend, shapes.ExtensionSerializer, "Give it more time."
    )
    void = for_organisers(
        "void", remedies.void, shapes.RemedySerializer, "Make it count for nothing."
    )

    def organised(self) -> Fixture:
        fixture = self.get_object()
        require_organiser(fixture.competition.club, player_of(self.request))
        return fixture


router = SimpleRouter()
router.register("competitions", CompetitionViewSet)
router.register("fixtures", FixtureViewSet)
urlpatterns = router.urls
