"""Serializers for clubs, their members and their invitations."""

from typing import Any

from rest_framework import serializers as s

from portal.clubs.models import Club, Membership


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


class RemovalQuerySerializer(s.Serializer[Any]):
    player = s.CharField(required=False, source="player__handle", help_text="A handle.")


class RemovalSerializer(s.Serializer[Any]):
    player = s.CharField(source="player.name")
    handle = s.CharField(source="player.handle")
    removed_at = s.DateTimeField()


class MergeQuerySerializer(s.Serializer[Any]):
    into = s.CharField(required=False, source="into__handle", help_text="A handle.")


class MergeSerializer(s.Serializer[Any]):
    guest = s.CharField(source="name")
    handle = s.CharField(help_text="The guest's, by which the merge is undone.")
    into = s.CharField(source="into.name")
    can_undo = s.BooleanField()
    merged_at = s.DateTimeField()


class MergeRequestSerializer(s.Serializer[Any]):
    into = s.CharField(max_length=80, help_text="The name or handle of a guest or member.")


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
    claimant = s.CharField(source="claimant.name", allow_null=True, help_text="Who is asked.")
    path = s.CharField(source="get_absolute_url")
    expires_at = s.DateTimeField()


class WebhookSerializer(s.Serializer[Any]):
    url = s.CharField(max_length=400, allow_blank=True, write_only=True, help_text='"" stops it.')
    active = s.BooleanField(read_only=True)
    fault = s.CharField(read_only=True, help_text="Why the last post failed, if it did.")
