"""The route for the site's own club."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from portal.api.parsing import parsed
from portal.api.serializers.houseclub import HouseClubSerializer, HouseSwitchSerializer
from portal.houseclub import services
from portal.houseclub.queries import current_club, listings
from portal.solo.services.moderation import staff_of


class HouseClubView(APIView):
    @extend_schema(responses=HouseClubSerializer)
    def get(self, request: Request) -> Response:
        """The site's own club, with its competitions and their leaders."""
        club = current_club()
        found = listings(club, None) if club else []
        answer = {"on": club is not None, "club": club, "competitions": found}
        return Response(HouseClubSerializer(answer).data)

    @extend_schema(request=HouseSwitchSerializer, responses=HouseClubSerializer)
    def put(self, request: Request) -> Response:
        """For staff: switch it on, or switch it off and cancel its competitions until then."""
        services.switch(staff_of(request), **parsed(HouseSwitchSerializer, request.data))
        return self.get(request)
