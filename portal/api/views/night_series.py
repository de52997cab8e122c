"""The routes that plan and list a club's nights, those under `series/`, and calendar feeds."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, status, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from portal.accounts.identity import account_of, player_of
from portal.api.parsing import filters, parsed
from portal.api.serializers.filters import CalendarFilter, MemberFilter, NameFilter
from portal.api.serializers.nights import (
    CalendarFeedSerializer,
    NewCalendarFeedSerializer,
    NightQuerySerializer,
    NightSerializer,
    NightStandingSerializer,
    SeriesSerializer,
)
from portal.api.views.base import paginated_response
from portal.api.views.nights import standings_response
from portal.api.views.of_club import OfClubView
from portal.clubs.models import Club
from portal.clubs.services.membership import require_organiser
from portal.nights.models import Feed, Night, Series
from portal.nights.queries.standings import series_standings
from portal.nights.services import feeds, planning


class ClubNights(OfClubView):
    serializer_class = NightSerializer

    @extend_schema(parameters=[NightQuerySerializer], responses=NightSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The club's nights to come, one for each date, up to a year ahead."""
        club, query = self.club(), parsed(NightQuerySerializer, request.query_params)
        is_past = query.pop("past")
        nights = Night.objects.of_club(club).filter(**query).with_answers(player_of(request))
        return paginated_response(
            self, nights.past() if is_past else nights.upcoming(), NightSerializer
        )

    @extend_schema(request=SeriesSerializer, responses={201: NightSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Plan one night or a repeating one, and get its first date. For organisers."""
        club, me = self.organised_club(), account_of(request).player
        series = planning.create_series(club, me, **parsed(SeriesSerializer, request.data))
        first = series.nights.with_answers(me).earliest("starts_at")
        return Response(NightSerializer(first).data, status.HTTP_201_CREATED)


class ClubSeries(OfClubView):
    serializer_class = SeriesSerializer

    @extend_schema(parameters=[NameFilter], responses=SeriesSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The club's series of nights, the newest first. A single night is a series of one."""
        rows = self.club().night_series.filter(**filters(NameFilter, request))
        return paginated_response(self, rows.order_by("-pk"), SeriesSerializer)


class SeriesViewSet(mixins.RetrieveModelMixin, viewsets.GenericViewSet[Series]):
    """What the dates of a club night share."""

    queryset = Series.objects.none()
    serializer_class = SeriesSerializer
    lookup_field = "public_id"
    lookup_url_kwarg = "id"

    def get_queryset(self) -> QuerySet[Series]:
        return Series.objects.filter(club__in=Club.objects.visible_to(player_of(self.request)))

    def partial_update(self, request: Request, id: str) -> Response:
        """Change the nights to come. One that keeps its day keeps its answers. For organisers."""
        series, me = self.get_object(), account_of(request).player
        require_organiser(series.club, me)
        serializer = SeriesSerializer(data=request.data, partial=True)
        serializer.is_valid(raise_exception=True)
        planning.change_series(series, me, **serializer.validated_data)
        return self.retrieve(request)

    def destroy(self, request: Request, id: str) -> Response:
        """Delete the nights to come. If none was held, the series goes too. For organisers."""
        planning.end_series(self.get_object(), account_of(request).player)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(parameters=[MemberFilter], responses=NightStandingSerializer(many=True))
    @action(["get"], detail=True)
    def standings(self, request: Request, id: str) -> Response:
        """Its standings, from each player's best nights. Empty unless it has `best_of`."""
        return standings_response(self, series_standings(self.get_object()))


@extend_schema_view(list=extend_schema(parameters=[CalendarFilter]))
class CalendarViewSet(mixins.ListModelMixin, viewsets.GenericViewSet[Feed]):
    """Your secret addresses of iCalendar feeds."""

    queryset = Feed.objects.none()
    serializer_class = CalendarFeedSerializer
    permission_classes = [IsAuthenticated]
    lookup_field = "public_id"
    lookup_url_kwarg = "id"

    def get_queryset(self) -> QuerySet[Feed]:
        own = account_of(self.request).player.feeds.select_related("club")
        return own.filter(**filters(CalendarFilter, self.request))

    @extend_schema(request=NewCalendarFeedSerializer, responses={201: CalendarFeedSerializer})
    def create(self, request: Request) -> Response:
        """Get your secret address for one club's nights, or without `club` for all of yours."""
        me = account_of(request).player
        slug = parsed(NewCalendarFeedSerializer, request.data).get("club")
        club = get_object_or_404(Club.objects.visible_to(me), slug=slug) if slug else None
        return Response(self.get_serializer(feeds.feed_for(me, club)).data, status.HTTP_201_CREATED)

    def destroy(self, request: Request, id: str) -> Response:
        """Revoke an address."""
        feeds.revoke(account_of(request).player, id)
        return Response(status=status.HTTP_204_NO_CONTENT)
