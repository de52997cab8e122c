"""API views for the caller's own account: identity, notices and holiday."""

from drf_spectacular.utils import extend_schema
from rest_framework import generics
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from portal.accounts.identity import account_of
from portal.accounts.models import Holiday, Notice, Token
from portal.accounts.notifications.wording import render_sentences
from portal.accounts.services import holidays
from portal.api.parsing import parsed
from portal.api.serializers.me import (
    HolidaySerializer,
    MeSerializer,
    NoticeQuerySerializer,
    NoticeSerializer,
)


class Notices(generics.GenericAPIView[Notice]):
    queryset = Notice.objects.none()
    permission_classes = [IsAuthenticated]

    @extend_schema(parameters=[NoticeQuerySerializer], responses=NoticeSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your pairings, challenges, results and other news, newest first."""
        query = parsed(NoticeQuerySerializer, request.query_params)
        user = account_of(request)
        page = self.paginate_queryset(user.notices.filter(listed=True, **query)) or []
        for notice, sentence in zip(page, render_sentences(page, user.zone), strict=True):
            notice.text = sentence
        return self.get_paginated_response(NoticeSerializer(page, many=True).data)


class OwnHoliday(APIView):
    permission_classes = [IsAuthenticated]
    serializer_class = HolidaySerializer

    def get(self, request: Request) -> Response:
        """On holiday your turn-based clocks stand still, and ladders pass you over."""
        player = account_of(request).player
        present = Holiday.objects.current().filter(player=player).first()
        found = {"until": present and present.end, "days_left": holidays.holiday_days_left(player)}
        return Response(HolidaySerializer(found).data)

    def put(self, request: Request) -> Response:
        """Begin a holiday now, or end it."""
        player, days = account_of(request).player, parsed(HolidaySerializer, request.data)["days"]
        if days:
            holidays.start_holiday(player, days)
        else:
            holidays.end_holiday(player)
        return self.get(request)


@extend_schema(responses=MeSerializer)
@api_view(["GET"])
@permission_classes([IsAuthenticated])
def whoami(request: Request) -> Response:
    """Whose token or login this is."""
    user = account_of(request)
    read_only = isinstance(request.auth, Token) and request.auth.read_only
    return Response({"player": user.username, "bot": user.is_bot, "read_only": read_only})
