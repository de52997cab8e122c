from django.db import models

from portal.clubs.models import Club
from portal.competitions.models import Competition


class HouseClub(models.Model):
    """A single row, which exists once the site has had a club of its own.

    It outlives the club, so that one which staff have deleted is not founded again.
    """

    club = models.OneToOneField(Club, models.SET_NULL, null=True, blank=True, related_name="+")
    is_on = models.BooleanField(default=False)
    suspended = models.ManyToManyField(
        Competition, related_name="+", help_text="Those that switching it off cancelled."
    )

    def __str__(self) -> str:
        return str(self.club or "No house club")
