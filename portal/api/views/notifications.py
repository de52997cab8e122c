"""API views for the caller's push subscriptions and notification settings."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import generics
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from portal.accounts.identity import account_of
from portal.accounts.models import Token
from portal.api.parsing import filters, parsed
from portal.api.serializers.filters import NameFilter
from portal.api.serializers.notifications import (
    NotificationSettingsSerializer,
    PushKeySerializer,
    PushSubscriptionSerializer,
)
from portal.notifications import webpush
from portal.notifications.models import Subscription
from portal.notifications.services import preferences, subscriptions


@extend_schema_view(get=extend_schema(parameters=[NameFilter]))
class PushSubscriptions(generics.ListAPIView[Subscription]):
    """The browsers that get your push messages."""

    queryset = Subscription.objects.none()
    serializer_class = PushSubscriptionSerializer
    permission_classes = [IsAuthenticated]

    def get_queryset(self) -> QuerySet[Subscription]:
        return account_of(self.request).push_subscriptions.filter(
            **filters(NameFilter, self.request)
        )

    @extend_schema(responses={201: PushSubscriptionSerializer})
    def post(self, request: Request) -> Response:
        """Add a browser's subscription. It ends when this login or token does."""
        given = parsed(PushSubscriptionSerializer, request.data)
        holder = request.auth if isinstance(request.auth, Token) else request.session
        agent = request.headers.get("User-Agent", "")
        made = subscriptions.subscribe(
            account_of(request), holder, given["endpoint"], **given["keys"], agent=agent
        )
        return Response(PushSubscriptionSerializer(made).data, status=201)


@extend_schema(responses={204: None})
@api_view(["DELETE"])
@permission_classes([IsAuthenticated])
def end_subscription(request: Request, public_id: str) -> Response:
    """Stop sending push messages to one of your browsers."""
    account_of(request).push_subscriptions.filter(public_id=public_id).delete()
    return Response(status=204)


@extend_schema(responses=PushKeySerializer)
@api_view(["GET"])
@permission_classes([IsAuthenticated])
def push_key(request: Request) -> Response:
    """The site's public key, with which a browser subscribes."""
    return Response({"key": webpush.public_key()})


class NotificationSettings(APIView):
    permission_classes = [IsAuthenticated]
    serializer_class = NotificationSettingsSerializer

    def get(self, request: Request) -> Response:
        """Your channels for each topic, and your quiet hours."""
        return Response(self.serializer_class(preferences.current(account_of(request))).data)

    def patch(self, request: Request) -> Response:
        """Change some of your notification settings. What you leave out stays as it is."""
        changed = preferences.change(
            account_of(request), parsed(self.serializer_class, request.data)
        )
        return Response(self.serializer_class(changed).data)

    def delete(self, request: Request) -> Response:
        """Go back to every channel for every topic, with no quiet hours."""
        preferences.change(account_of(request), preferences.DEFAULTS)
        return Response(status=204)
