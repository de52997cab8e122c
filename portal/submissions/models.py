from django.db import models
from django.utils import timezone


class Submission(models.Model):
    """A form that was sent, kept so that a repeat of it can be given the same response."""

    digest = models.CharField(primary_key=True, max_length=64)
    response = models.BinaryField(null=True, help_text="Encrypted. Null until the view returns.")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"Form sent at {self.created_at:%Y-%m-%d %H:%M}"
