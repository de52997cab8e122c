"""The routes for running a club: announcements, members' activity, and a season's honours."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import generics, mixins, status, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from portal.accounts.identity import account_of, player_of
from portal.api.parsing import filters, parsed
from portal.api.serializers.clubhouse import (
    AnnouncementSerializer,
    ClubReminderSerializer,
    DebtSerializer,
    HonoursSerializer,
    MemberActivitySerializer,
    RemindedSerializer,
)
from portal.api.serializers.filters import AnnouncementFilter, DebtFilter, MemberFilter
from portal.api.views.base import paginated_response
from portal.api.views.of_club import OfClubView
from portal.clubhouse.models import Announcement
from portal.clubhouse.queries.activity import latest_nights, load_activity, members_with_figures
from portal.clubhouse.queries.debts import debts_by_player
from portal.clubhouse.queries.honours import honours_of
from portal.clubhouse.services import announcements, reminders
from portal.clubs.models import Club
from portal.clubs.services.membership import member_named, require_organiser
from portal.competitions.models import Competition


class ClubAnnouncements(OfClubView):
    serializer_class = AnnouncementSerializer

    @extend_schema(parameters=[AnnouncementFilter], responses=AnnouncementSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The club's announcements, the latest first."""
        rows = self.club().announcements.select_related("author")
        rows = rows.filter(**filters(AnnouncementFilter, request))
        return paginated_response(self, rows, AnnouncementSerializer)

    @extend_schema(responses={201: AnnouncementSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Announce something to the members, by a notice and on Discord. For organisers."""
        club, asked = self.organised_club(), parsed(AnnouncementSerializer, request.data)
        made = announcements.announce(club, account_of(request).player, asked["text"])
        return Response(AnnouncementSerializer(made).data, status.HTTP_201_CREATED)


class AnnouncementViewSet(mixins.RetrieveModelMixin, viewsets.GenericViewSet[Announcement]):
    """An organiser's message to a club."""

    queryset = Announcement.objects.none()
    serializer_class = AnnouncementSerializer
    lookup_field = "public_id"
    lookup_url_kwarg = "id"

    def get_queryset(self) -> QuerySet[Announcement]:
        clubs = Club.objects.visible_to(player_of(self.request))
        return Announcement.objects.filter(club__in=clubs)

    def partial_update(self, request: Request, id: str) -> Response:
        """Correct its text, without telling anyone again. For organisers."""
        found, me = self.get_object(), account_of(request).player
        require_organiser(found.club, me)
        announcements.edit(found, me, parsed(AnnouncementSerializer, request.data)["text"])
        return self.retrieve(request)

    def destroy(self, request: Request, id: str) -> Response:
        """Delete it, with its notices. For organisers."""
        announcements.delete(self.get_object(), account_of(request).player)
        return Response(status=status.HTTP_204_NO_CONTENT)


class ClubActivity(OfClubView):
    serializer_class = MemberActivitySerializer

    @extend_schema(parameters=[MemberFilter], responses=MemberActivitySerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Each member's last game, attendance, timeouts and games owed. For organisers."""
        club = self.organised_club()
        members = members_with_figures(club, player_of(request), latest_nights(club))
        members = members.filter(**filters(MemberFilter, request))
        rows = load_activity(club, self.paginate_queryset(members) or [])
        return self.get_paginated_response(MemberActivitySerializer(rows, many=True).data)


class ClubReminders(OfClubView):
    serializer_class = ClubReminderSerializer

    @extend_schema(responses=RemindedSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Remind those who owe a game, each once a day at most. For organisers."""
        club, asked = self.organised_club(), parsed(ClubReminderSerializer, request.data)
        only = member_named(club, asked["player"]) if asked else None
        reminded = reminders.remind(club, account_of(request).player, only)
        return Response(RemindedSerializer({"reminded": reminded}).data)


class OwnDebts(OfClubView):
    serializer_class = DebtSerializer

    @extend_schema(parameters=[DebtFilter], responses=DebtSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """What you owe this club: games to play, challenges to answer and results to confirm."""
        club, me = self.club(), account_of(request).player
        task = filters(DebtFilter, request).get("task")
        debts = [
            each for each in debts_by_player(club, [me]).get(me, []) if task in (None, each.task)
        ]
        return paginated_response(self, debts, DebtSerializer)


class SeasonHonours(generics.GenericAPIView[Any]):
    serializer_class = HonoursSerializer

    def get(self, request: Request, id: str) -> Response:
        """Its champion, promotions, best score and biggest climb. Empty until it has finished."""
        season = get_object_or_404(Competition.objects.visible_to(player_of(request)), public_id=id)
        return Response(HonoursSerializer(honours_of(season)).data)
