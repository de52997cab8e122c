"""API views for clubs, their members and their invitations."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from portal.accounts.identity import account_of, player_of
from portal.api.parsing import parsed
from portal.api.serializers.clubs import (
    ClubQuerySerializer,
    ClubSerializer,
    GuestSerializer,
    InvitationQuerySerializer,
    InvitationSerializer,
    InviteSerializer,
    MemberQuerySerializer,
    MemberSerializer,
    MergeQuerySerializer,
    MergeRequestSerializer,
    MergeSerializer,
    RemovalQuerySerializer,
    RemovalSerializer,
    RoleSerializer,
    WebhookSerializer,
)
from portal.api.views.base import paginated_response
from portal.clubs.models import Club, Invitation, Webhook
from portal.clubs.services import discord, founding, guests, invitations, membership, merges

HANDLE = OpenApiParameter("handle", str, OpenApiParameter.PATH)
TOKEN = OpenApiParameter("token", str, OpenApiParameter.PATH)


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
        return paginated_response(self, clubs.order_by("slug"), ClubSerializer)

    def create(self, request: Request) -> Response:
        """Found a club, with yourself as its organiser."""
        data = parsed(ClubSerializer, request.data)
        club = founding.found_club(account_of(request).player, **data)
        return Response(ClubSerializer(club).data, status.HTTP_201_CREATED)

    def partial_update(self, request: Request, slug: str) -> Response:
        """Change its settings. For organisers."""
        club = self.get_club_as_organiser()
        serializer = ClubSerializer(data=request.data, partial=True)
        serializer.is_valid(raise_exception=True)
        founding.change_club(club, player_of(request), **serializer.validated_data)
        return Response(ClubSerializer(club).data)

    def destroy(self, request: Request, slug: str) -> Response:
        """Delete a club that has no games. For organisers."""
        founding.delete_club(self.get_object(), player_of(request))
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
        return paginated_response(self, members, MemberSerializer)

    @extend_schema(parameters=[HANDLE], request=RoleSerializer, responses=MemberSerializer)
    @action(["put"], detail=True, url_path="members/(?P<handle>[^/]+)")
    def member(self, request: Request, slug: str, handle: str) -> Response:
        """Make a member an organiser, or end that. For organisers."""
        club = self.get_club_as_organiser()
        member = get_object_or_404(club.memberships, player__handle=handle)
        data = parsed(RoleSerializer, request.data)
        membership.set_organiser(club, player_of(request), member.player, data["organiser"])
        member.is_organiser = data["organiser"]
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
        club, data = self.get_club_as_organiser(), parsed(GuestSerializer, request.data)
        guest = guests.add_guest(club, player_of(request), data["name"])
        return Response(MemberSerializer(guest).data, status.HTTP_201_CREATED)

    @extend_schema(parameters=[HANDLE], request=GuestSerializer, responses=MemberSerializer)
    @action(["put"], detail=True, url_path="guests/(?P<handle>[^/]+)")
    def rename_guest(self, request: Request, slug: str, handle: str) -> Response:
        """Rename a guest. For organisers."""
        club, data = self.get_club_as_organiser(), parsed(GuestSerializer, request.data)
        guest = get_object_or_404(club.memberships, player__handle=handle)
        guests.rename_guest(club, player_of(request), guest.player, data["name"])
        return Response(MemberSerializer(guest).data)

    @extend_schema(
        parameters=[HANDLE],
        request=MergeRequestSerializer,
        responses={202: InvitationSerializer, 204: None},
    )
    @action(["post"], detail=True, url_path="guests/(?P<handle>[^/]+)/merge")
    def merge_guest(self, request: Request, slug: str, handle: str) -> Response:
        """Merge a guest into another player. A member is asked first (202). For organisers."""
        club, data = self.get_club_as_organiser(), parsed(MergeRequestSerializer, request.data)
        guest = get_object_or_404(club.players(), handle=handle)
        into = membership.member_named(club, data["into"])
        if question := merges.merge_guest(club, account_of(request).player, guest, into):
            return Response(InvitationSerializer(question).data, status.HTTP_202_ACCEPTED)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(parameters=[MergeQuerySerializer], responses=MergeSerializer(many=True))
    @action(["get"], detail=True)
    def merges(self, request: Request, slug: str) -> Response:
        """The merges and claims of the last 30 days. For organisers."""
        club, query = (
            self.get_club_as_organiser(),
            parsed(MergeQuerySerializer, request.query_params),
        )
        found = club.merges.current().filter(**query).select_related("into")
        return paginated_response(self, found, MergeSerializer)

    @extend_schema(parameters=[HANDLE])
    @action(["delete"], detail=True, url_path="merges/(?P<handle>[^/]+)")
    def undo_merge(self, request: Request, slug: str, handle: str) -> Response:
        """Undo a merge or a claim. For organisers."""
        merges.undo_merge(self.get_club_as_organiser(), player_of(request), handle)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(parameters=[RemovalQuerySerializer], responses=RemovalSerializer(many=True))
    @action(["get"], detail=True)
    def removals(self, request: Request, slug: str) -> Response:
        """The removed members and guests who can be put back. For organisers."""
        club = self.get_club_as_organiser()
        query = parsed(RemovalQuerySerializer, request.query_params)
        removals = club.removals.current().filter(**query).select_related("player")
        return paginated_response(self, removals, RemovalSerializer)

    @extend_schema(parameters=[HANDLE])
    @action(["delete"], detail=True, url_path="removals/(?P<handle>[^/]+)")
    def restore(self, request: Request, slug: str, handle: str) -> Response:
        """Put back a removed member or guest. For organisers."""
        club = self.get_club_as_organiser()
        player = membership.removed_or_member(club, handle)
        membership.restore_member(club, player_of(request), player)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(
        parameters=[InvitationQuerySerializer], responses=InvitationSerializer(many=True)
    )
    @action(["get"], detail=True)
    def invitations(self, request: Request, slug: str) -> Response:
        """The invitations and claim links that still work. For organisers."""
        club, query = (
            self.get_club_as_organiser(),
            parsed(InvitationQuerySerializer, request.query_params),
        )
        return paginated_response(
            self, club.invitations.current().filter(**query), InvitationSerializer
        )

    @extend_schema(request=InviteSerializer, responses={201: InvitationSerializer})
    @invitations.mapping.post
    def invite(self, request: Request, slug: str) -> Response:
        """Make an invitation or a claim link. For organisers."""
        club, data = self.get_club_as_organiser(), parsed(InviteSerializer, request.data)
        made = invitations.invite(club, player_of(request), data.get("player", ""))
        return Response(InvitationSerializer(made).data, status.HTTP_201_CREATED)

    @extend_schema(parameters=[TOKEN])
    @action(["delete"], detail=True, url_path="invitations/(?P<token>[^/]+)")
    def revoke(self, request: Request, slug: str, token: str) -> Response:
        """Withdraw an invitation or a claim link. For organisers."""
        found = get_object_or_404(self.get_club_as_organiser().invitations, token=token)
        invitations.revoke(found, player_of(request))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=WebhookSerializer, responses=WebhookSerializer)
    @action(["get", "put"], detail=True)
    def webhook(self, request: Request, slug: str) -> Response:
        """The Discord webhook, whose address is never given back. For organisers."""
        club = self.get_club_as_organiser()
        if request.method == "PUT":
            data = parsed(WebhookSerializer, request.data)
            discord.set_webhook(club, player_of(request), data["url"])
        found = Webhook.objects.filter(club=club).first()
        return Response({"active": bool(found), "fault": found.fault if found else ""})

    def get_club_as_organiser(self) -> Club:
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
        mine = Invitation.objects.current().addressed_to(player_of(request))
        query = parsed(InvitationQuerySerializer, request.query_params)
        return paginated_response(self, mine.filter(**query), InvitationSerializer)

    @extend_schema(request=None, responses=ClubSerializer)
    @action(["post"], detail=True)
    def accept(self, request: Request, token: str) -> Response:
        """Join the club. A claim link also gives you the guest's history."""
        found = get_object_or_404(Invitation.objects.current(), token=token)
        invitations.accept(found, account_of(request).player)
        return Response(ClubSerializer(found.club).data)

    @extend_schema(request=None, responses={204: None})
    @action(["post"], detail=True)
    def decline(self, request: Request, token: str) -> Response:
        """Say no to an invitation, or to being merged with a guest."""
        found = get_object_or_404(Invitation.objects.current(), token=token)
        invitations.decline(found, account_of(request).player)
        return Response(status=status.HTTP_204_NO_CONTENT)
