from datetime import datetime, timedelta
from typing import ClassVar

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from portal.accounts.models import Player
from portal.ids import new_id

INVITATIONS_LAST = timedelta(days=30)
UNDO_WITHIN = timedelta(days=30)
LONGEST_NAME = 80
LONGEST_REASON = 500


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
    staff_run = models.BooleanField(
        default=False, help_text="The site's staff act as its organisers, so it needs no others."
    )
    created_at = models.DateTimeField(default=timezone.now)

    objects: ClassVar = ClubQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.slug])

    def has_member(self, player: Player | None) -> bool:
        return self.memberships.filter(player=player).exists()

    def has_banned(self, player: Player | None) -> bool:
        return self.bans.filter(player=player).exists()

    def is_organised_by(self, player: Player | None) -> bool:
        if self.is_run_by_staff(player):
            return True
        return self.memberships.filter(player=player, is_organiser=True).exists()

    def is_run_by_staff(self, player: Player | None) -> bool:
        """Whether this player may organise it because they are staff, member or not."""
        user = player.user if self.staff_run and player else None
        return user is not None and user.is_active and user.is_staff

    def organisers(self) -> models.QuerySet[Player]:
        return Player.objects.filter(memberships__club=self, memberships__is_organiser=True)

    def players(self) -> models.QuerySet[Player]:
        return Player.objects.filter(memberships__club=self).select_related("user").order_by("name")


class Membership(models.Model):
    """Says that a player belongs to a club. The player is an account, a bot or a guest."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships")
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    is_organiser = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.player} in {self.club}"


class RemovalQuerySet(models.QuerySet["Removal"]):
    def current(self) -> "RemovalQuerySet":
        """The removals that can be undone: any guest's, and others within UNDO_WITHIN."""
        recent = Q(removed_at__gt=timezone.now() - UNDO_WITHIN)
        return self.not_banned().filter(recent | Q(player__kind=Player.Kind.GUEST))

    def not_banned(self) -> "RemovalQuerySet":
        bans = Ban.objects.filter(club=models.OuterRef("club"), player=models.OuterRef("player"))
        return self.filter(~models.Exists(bans))


class Removal(models.Model):
    """Records that an organiser removed a player, with what is needed to restore the membership."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="removals")
    player = models.ForeignKey(Player, models.CASCADE, related_name="removals")
    was_organiser = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)
    removed_at = models.DateTimeField(default=timezone.now)

    objects: ClassVar = RemovalQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_removal")]

    def __str__(self) -> str:
        return f"{self.player} from {self.club}"


class Ban(models.Model):
    """Keeps an account or a guest out of a club, until an organiser lifts it."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="bans")
    player = models.ForeignKey(Player, models.CASCADE, related_name="bans")
    reason = models.CharField(max_length=LONGEST_REASON, blank=True)
    banned_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_ban")]

    def __str__(self) -> str:
        return f"{self.player} from {self.club}"


class LogEntry(models.Model):
    """Tells a club's organisers which of them did what to a member."""

    class Action(models.TextChoices):
        """Each label is written to stand between the two players' names."""

        REMOVED = "removed", "removed"
        RESTORED = "restored", "put back"
        BANNED = "banned", "banned"
        UNBANNED = "unbanned", "lifted the ban on"
        PROMOTED = "promoted", "gave the organiser's role to"
        DEMOTED = "demoted", "took the organiser's role from"

    club = models.ForeignKey(Club, models.CASCADE, related_name="log")
    action = models.CharField(max_length=8, choices=Action)
    actor = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    reason = models.CharField(max_length=LONGEST_REASON, blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]
        verbose_name_plural = "log entries"

    def __str__(self) -> str:
        return f"{self.actor or 'An organiser'} {self.get_action_display()} {self.player}"


class MergeQuerySet(models.QuerySet["Merge"]):
    def current(self) -> "MergeQuerySet":
        """The merges that are recent enough to undo."""
        return self.filter(merged_at__gt=timezone.now() - UNDO_WITHIN)


class Merge(models.Model):
    """Records that a guest was merged into another player, with what is needed to undo it."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="merges")
    guest_id = models.BigIntegerField()
    handle = models.CharField(max_length=40)
    name = models.CharField(max_length=80)
    into = models.ForeignKey(Player, models.CASCADE, related_name="+")
    moved = models.JSONField(null=True, help_text="The rows that moved; null if it is final.")
    merged_at = models.DateTimeField(default=timezone.now)

    objects: ClassVar = MergeQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.name} into {self.into}"

    @property
    def can_undo(self) -> bool:
        return self.moved is not None


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def current(self) -> "InvitationQuerySet":
        """The invitations that have not expired."""
        return self.filter(created_at__gt=timezone.now() - INVITATIONS_LAST)

    def addressed_to(self, player: Player | None) -> "InvitationQuerySet":
        return self.filter(Q(player=player) | Q(claimant=player)) if player else self.none()


class Invitation(models.Model):
    """A link by which to join a club.

    Without a `player`, anyone may use it. If `player` is an account, only that account may. If
    `player` is a guest, it is a claim link: whoever accepts it also takes over the guest's games.
    """

    club = models.ForeignKey(Club, models.CASCADE, related_name="invitations")
    token = models.CharField(max_length=14, unique=True, default=new_id, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="+")
    claimant = models.ForeignKey(
        Player,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="+",
        help_text="The only member who may claim the guest. Without one, whoever has the link.",
    )
    created_at = models.DateTimeField(default=timezone.now)

    objects: ClassVar = InvitationQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.player or 'Anyone'} to {self.club}"

    def get_absolute_url(self) -> str:
        return reverse("invitation", args=[self.token])

    @property
    def is_claim(self) -> bool:
        return self.player is not None and self.player.kind == Player.Kind.GUEST

    @property
    def addressee(self) -> Player | None:
        """The only account that may use the link, or None if anyone who has it may."""
        return self.claimant if self.is_claim else self.player

    @property
    def expires_at(self) -> datetime:
        return self.created_at + INVITATIONS_LAST


class Webhook(models.Model):
    """The Discord webhook for a club's news. Its URL is a secret, so no page shows it.

    Nothing is sent before `quiet_until`, which serves both as the retry time and as a lease.
    """

    club = models.OneToOneField(Club, models.CASCADE)
    url = models.URLField(max_length=400)
    quiet_until = models.DateTimeField(default=timezone.now)
    fault = models.CharField(max_length=200, blank=True, help_text="Why the last post failed.")

    def __str__(self) -> str:
        return f"The webhook of {self.club}"


class Post(models.Model):
    """A message that is queued for a webhook. It is deleted once it is sent or given up."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="posts")
    content = models.TextField()
    failures = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.content
