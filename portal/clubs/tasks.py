from django.utils import timezone

from portal.celery import app
from portal.clubs.models import INVITATIONS_LAST, UNDO_WITHIN, Invitation, Merge, Post, Removal
from portal.clubs.services.discord import send_next
from portal.core.tasks.enqueue import enqueue_on_commit
from portal.core.tasks.periodic import periodic


@app.task
def send_posts(webhook_id: int) -> None:
    """Send a webhook's next post, and queue this task again if another may follow at once."""
    if send_next(webhook_id):
        enqueue_on_commit(send_posts, webhook_id)


@periodic(every=2)
def find_unsent_posts() -> None:
    due = Post.objects.filter(webhook__quiet_until__lte=timezone.now())
    for pk in due.order_by().values_list("webhook", flat=True).distinct():
        enqueue_on_commit(send_posts, pk)


@periodic(every=3600)
def clear_old_invitations() -> None:
    Invitation.objects.filter(created_at__lt=timezone.now() - INVITATIONS_LAST).delete()


@periodic(every=3600)
def clear_old_merges_and_removals() -> None:
    Merge.objects.filter(merged_at__lte=timezone.now() - UNDO_WITHIN).delete()
    Removal.objects.exclude(pk__in=Removal.objects.current()).delete()
