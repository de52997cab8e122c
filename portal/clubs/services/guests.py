"""Adding and renaming a club's guests, who play over the table without an account."""

from collections.abc import Iterable

from django.db import transaction

from portal.accounts.models import Player
from portal.accounts.names import clean_name
from portal.clubs.models import LONGEST_NAME, Club, Membership
from portal.clubs.queries import Directory
from portal.clubs.services.membership import (
    lock_club,
    readmit,
    require_not_banned,
    require_organiser,
)
from portal.core.exceptions import Conflict, Refusal
from portal.ids import new_id


def guest_name(name: str) -> str:
    """The name as it would be stored. Raises a Refusal if no guest may have it."""
    name = clean_name(name)
    if not 0 < len(name) <= LONGEST_NAME or ":" in name:
        raise Refusal(f"A guest's name has 1 to {LONGEST_NAME} characters, and no colon.")
    return name


def add_guest(club: Club, actor: Player | None, name: str) -> Membership:
    [guest] = add_guests(club, actor, [name])
    return club.memberships.get(player=guest)


@transaction.atomic
def add_guests(club: Club, actor: Player | None, names: Iterable[str]) -> list[Player]:
    """Add many guests in a few queries. The name of a removed guest restores that guest."""
    require_organiser(club, actor)
    lock_club(club)
    directory, kind, guests = Directory(club), Player.Kind.GUEST, []
    for asked in names:
        name = _unused_name(directory, asked)
        if guest := directory.removed_guest(name):
            readmit(club, guest)
        guests.append(guest or Player(kind=kind, name=name, handle=f"{kind}:{new_id()}"))
        directory.add(guests[-1])
    new = Player.objects.bulk_create(guest for guest in guests if guest.pk is None)
    Membership.objects.bulk_create(Membership(club=club, player=guest) for guest in new)
    return guests


@transaction.atomic
def rename_guest(club: Club, actor: Player | None, guest: Player, name: str) -> None:
    require_organiser(club, actor)
    lock_club(club)
    if guest.kind != Player.Kind.GUEST:
        raise Refusal("Only a guest can be renamed.")
    guest.name = _unused_name(Directory(club), name, guest)
    guest.save(update_fields=["name"])


def _unused_name(directory: Directory, name: str, holder: Player | None = None) -> str:
    """Clean a guest's name. Raises Conflict if it is another player's, or a banned one's."""
    name = guest_name(name)
    if directory.find(name) not in (None, holder):
        raise Conflict(f"{directory.club} already has someone called {name}.")
    if banned := directory.banned(name):
        require_not_banned(directory.club, banned)
    return name
