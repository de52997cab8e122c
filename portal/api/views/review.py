"""API views for reviews, retries and points lost."""

from drf_spectacular.utils import extend_schema
from rest_framework import generics, status
from rest_framework.decorators import api_view, permission_classes
from rest_framework.generics import get_object_or_404
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from portal.accounts.identity import account_of, player_of
from portal.api.authentication import PlayerOrReadOnly
from portal.api.parsing import filters, parsed, requested_game
from portal.api.serializers.filters import ReviewFilter
from portal.api.serializers.matches import MatchSerializer
from portal.api.serializers.reference import GameQuerySerializer
from portal.api.serializers.review import (
    PointsLostSerializer,
    PositionSerializer,
    RequestedReviewSerializer,
    ReviewSerializer,
)
from portal.api.views.base import paginated_response
from portal.listings.players import player_or_404
from portal.matches.payloads import MatchPayload
from portal.matches.runtime import LiveMatch
from portal.records.models import Record
from portal.review.models import Review
from portal.review.queries import progress
from portal.review.queries.reviews import review_data
from portal.review.services.retries import try_again
from portal.review.services.reviews import request_review


class RecordReview(APIView):
    permission_classes = [PlayerOrReadOnly]
    serializer_class = ReviewSerializer

    def get(self, request: Request, id: str) -> Response:
        """The game's review, as far as it has come. 403 while the seed is secret."""
        return Response(review_data(_record(request, id)))

    @extend_schema(request=None)
    def post(self, request: Request, id: str) -> Response:
        """Ask for the review. Asking again changes nothing."""
        record = _record(request, id)
        request_review(record, player_of(request))
        return Response(review_data(record))


class RequestedReviews(generics.GenericAPIView[Review]):
    queryset = Review.objects.none()
    permission_classes = [IsAuthenticated]

    @extend_schema(parameters=[ReviewFilter], responses=RequestedReviewSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The reviews that you asked for, newest first."""
        me = account_of(request).player
        reviews = me.reviews.filter(record__in=Record.objects.visible_to(me))
        reviews = reviews.filter(**filters(ReviewFilter, request))
        rows = reviews.select_related("record").order_by("-requested_at", "-pk")
        return paginated_response(self, rows, RequestedReviewSerializer)


@extend_schema(request=PositionSerializer, responses={201: MatchSerializer})
@api_view(["POST"])
@permission_classes([PlayerOrReadOnly])
def retry(request: Request, id: str) -> Response:
    """Play on from a position of this game. The match is private and unrated, against bots."""
    record, me = _record(request, id), player_of(request)
    match = try_again(record, me, **parsed(PositionSerializer, request.data))
    return Response(MatchPayload(LiveMatch(match)).for_player(me), status.HTTP_201_CREATED)


@extend_schema(parameters=[GameQuerySerializer], responses=PointsLostSerializer)
@api_view(["GET"])
def points_lost(request: Request, handle: str) -> Response:
    """What a player's choices cost in their latest reviewed games, and where the points went."""
    viewer = player_of(request)
    lost = progress.points_lost(player_or_404(viewer, handle), viewer, requested_game(request))
    return Response(PointsLostSerializer(lost).data)


def _record(request: Request, id: str) -> Record:
    return get_object_or_404(Record.objects.visible_to(player_of(request)), public_id=id)
