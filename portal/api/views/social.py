"""API views for blocks, following, and who is online."""

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import status, viewsets
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from portal.accounts.identity import account_of, player_of
from portal.accounts.models import Player
from portal.api.parsing import parsed
from portal.api.serializers.social import (
    BlockQuerySerializer,
    BlockSerializer,
    FollowQuerySerializer,
    FollowSerializer,
    NamedPlayerSerializer,
    OnlinePlayerSerializer,
    OnlineQuerySerializer,
    PrivacySerializer,
)
from portal.api.views.base import SequenceListView, paginated_response
from portal.social import services
from portal.social.models import Block, Follow
from portal.social.queries import follows_of, online_players, privacy_of

PLAYER = OpenApiParameter("player", str, OpenApiParameter.PATH)


class BlockViewSet(viewsets.GenericViewSet[Block]):
    queryset = Block.objects.none()
    serializer_class = BlockSerializer
    permission_classes = [IsAuthenticated]
    lookup_url_kwarg = "player"
    lookup_value_regex = "[^/]+"

    @extend_schema(parameters=[BlockQuerySerializer])
    def list(self, request: Request) -> Response:
        """The players whom you have blocked."""
        query = parsed(BlockQuerySerializer, request.query_params)
        blocks = account_of(request).player.blocks.filter(**query).select_related("blocked")
        return paginated_response(self, blocks.order_by("blocked__name"), BlockSerializer)

    @extend_schema(request=NamedPlayerSerializer)
    def create(self, request: Request) -> Response:
        """Block someone. They cannot contact you or sit with you, except in a competition."""
        name = parsed(NamedPlayerSerializer, request.data)["player"]
        made = services.block(account_of(request).player, name)
        return Response(BlockSerializer(made).data, status.HTTP_201_CREATED)

    @extend_schema(parameters=[PLAYER])
    def destroy(self, request: Request, player: str) -> Response:
        """Unblock them."""
        services.unblock(account_of(request).player, player)
        return Response(status=status.HTTP_204_NO_CONTENT)


class FollowViewSet(viewsets.GenericViewSet[Follow]):
    queryset = Follow.objects.none()
    serializer_class = FollowSerializer
    permission_classes = [IsAuthenticated]
    lookup_url_kwarg = "player"
    lookup_value_regex = "[^/]+"

    @extend_schema(parameters=[FollowQuerySerializer])
    def list(self, request: Request) -> Response:
        """The players whom you follow, with those who are online first."""
        query = parsed(FollowQuerySerializer, request.query_params)
        follows = follows_of(account_of(request).player).filter(**query)
        return paginated_response(self, follows, FollowSerializer)

    @extend_schema(request=NamedPlayerSerializer)
    def create(self, request: Request) -> Response:
        """Follow someone."""
        me = account_of(request).player
        made = services.follow(me, parsed(NamedPlayerSerializer, request.data)["player"])
        found = follows_of(me).get(pk=made.pk)
        return Response(FollowSerializer(found).data, status.HTTP_201_CREATED)

    @extend_schema(parameters=[PLAYER])
    def destroy(self, request: Request, player: str) -> Response:
        """Stop following them."""
        services.unfollow(account_of(request).player, player)
        return Response(status=status.HTTP_204_NO_CONTENT)


@extend_schema(parameters=[OnlineQuerySerializer])
class OnlinePlayers(SequenceListView):
    """The players who are online, and let you see it."""

    serializer_class = OnlinePlayerSerializer

    def get_queryset(self) -> QuerySet[Player]:
        query = parsed(OnlineQuerySerializer, self.request.query_params)
        return online_players(player_of(self.request)).filter(**query).order_by("name")


class OwnPrivacy(APIView):
    permission_classes = [IsAuthenticated]
    serializer_class = PrivacySerializer

    def get(self, request: Request) -> Response:
        """Who sees that you are online."""
        return Response(PrivacySerializer(privacy_of(account_of(request).player)).data)

    def put(self, request: Request) -> Response:
        """Choose who sees that you are online."""
        services.set_privacy(account_of(request).player, **parsed(PrivacySerializer, request.data))
        return self.get(request)
