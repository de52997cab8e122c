from django.db import models
from django.urls import reverse
from django.utils import timezone

from portal.accounts.models import Player
from portal.clubs.models import Club
from portal.ids import new_id

LONGEST_ANNOUNCEMENT = 2000


class Announcement(models.Model):
    """An organiser's message to a club. Anyone who can see the club can read it."""

    public_id = models.CharField(max_length=14, unique=True, default=new_id, editable=False)
    club = models.ForeignKey(Club, models.CASCADE, related_name="announcements")
    author = models.ForeignKey(Player, models.CASCADE, related_name="announcements")
    text = models.TextField(max_length=LONGEST_ANNOUNCEMENT)
    posted_at = models.DateTimeField(default=timezone.now)
    edited_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.text

    def get_absolute_url(self) -> str:
        return reverse("announcement", args=[self.public_id])


class Reminder(models.Model):
    """When an organiser last reminded a member of the games that they owe."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="reminders")
    player = models.ForeignKey(Player, models.CASCADE, related_name="club_reminders")
    sent_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_club_reminder")]

    def __str__(self) -> str:
        return f"{self.player} in {self.club}"
