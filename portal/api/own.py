"""An account's notices and holiday."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import generics
from rest_framework import serializers as s
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from portal.accounts import holidays
from portal.accounts.identity import account_of
from portal.accounts.models import Holiday, Notice
from portal.api.parsing import parsed


class NoticeSerializer(s.ModelSerializer[Notice]):
    class Meta:
        model = Notice
        fields = ["text", "path", "created_at", "read"]


class NoticeQuerySerializer(s.Serializer[Any]):
    after = s.DateTimeField(required=False, source="created_at__gt")


class HolidaySerializer(s.Serializer[Any]):
    days = s.IntegerField(write_only=True, min_value=0, help_text="0 ends the present holiday.")
    until = s.DateTimeField(read_only=True, allow_null=True)
    days_left = s.IntegerField(read_only=True, help_text="Of the allowance for twelve months.")


class Notices(generics.GenericAPIView[Notice]):
    queryset = Notice.objects.none()
    permission_classes = [IsAuthenticated]

    @extend_schema(parameters=[NoticeQuerySerializer], responses=NoticeSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your pairings, challenges, results and other news, newest first."""
        query = parsed(NoticeQuerySerializer, request.query_params)
        page = self.paginate_queryset(account_of(request).notices.filter(**query))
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


urlpatterns = [path("me/notices/", Notices.as_view()), path("me/holiday/", OwnHoliday.as_view())]
