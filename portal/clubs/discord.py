"""Posting a club's news to a Discord webhook, in order and within its rate limits."""

import math
import re
from collections.abc import Iterable, Iterator
from datetime import timedelta

import httpx
from django.conf import settings
from django.db import transaction
from django.utils import timezone

from portal.accounts.models import Player
from portal.accounts.notices import site_link
from portal.clubs.membership import require_organiser
from portal.clubs.models import Club, Post, Webhook
from portal.refusals import Refusal

LONGEST_MESSAGE = 2000
LONGEST_LINE = 800
NO_LINK_PREVIEWS = 1 << 2
MARKUP = re.compile(r"[\\*_~`|<>\[\]#-]")
TIMEOUT = 5
LEASE = timedelta(seconds=60)
LONGEST_WAIT = 3600
ATTEMPTS = 8


@transaction.atomic
def set_webhook(club: Club, actor: Player | None, url: str) -> None:
    """Post to this address from now on, or with "" stop posting."""
    require_organiser(club, actor)
    if url and not is_allowed(url):
        hosts = ", ".join(settings.WEBHOOK_HOSTS) or "no hosts yet: ask whoever runs it"
        raise Refusal(f"This site may post only to {hosts}.", "host_not_allowed")
    Webhook.objects.filter(club=club).delete()
    if url:
        Webhook.objects.create(club=club, url=url)
        post(club, str(club), ["Pairings, results and standings will appear here."], "")


def is_allowed(url: str) -> bool:
    """Judged as the client will read the address. A bare host in the setting means HTTPS."""

    def origin(address: httpx.URL) -> tuple[str, str, int | None, bytes]:
        return address.scheme, address.host, address.port, address.userinfo

    allowed = [host if "://" in host else f"https://{host}" for host in settings.WEBHOOK_HOSTS]
    try:
        return origin(httpx.URL(url)) in [origin(httpx.URL(each)) for each in allowed]
    except (httpx.InvalidURL, UnicodeError):
        return False


def post(club: Club, heading: str, lines: Iterable[str], path: str) -> None:
    """Queue plain text for the sweep to send. Without a webhook, `lines` is not even read."""
    if webhook := Webhook.objects.filter(club=club).first():
        link = site_link(path or club.get_absolute_url())
        parts = _messages([f"**{_plain(heading)}**", *map(_plain, lines), link])
        Post.objects.bulk_create(Post(webhook=webhook, content=part) for part in parts)


def send_next(webhook_id: int) -> bool:
    """Send the oldest post, if it is time. True if another may follow at once."""
    now = timezone.now()
    row = Webhook.objects.filter(pk=webhook_id)
    # Taking the lease keeps a doubled task from sending a post twice, or out of order.
    if not row.filter(quiet_until__lte=now).update(quiet_until=now + LEASE):
        return False
    waiting = Post.objects.filter(webhook=webhook_id).select_related("webhook").first()
    wait, fault = _send(waiting) if waiting else (0.0, None)
    quiet_until = timezone.now() + timedelta(seconds=wait)
    row.update(quiet_until=quiet_until, **({} if fault is None else {"fault": fault}))
    return waiting is not None and not wait


def _send(waiting: Post) -> tuple[float, str | None]:
    """Gives the seconds to keep quiet, and the fault to show the organisers, if that changes."""
    row = Post.objects.filter(pk=waiting.pk)
    if not is_allowed(waiting.webhook.url):
        row.delete()
        return 0, "This site no longer allows posts to that host."
    body = {
        "content": waiting.content,
        "allowed_mentions": {"parse": []},
        "flags": NO_LINK_PREVIEWS,
    }
    try:
        # Streamed, so that the answer's body is never read; a redirect is never followed.
        with httpx.stream(
            "POST", waiting.webhook.url, json=body, timeout=TIMEOUT, trust_env=False
        ) as response:
            status, headers = response.status_code, response.headers
    except httpx.HTTPError:
        status, headers = httpx.codes.SERVICE_UNAVAILABLE, httpx.Headers()

    if status == httpx.codes.TOO_MANY_REQUESTS:
        return _seconds(headers.get("Retry-After")), None
    if httpx.codes.is_server_error(status) and waiting.failures + 1 < ATTEMPTS:
        row.update(failures=waiting.failures + 1)
        return 10 * 2**waiting.failures, "Discord could not be reached. Posts will be tried again."
    row.delete()
    if not httpx.codes.is_success(status):
        return 60, f"A post was refused with status {status}. Check that the webhook still exists."
    spent = headers.get("X-RateLimit-Remaining") == "0"
    return _seconds(headers.get("X-RateLimit-Reset-After")) if spent else 0, ""


def _seconds(header: str | None) -> float:
    try:
        seconds = float(header or "")
    except ValueError:
        return 5
    return min(max(seconds, 0.1), LONGEST_WAIT) if math.isfinite(seconds) else LONGEST_WAIT


def _plain(text: str) -> str:
    """No formatting, no links and nothing that reads as a mention."""
    text = MARKUP.sub(r"\\\g<0>", " ".join(text.split())[:LONGEST_LINE])
    return text.replace("@", "@\N{ZERO WIDTH SPACE}").replace("://", ":\N{ZERO WIDTH SPACE}//")


def _messages(lines: list[str]) -> Iterator[str]:
    message = lines[0]
    for line in lines[1:]:
        if len(message) + 1 + len(line) > LONGEST_MESSAGE:
            yield message
            message = line
        else:
            message += f"\n{line}"
    yield message
