from typing import ClassVar

from django.db import models
from django.utils import timezone

from portal.accounts.models import WordedModel
from portal.competitions.models.competition import Competition
from portal.competitions.models.play import Fixture


class LogLineQuerySet(models.QuerySet["LogLine"]):
    def listed(self) -> "LogLineQuerySet":
        return self.select_related("actor", "fixture")


class LogLine(WordedModel):
    """A line of a competition's public log. It is rendered when read, with the current names."""

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="log")
    at = models.DateTimeField(default=timezone.now)
    fixture = models.ForeignKey(Fixture, models.SET_NULL, null=True, blank=True, related_name="+")
    reason = models.CharField(max_length=300, blank=True)

    objects: ClassVar = LogLineQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
