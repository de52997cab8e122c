from django.db import models
from django.utils import timezone

from portal.accounts.models import Player


class Block(models.Model):
    """Keeps two players apart, except where a competition pairs them. Only the blocker is told."""

    blocker = models.ForeignKey(Player, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(Player, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["blocker", "blocked"], name="one_block")]

    def __str__(self) -> str:
        return f"{self.blocker} blocks {self.blocked}"


class Follow(models.Model):
    follower = models.ForeignKey(Player, models.CASCADE, related_name="follows", db_index=False)
    followed = models.ForeignKey(Player, models.CASCADE, related_name="followers")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["follower", "followed"], name="one_follow")]

    def __str__(self) -> str:
        return f"{self.follower} follows {self.followed}"


class Audience(models.TextChoices):
    EVERYONE = "everyone", "Everyone"
    FOLLOWED = "followed", "The players I follow"
    NOBODY = "nobody", "Nobody"


class Privacy(models.Model):
    """Who may see that a player is online. A player without a row has the default."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True)
    online_to = models.CharField(max_length=8, choices=Audience, default=Audience.EVERYONE)

    class Meta:
        verbose_name_plural = "privacy settings"

    def __str__(self) -> str:
        return f"{self.player}: {self.online_to}"
