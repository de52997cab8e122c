from django.utils import timezone

from portal.celery import app
from portal.clubs.discord import send_next
from portal.clubs.models import INVITATIONS_LAST, Invitation, Post
from portal.hosting.hints import hint
from portal.hosting.sweeps import sweeper


@app.task
def send_posts(webhook_id: int) -> None:
    if send_next(webhook_id):
        hint(send_posts, webhook_id)


@sweeper(every=2)
def find_unsent_posts() -> None:
    due = Post.objects.filter(webhook__quiet_until__lte=timezone.now())
    for pk in due.order_by().values_list("webhook", flat=True).distinct():
        hint(send_posts, pk)


@sweeper(every=3600)
def clear_old_invitations() -> None:
    Invitation.objects.filter(created_at__lt=timezone.now() - INVITATIONS_LAST).delete()
