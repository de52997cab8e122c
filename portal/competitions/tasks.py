"""The background tasks that start rounds, apply deadlines and take in results."""

from django.utils import timezone

from portal.celery import app
from portal.competitions.models import Competition, Nudge
from portal.competitions.services.lifecycle import advance
from portal.competitions.services.steps.downtime import behind_on_downtime
from portal.core.tasks.enqueue import enqueue_on_commit
from portal.core.tasks.periodic import periodic


@app.task
def advance_competition(pk: int) -> None:
    if competition := Competition.objects.filter(pk=pk).first():
        advance(competition)


@periodic(every=2)
def find_competitions_due() -> None:
    """Queue each competition that has work due. This also makes up for any task that was lost."""
    due = Competition.objects.filter(due_at__lte=timezone.now()).values_list("pk", flat=True)
    nudged = Nudge.objects.values_list("fixture__competition", flat=True)
    behind = behind_on_downtime().values_list("pk", flat=True)
    for pk in {*due, *nudged, *behind}:
        enqueue_on_commit(advance_competition, pk)
