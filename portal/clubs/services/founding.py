"""Founding a club, changing its settings, and deleting it."""

from itertools import count
from typing import Any

from django.db import transaction
from django.db.models import ProtectedError
from django.urls import reverse
from django.utils.text import slugify

from portal.accounts.models import Player
from portal.accounts.names import clean_name
from portal.clubs import notices
from portal.clubs.models import Club
from portal.clubs.services.membership import lock_club, require_organiser
from portal.core import ratelimit
from portal.core.exceptions import Conflict, Refusal

RESERVED_SLUGS = {"new"}


@transaction.atomic
def found_club(founder: Player, *, name: str, **settings: Any) -> Club:
    """Create a club under an unused slug, with the founder as its organiser."""
    _check_access(Club(**settings))
    name = clean_name(name)
    ratelimit.FOUNDINGS.spend(founder.pk)
    stem = slugify(name)[:40].strip("-_") or "club"
    for number in count(1):
        slug = stem if number == 1 else f"{stem}-{number}"
        if slug not in RESERVED_SLUGS:
            club, is_new = Club.objects.get_or_create({"name": name, **settings}, slug=slug)
            if is_new:
                break
    club.memberships.create(player=founder, is_organiser=True)
    return club


@transaction.atomic
def change_club(club: Club, actor: Player | None, **settings: Any) -> None:
    """Change a club's settings, and notify its members of a new name or a change of privacy."""
    require_organiser(club, actor)
    lock_club(club)
    if "name" in settings:
        settings["name"] = clean_name(settings["name"])
    name_before, was_private = club.name, club.private
    for name, value in settings.items():
        setattr(club, name, value)
    _check_access(club)
    club.save()
    members, path = [each for each in club.players() if each != actor], club.get_absolute_url()
    if club.name != name_before:
        notices.RENAMED.send(members, path, actor=actor, club=club, before=name_before)
    if club.private != was_private:
        kind = notices.MADE_PRIVATE if club.private else notices.MADE_PUBLIC
        kind.send(members, path, actor=actor, club=club)


@transaction.atomic
def delete_club(club: Club, actor: Player | None) -> None:
    """Delete a club. Raises Conflict if it has games, which are its players' history."""
    require_organiser(club, actor)
    lock_club(club)
    members = [player for player in club.players() if player != actor]
    try:
        club.delete()
    except ProtectedError:
        raise Conflict(f"{club} has games, so it is kept. You can make it private.") from None
    notices.DELETED.send(members, reverse("clubs"), actor=actor, club=club)


def _check_access(club: Club) -> None:
    if club.staff_run and club.private:
        raise Refusal("The site's own club cannot be private.")
    if club.open and club.private:
        raise Refusal("A private club cannot be open: people could join only to look inside.")
