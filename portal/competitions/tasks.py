from django.utils import timezone

from portal.celery import app
from portal.competitions.models import Competition, Nudge
from portal.competitions.running import advance
from portal.hosting.hints import hint
from portal.hosting.sweeps import sweeper


@app.task
def advance_competition(pk: int) -> None:
    if competition := Competition.objects.filter(pk=pk).first():
        advance(competition)


@sweeper(every=2)
def find_competitions_due() -> None:
    due = Competition.objects.filter(due_at__lte=timezone.now()).values_list("pk", flat=True)
    nudged = Nudge.objects.values_list("fixture__competition", flat=True)
    for pk in {*due, *nudged}:
        hint(advance_competition, pk)
