from typing import ClassVar

from django.db import models
from django.db.models import Q
from django.utils import timezone

from portal.accounts.models import Player


class ClubQuerySet(models.QuerySet["Club"]):
    def visible_to(self, player: Player | None) -> "ClubQuerySet":
        joined = Membership.objects.filter(player=player).values("club")
        return self.filter(Q(private=False) | Q(pk__in=joined))


class Club(models.Model):
    slug = models.SlugField(max_length=50, unique=True)
    name = models.CharField(max_length=80)
    private = models.BooleanField(default=False, help_text="Only members see it and its games.")
    created_at = models.DateTimeField(default=timezone.now)

    objects: ClassVar = ClubQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/clubs/{self.slug}/"

    def is_organised_by(self, player: Player | None) -> bool:
        return self.memberships.filter(player=player, is_organiser=True).exists()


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
