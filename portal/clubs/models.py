from datetime import datetime, timedelta
from typing import ClassVar

from django.db import models
from django.db.models import Q
from django.utils import timezone

from portal.accounts.models import Player
from portal.ids import new_id

INVITATIONS_LAST = timedelta(days=30)


class ClubQuerySet(models.QuerySet["Club"]):
    def visible_to(self, player: Player | None) -> "ClubQuerySet":
        joined = Membership.objects.filter(player=player).values("club")
        return self.filter(Q(private=False) | Q(pk__in=joined))


class Club(models.Model):
    slug = models.SlugField(max_length=50, unique=True)
    name = models.CharField(max_length=80)
    description = models.TextField(max_length=2000, blank=True)
    open = models.BooleanField(default=False, help_text="Anyone may join without an invitation.")
    private = models.BooleanField(default=False, help_text="Only members see it and its games.")
    created_at = models.DateTimeField(default=timezone.now)

    objects: ClassVar = ClubQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/clubs/{self.slug}/"

    def has_member(self, player: Player | None) -> bool:
        return self.memberships.filter(player=player).exists()

    def is_organised_by(self, player: Player | None) -> bool:
        return self.memberships.filter(player=player, is_organiser=True).exists()

    def organisers(self) -> models.QuerySet[Player]:
        return Player.objects.filter(memberships__club=self, memberships__is_organiser=True)

    def players(self) -> models.QuerySet[Player]:
        return Player.objects.filter(memberships__club=self).select_related("user").order_by("name")


class Membership(models.Model):
    """A place in a club, held by an account, a bot or one of the club's guests."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships")
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    is_organiser = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.player} in {self.club}"


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def current(self) -> "InvitationQuerySet":
        return self.filter(created_at__gt=timezone.now() - INVITATIONS_LAST)


class Invitation(models.Model):
    """A link into a club: for anyone who has it, for one account, or to claim a guest's history."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="invitations")
    token = models.CharField(max_length=14, unique=True, default=new_id, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    objects: ClassVar = InvitationQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.player or 'Anyone'} to {self.club}"

    def get_absolute_url(self) -> str:
        return f"/invitations/{self.token}/"

    @property
    def is_claim(self) -> bool:
        return self.player is not None and self.player.kind == Player.Kind.GUEST

    @property
    def expires_at(self) -> datetime:
        return self.created_at + INVITATIONS_LAST


class Webhook(models.Model):
    """Where a club's news is posted. The address is a secret, and is never shown again."""

    club = models.OneToOneField(Club, models.CASCADE)
    url = models.URLField(max_length=400)
    quiet_until = models.DateTimeField(default=timezone.now)
    fault = models.CharField(max_length=200, blank=True, help_text="Why the last post failed.")

    def __str__(self) -> str:
        return f"The webhook of {self.club}"


class Post(models.Model):
    """A message that waits to be sent."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="posts")
    content = models.TextField()
    failures = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.content
