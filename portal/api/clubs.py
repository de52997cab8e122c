from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, status, viewsets
from rest_framework import serializers as s
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from portal.accounts.identity import account_of, player_of
from portal.api.parsing import parsed
from portal.clubs import discord, invitations, membership
from portal.clubs.models import Club, Invitation, Membership, Webhook

HANDLE = OpenApiParameter("handle", str, OpenApiParameter.PATH)
TOKEN = OpenApiParameter("token", str, OpenApiParameter.PATH)


class ClubSerializer(s.ModelSerializer[Club]):
    class Meta:
        model = Club
        fields = ["slug", "name", "description", "open", "private", "created_at"]
        read_only_fields = ["slug", "created_at"]


class ClubQuerySerializer(s.Serializer[Any]):
    name = s.CharField(required=False, help_text="A part of the name.")
    member = s.CharField(required=False, help_text="The handle of a member.")


class MemberSerializer(s.Serializer[Any]):
    player = s.CharField(source="player.name")
    handle = s.CharField(source="player.handle", help_text="Names the player in requests.")
    guest = s.SerializerMethodField()
    organiser = s.BooleanField(source="is_organiser")
    joined_at = s.DateTimeField()

    def get_guest(self, member: Membership) -> bool:
        return member.player.kind == member.player.Kind.GUEST


class MemberQuerySerializer(s.Serializer[Any]):
    organisers = s.BooleanField(default=False, help_text="Only the organisers.")


class RoleSerializer(s.Serializer[Any]):
    organiser = s.BooleanField()


class GuestSerializer(s.Serializer[Any]):
    name = s.CharField(max_length=80)


class InviteSerializer(s.Serializer[Any]):
    player = s.CharField(
        max_length=80,
        required=False,
        help_text="An account to invite, or a guest for a claim link. Without it, for anyone.",
    )


class InvitationQuerySerializer(s.Serializer[Any]):
    club = s.SlugField(required=False, source="club__slug")
    player = s.CharField(required=False, source="player__handle")


class InvitationSerializer(s.Serializer[Any]):
    token = s.CharField()
    club = s.CharField(source="club.slug")
    player = s.CharField(source="player.name", allow_null=True)
    claim = s.BooleanField(source="is_claim")
    path = s.CharField(source="get_absolute_url")
    expires_at = s.DateTimeField()


class WebhookSerializer(s.Serializer[Any]):
    url = s.CharField(max_length=400, allow_blank=True, write_only=True, help_text='"" stops it.')
    active = s.BooleanField(read_only=True)
    fault = s.CharField(read_only=True, help_text="Why the last post failed, if it did.")


class ClubViewSet(mixins.RetrieveModelMixin, viewsets.GenericViewSet[Club]):
    """A club. A private one exists only for its members."""

    queryset = Club.objects.none()
    serializer_class = ClubSerializer
    lookup_field = "slug"

    def get_queryset(self) -> QuerySet[Club]:
        clubs: QuerySet[Club] = Club.objects.visible_to(player_of(self.request))
        return clubs

    @extend_schema(parameters=[ClubQuerySerializer])
    def list(self, request: Request) -> Response:
        """The clubs that you may see."""
        query = parsed(ClubQuerySerializer, request.query_params)
        clubs = self.get_queryset().filter(name__icontains=query.get("name", ""))
        if "member" in query:
            clubs = clubs.filter(memberships__player__handle=query["member"])
        return page_of(self, clubs.order_by("slug"), ClubSerializer)

    def create(self, request: Request) -> Response:
        """Found a club, with yourself as its organiser."""
        asked = parsed(ClubSerializer, request.data)
        club = membership.found_club(account_of(request).player, **asked)
        return Response(ClubSerializer(club).data, status.HTTP_201_CREATED)

    def partial_update(self, request: Request, slug: str) -> Response:
        """Change its settings. For organisers."""
        club, asked = self.organised(), ClubSerializer(data=request.data, partial=True)
        asked.is_valid(raise_exception=True)
        membership.change_club(club, player_of(request), **asked.validated_data)
        return Response(ClubSerializer(club).data)

    def destroy(self, request: Request, slug: str) -> Response:
        """Delete a club that has no games. For organisers."""
        membership.delete_club(self.get_object(), player_of(request))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def join(self, request: Request, slug: str) -> Response:
        """Join an open club."""
        club = self.get_object()
        membership.join_club(club, account_of(request).player)
        return Response(ClubSerializer(club).data)

    @extend_schema(parameters=[MemberQuerySerializer], responses=MemberSerializer(many=True))
    @action(["get"], detail=True)
    def members(self, request: Request, slug: str) -> Response:
        """Its members and guests."""
        members = self.get_object().memberships.select_related("player").order_by("pk")
        if parsed(MemberQuerySerializer, request.query_params)["organisers"]:
            members = members.filter(is_organiser=True)
        return page_of(self, members, MemberSerializer)

    @extend_schema(parameters=[HANDLE], request=RoleSerializer, responses=MemberSerializer)
    @action(["put"], detail=True, url_path="members/(?P<handle>[^/]+)")
    def member(self, request: Request, slug: str, handle: str) -> Response:
        """Make a member an organiser, or end that. For organisers."""
        club = self.organised()
        member = get_object_or_404(club.memberships, player__handle=handle)
        asked = parsed(RoleSerializer, request.data)
        membership.set_organiser(club, player_of(request), member.player, asked["organiser"])
        member.is_organiser = asked["organiser"]
        return Response(MemberSerializer(member).data)

    @extend_schema(parameters=[HANDLE])
    @member.mapping.delete
    def remove_member(self, request: Request, slug: str, handle: str) -> Response:
        """Leave the club, or as an organiser remove someone."""
        club = self.get_object()
        member = get_object_or_404(club.memberships, player__handle=handle)
        membership.remove_member(club, player_of(request), member.player)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=GuestSerializer, responses={201: MemberSerializer})
    @action(["post"], detail=True)
    def guests(self, request: Request, slug: str) -> Response:
        """Add a player without an account. For organisers."""
        club, asked = self.organised(), parsed(GuestSerializer, request.data)
        guest = membership.add_guest(club, player_of(request), asked["name"])
        return Response(MemberSerializer(guest).data, status.HTTP_201_CREATED)

    @extend_schema(parameters=[HANDLE], request=GuestSerializer, responses=MemberSerializer)
    @action(["put"], detail=True, url_path="guests/(?P<handle>[^/]+)")
    def rename_guest(self, request: Request, slug: str, handle: str) -> Response:
        """Rename a guest. For organisers."""
        club, asked = self.organised(), parsed(GuestSerializer, request.data)
        guest = get_object_or_404(club.memberships, player__handle=handle)
        membership.rename_guest(club, player_of(request), guest.player, asked["name"])
        return Response(MemberSerializer(guest).data)

    @extend_schema(
        parameters=[InvitationQuerySerializer], responses=InvitationSerializer(many=True)
    )
    @action(["get"], detail=True)
    def invitations(self, request: Request, slug: str) -> Response:
        """The invitations and claim links that still work. For organisers."""
        club, query = self.organised(), parsed(InvitationQuerySerializer, request.query_params)
        return page_of(self, club.invitations.current().filter(**query), InvitationSerializer)

    @extend_schema(request=InviteSerializer, responses={201: InvitationSerializer})
    @invitations.mapping.post
    def invite(self, request: Request, slug: str) -> Response:
        """Make an invitation or a claim link. For organisers."""
        club, asked = self.organised(), parsed(InviteSerializer, request.data)
        made = invitations.invite(club, player_of(request), asked.get("player", ""))
        return Response(InvitationSerializer(made).data, status.HTTP_201_CREATED)

    @extend_schema(parameters=[TOKEN])
    @action(["delete"], detail=True, url_path="invitations/(?P<token>[^/]+)")
    def revoke(self, request: Request, slug: str, token: str) -> Response:
        """Withdraw an invitation or a claim link. For organisers."""
        found = get_object_or_404(self.organised().invitations, token=token)
        invitations.revoke(found, player_of(request))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=WebhookSerializer, responses=WebhookSerializer)
    @action(["get", "put"], detail=True)
    def webhook(self, request: Request, slug: str) -> Response:
        """The Discord webhook, whose address is never given back. For organisers."""
        club = self.organised()
        if request.method == "PUT":
            asked = parsed(WebhookSerializer, request.data)
            discord.set_webhook(club, player_of(request), asked["url"])
        found = Webhook.objects.filter(club=club).first()
        return Response({"active": bool(found), "fault": found.fault if found else ""})

    def organised(self) -> Club:
        club = self.get_object()
        membership.require_organiser(club, player_of(self.request))
        return club


class InvitationViewSet(viewsets.GenericViewSet[Invitation]):
    queryset = Invitation.objects.none()
    serializer_class = InvitationSerializer
    lookup_field = "token"

    @extend_schema(parameters=[InvitationQuerySerializer])
    def list(self, request: Request) -> Response:
        """Your invitations to clubs."""
        mine = Invitation.objects.current().filter(player=player_of(request)).exclude(player=None)
        query = parsed(InvitationQuerySerializer, request.query_params)
        return page_of(self, mine.filter(**query), InvitationSerializer)

    @extend_schema(request=None, responses=ClubSerializer)
    @action(["post"], detail=True)
    def accept(self, request: Request, token: str) -> Response:
        """Join the club. A claim link also gives you the guest's history."""
        found = get_object_or_404(Invitation.objects.current(), token=token)
        invitations.accept(found, account_of(request).player)
        return Response(ClubSerializer(found.club).data)


def page_of(
    view: viewsets.GenericViewSet[Any], rows: Any, shape: type[s.BaseSerializer[Any]]
) -> Response:
    return view.get_paginated_response(shape(view.paginate_queryset(rows), many=True).data)


router = SimpleRouter()
router.register("clubs", ClubViewSet)
router.register("invitations", InvitationViewSet)
urlpatterns = router.urls
