from portal.celery import app
from portal.core.tasks.enqueue import enqueue_on_commit
from portal.core.tasks.periodic import periodic
from portal.review.models import Review
from portal.review.services import reviews


@app.task
def judge_decisions() -> None:
    if reviews.judge_next():
        enqueue_on_commit(judge_decisions)


@periodic(every=0)
def find_pending_reviews() -> None:
    if Review.objects.filter(status=Review.Status.PENDING).exists():
        enqueue_on_commit(judge_decisions)
