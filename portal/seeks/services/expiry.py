"""Ends the requests that should stand no longer."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from portal.accounts.notifications.kinds import NoticeKind
from portal.seeks import notices
from portal.seeks.models import LIVE, Seek, SeekQuerySet

LIVE_KEPT = timedelta(minutes=5)
"""A live request whose page falls silent is kept this long, in case the connection returns."""
FULFILLED_KEPT = timedelta(days=1)
"""Until then, a fulfilled request's page and API route lead to its game."""
LONGEST_ABSENCE = timedelta(days=14)


def end_stale_seeks() -> None:
    now, seeks = timezone.now(), Seek.objects
    seeks.standing().filter(LIVE, seen_at__lt=now - LIVE_KEPT).delete()
    seeks.filter(fulfilled=True, seen_at__lt=now - FULFILLED_KEPT).delete()
    _end(seeks.unreliable(), notices.STOPPED)
    since = now - LONGEST_ABSENCE
    away = seeks.standing().filter(~Q(player__user__last_seen__gte=since), seen_at__lt=since)
    _end(away, notices.LAPSED)


def _end(seeks: SeekQuerySet, kind: NoticeKind) -> None:
    for seek in seeks.select_related("player"):
        with transaction.atomic():
            if seeks.filter(pk=seek.pk).delete()[0]:  # Otherwise another sweep was first.
                kind.send([seek.player], reverse("seeks"), seek=seek, days=LONGEST_ABSENCE.days)
