"""Posting, correcting and deleting a club's announcements."""

from datetime import timedelta
from textwrap import wrap
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.text import Truncator

from portal.accounts.models import Notice, Player
from portal.clubhouse import notices
from portal.clubhouse.models import LONGEST_ANNOUNCEMENT, Announcement
from portal.clubs.models import Club
from portal.clubs.services import discord
from portal.clubs.services.membership import lock_club, require_organiser
from portal.core import ratelimit
from portal.core.exceptions import Refusal
from portal.social.signals import about_to_speak

LONGEST_IN_A_NOTICE = 300
SENT_TWICE = timedelta(minutes=10)
"""The same text within this time is taken for the same announcement."""


@transaction.atomic
def announce(club: Club, actor: Player, text: str) -> Announcement:
    """Post it, notify every other member, and send it to the club's Discord channel."""
    text = _checked(club, actor, text)
    lock_club(club)
    recent = club.announcements.filter(posted_at__gt=timezone.now() - SENT_TWICE)
    if same := recent.filter(text=text).first():
        return same
    ratelimit.CLUB_NEWS.spend(actor.pk)
    made = club.announcements.create(author=actor, text=text)
    readers, path = club.players().exclude(pk=actor.pk), made.get_absolute_url()
    fallback = club.get_absolute_url()
    notices.ANNOUNCED.send(readers, path, actor=actor, fallback=fallback, **_values(made))
    lines = (part for line in text.splitlines() for part in wrap(line, discord.LONGEST_LINE))
    discord.post(club, f"{club}: announcement", lines, path)
    return made


@transaction.atomic
def edit(announcement: Announcement, actor: Player, text: str) -> None:
    """Correct it, and the notices that quote it. Nobody is told again."""
    text = _checked(announcement.club, actor, text)
    if text != announcement.text:
        announcement.text, announcement.edited_at = text, timezone.now()
        row = Announcement.objects.filter(pk=announcement.pk)
        row.update(text=text, edited_at=announcement.edited_at)
        _notices_of(announcement).update(values=notices.ANNOUNCED(**_values(announcement)).values)


@transaction.atomic
def delete(announcement: Announcement, actor: Player) -> None:
    """Delete it with its notices. What has gone out by email or to Discord stays there."""
    require_organiser(announcement.club, actor)
    _notices_of(announcement).delete()
    announcement.delete()


def _checked(club: Club, actor: Player, text: str) -> str:
    require_organiser(club, actor)
    about_to_speak.send(Player, player=actor)
    text = "\n".join(text.strip().splitlines())
    if not 0 < len(text) <= LONGEST_ANNOUNCEMENT:
        raise Refusal(f"An announcement has 1 to {LONGEST_ANNOUNCEMENT:,} characters.", "invalid")
    return text


def _values(announcement: Announcement) -> dict[str, Any]:
    text = Truncator(" ".join(announcement.text.split())).chars(LONGEST_IN_A_NOTICE)
    return {"club": announcement.club, "text": text}


def _notices_of(announcement: Announcement) -> QuerySet[Notice]:
    return Notice.objects.filter(kind=notices.ANNOUNCED.name, path=announcement.get_absolute_url())
