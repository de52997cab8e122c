"""Posting a club's news to a Discord webhook, in order and within its rate limits."""

import math
import re
from collections.abc import Iterable, Iterator
from datetime import timedelta

import httpx
from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from portal.accounts.models import Player
from portal.accounts.notifications.mail import site_link
from portal.clubs import notices
from portal.clubs.models import Club, Post, Webhook
from portal.clubs.services.membership import require_organiser
from portal.core import outbound
from portal.core.exceptions import Refusal

LONGEST_MESSAGE = 2000
LONGEST_LINE = 800
NO_LINK_PREVIEWS = 1 << 2
MARKUP = re.compile(r"[\\*_~`|<>\[\]#-]")
LEASE = timedelta(seconds=60)
"""How long one task has a webhook to itself while it sends a post."""
LONGEST_WAIT = 3600
TRYING_AGAIN = "Discord could not be reached. Posts will be tried again."
ATTEMPTS = 8


@transaction.atomic
def set_webhook(club: Club, actor: Player | None, url: str) -> None:
    """Replace the club's webhook and queue a first post. An empty URL removes the webhook."""
    require_organiser(club, actor)
    if url and not is_allowed(url):
        hosts = ", ".join(settings.WEBHOOK_HOSTS) or "no hosts yet: ask whoever runs it"
        raise Refusal(f"This site may post only to {hosts}.", "host_not_allowed")
    Webhook.objects.filter(club=club).delete()
    if url:
        Webhook.objects.create(club=club, url=url)
        post(club, str(club), ["Pairings, results and standings will appear here."], "")


def is_allowed(url: str) -> bool:
    return outbound.is_listed(url, settings.WEBHOOK_HOSTS)


def post(club: Club, heading: str, lines: Iterable[str], path: str) -> None:
    """Queue plain text for a periodic task to send. Without a webhook, `lines` is not iterated."""
    if webhook := Webhook.objects.filter(club=club).first():
        link = site_link(path or club.get_absolute_url())
        parts = _split_into_messages([f"**{_escape(heading)}**", *map(_escape, lines), link])
        Post.objects.bulk_create(Post(webhook=webhook, content=part) for part in parts)


def send_next(webhook_id: int) -> bool:
    """Send the webhook's oldest post, if it is due. Returns whether another may follow at once."""
    now = timezone.now()
    row = Webhook.objects.filter(pk=webhook_id)
    # The lease stops a duplicate task from sending a post twice, or out of order.
    if not row.filter(quiet_until__lte=now).update(quiet_until=now + LEASE):
        return False
    waiting = Post.objects.filter(webhook=webhook_id).select_related("webhook").first()
    wait, fault = _send(waiting) if waiting else (0.0, None)
    quiet_until = timezone.now() + timedelta(seconds=wait)
    row.update(quiet_until=quiet_until, **({} if fault is None else {"fault": fault}))
    if waiting and fault and fault not in (waiting.webhook.fault, TRYING_AGAIN):
        club = waiting.webhook.club
        path = reverse("club_settings", args=[club.slug])
        notices.POSTS_FAIL.send(club.organisers(), path, club=club, fault=fault)
    return waiting is not None and not wait


def _send(waiting: Post) -> tuple[float, str | None]:
    """Make the request, and delete the post unless it is to be retried.

    Returns the seconds to wait before the next request, and the error to show to organisers: ""
    clears the error, and None leaves it as it is.
    """
    row = Post.objects.filter(pk=waiting.pk)
    if not is_allowed(waiting.webhook.url):
        row.delete()
        return 0, "This site no longer allows posts to that host."
    body = {
        "content": waiting.content,
        "allowed_mentions": {"parse": []},
        "flags": NO_LINK_PREVIEWS,
    }
    status, headers = outbound.post(waiting.webhook.url, json=body)
    if status == httpx.codes.TOO_MANY_REQUESTS:
        return _wait_from_header(headers.get("Retry-After")), None
    if httpx.codes.is_server_error(status) and waiting.failures + 1 < ATTEMPTS:
        row.update(failures=waiting.failures + 1)
        return 10 * 2**waiting.failures, TRYING_AGAIN
    row.delete()
    if not httpx.codes.is_success(status):
        return 60, f"A post was refused with status {status}. Check that the webhook still exists."
    spent = headers.get("X-RateLimit-Remaining") == "0"
    return _wait_from_header(headers.get("X-RateLimit-Reset-After")) if spent else 0, ""


def _wait_from_header(header: str | None) -> float:
    try:
        seconds = float(header or "")
    except ValueError:
        return 5
    return min(max(seconds, 0.1), LONGEST_WAIT) if math.isfinite(seconds) else LONGEST_WAIT


def _escape(text: str) -> str:
    """Escape text so that Discord shows it without formatting, links or mentions."""
    text = MARKUP.sub(r"\\\g<0>", " ".join(text.split())[:LONGEST_LINE])
    return text.replace("@", "@\N{ZERO WIDTH SPACE}").replace("://", ":\N{ZERO WIDTH SPACE}//")


def _split_into_messages(lines: list[str]) -> Iterator[str]:
    """Join lines into as few messages as Discord's length limit allows."""
    message = lines[0]
    for line in lines[1:]:
        if len(message) + 1 + len(line) > LONGEST_MESSAGE:
            yield message
            message = line
        else:
            message += f"\n{line}"
    yield message
