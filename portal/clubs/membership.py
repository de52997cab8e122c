"""Founding a club, and who belongs to it."""

from itertools import count
from typing import Any

from django.db import transaction
from django.db.models import ProtectedError
from django.utils.text import slugify

from portal.accounts.models import Player
from portal.accounts.names import name_key
from portal.accounts.notices import notify
from portal.clubs.models import Club, Membership
from portal.hosting import limits
from portal.refusals import Conflict, Forbidden, Refusal

RESERVED_SLUGS = {"new"}
LONGEST_NAME = 80


def require_organiser(club: Club, player: Player | None) -> None:
    if not club.is_organised_by(player):
        raise Forbidden(f"Only an organiser of {club} can do that.", "not_organiser")


def lock_club(club: Club) -> None:
    club.refresh_from_db(from_queryset=Club.objects.select_for_update(no_key=True))


@transaction.atomic
def found_club(founder: Player, *, name: str, **settings: Any) -> Club:
    _check_door(Club(**settings))
    limits.FOUNDINGS.spend(founder.pk)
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
    require_organiser(club, actor)
    lock_club(club)
    for name, value in settings.items():
        setattr(club, name, value)
    _check_door(club)
    club.save()


@transaction.atomic
def delete_club(club: Club, actor: Player | None) -> None:
    """For a club founded by mistake. One with games is kept, as they are its players' history."""
    require_organiser(club, actor)
    lock_club(club)
    members = [player for player in club.players() if player != actor]
    try:
        club.delete()
    except ProtectedError:
        raise Conflict(f"{club} has games, so it is kept. You can make it private.") from None
    notify(members, f"{actor} deleted the club {club}.", "/clubs/", email=False)


def join_club(club: Club, player: Player) -> None:
    if not (club.open or club.has_member(player)):
        raise Forbidden(f"{club} takes members by invitation. Ask one of its organisers.")
    club.memberships.get_or_create(player=player)


@transaction.atomic
def remove_member(club: Club, actor: Player | None, player: Player) -> None:
    """Leave, or as an organiser remove someone. Their past games stay with the club."""
    if player != actor:
        require_organiser(club, actor)
    lock_club(club)
    _keep_an_organiser(club, player)
    removed, _ = club.memberships.filter(player=player).delete()
    club.invitations.filter(player=player).delete()
    if removed and player != actor:
        notify([player], f"An organiser removed you from {club}.", "/clubs/")


@transaction.atomic
def set_organiser(club: Club, actor: Player | None, player: Player, organiser: bool) -> None:
    lock_club(club)
    require_organiser(club, actor)
    if not organiser:
        _keep_an_organiser(club, player)
    elif player.user is None:
        raise Refusal("An organiser needs an account.")
    changing = club.memberships.filter(player=player, is_organiser=not organiser)
    if changing.update(is_organiser=organiser) and organiser:
        notify([player], f"You are now an organiser of {club}.", club.get_absolute_url())


@transaction.atomic
def add_guest(club: Club, actor: Player | None, name: str) -> Membership:
    require_organiser(club, actor)
    lock_club(club)
    guest = Player.objects.create_unregistered(Player.Kind.GUEST, _free_name(club, name))
    return club.memberships.create(player=guest)


@transaction.atomic
def rename_guest(club: Club, actor: Player | None, guest: Player, name: str) -> None:
    require_organiser(club, actor)
    lock_club(club)
    if guest.kind != Player.Kind.GUEST:
        raise Refusal("Only a guest can be renamed.")
    guest.name = _free_name(club, name, guest)
    guest.save(update_fields=["name"])


def find_member(club: Club, name: str) -> Player | None:
    """By handle or by name, in any letter case. An account comes before a guest of its name."""
    if exact := club.players().filter(handle=name).first():
        return exact
    key = name_key(" ".join(name.split()))
    alike = [player for player in club.players() if name_key(player.name) == key]
    return min(alike, key=lambda player: player.user is None, default=None)


def member_named(club: Club, name: str) -> Player:
    player = find_member(club, name)
    if player is None:
        raise Refusal(f"{club} has no member called {name!r}.", "unknown_player")
    return player


def _free_name(club: Club, name: str, holder: Player | None = None) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME or ":" in name:
        raise Refusal(f"A guest's name has 1 to {LONGEST_NAME} characters, and no colon.")
    if find_member(club, name) not in (None, holder):
        raise Conflict(f"{club} already has someone called {name}.")
    return name


def _check_door(club: Club) -> None:
    if club.open and club.private:
        raise Refusal("A private club cannot be open: people could join only to look inside.")


def _keep_an_organiser(club: Club, going: Player) -> None:
    if list(club.organisers()) == [going]:
        raise Conflict(f"{club} needs an organiser. Make someone else one first.")
