"""Tells members about a night: by a notice, and for news of the whole club on Discord too."""

from collections.abc import Iterable
from typing import Any

from portal.accounts.models import Player
from portal.accounts.notifications.kinds import NoticeKind
from portal.accounts.notifications.wording import render_phrase
from portal.clubs.models import Club
from portal.clubs.services import discord
from portal.core import ratelimit
from portal.nights.models import Night


def notify(night: Night, readers: Iterable[Player], kind: NoticeKind, **values: Any) -> None:
    """Send a notice that links to the night. Its template may use any of `values_of`."""
    path, fallback = night.get_absolute_url(), night.club.get_absolute_url()
    kind.send(readers, path, fallback=fallback, club=night.club, **values_of(night) | values)


def announce(club: Club, actor: Player, kind: NoticeKind, path: str, **values: Any) -> None:
    """Tell all the club's members but the actor, and post to Discord."""
    ratelimit.CLUB_NEWS.spend(actor.pk)
    readers = club.players().exclude(pk=actor.pk)
    kind.send(readers, path, actor=actor, fallback=club.get_absolute_url(), club=club, **values)
    discord.post(club, "Club night", [render_phrase(kind(club=club, **values))], path)


def values_of(night: Night) -> dict[str, Any]:
    return {"night": str(night), "name": night.name, "when": at_place(night.when, night.place)}


def at_place(when: str, place: str) -> str:
    return f"{when}, at {place}" if place else when
