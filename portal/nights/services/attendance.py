"""Who came to a night, and who has left it."""

from collections.abc import Collection

from django.db import transaction

from portal.accounts.models import Player
from portal.clubs.queries import Directory
from portal.clubs.services.guests import add_guest
from portal.core.exceptions import Refusal
from portal.nights.models import MOST_PRESENT, Attendance, Night
from portal.nights.services.locking import locked_to_run


def mark(night: Night, actor: Player, players: Collection[Player], *, left: bool = False) -> None:
    """Note that these members came, and whether they have left again."""
    with locked_to_run(night, actor):
        if any(player.level for player in players):
            raise Refusal("One of the site's bots cannot sit at a table.")
        rows = [Attendance(night=night, player=player, left=left) for player in players]
        Attendance.objects.bulk_create(
            rows, update_conflicts=True, update_fields=["left"], unique_fields=["night", "player"]
        )
        if night.attendance.count() > MOST_PRESENT:
            raise Refusal(f"A night holds at most {MOST_PRESENT} people.")


def unmark(night: Night, actor: Player, players: Collection[Player]) -> None:
    """Take back a tick. Someone who has had a table did come, so they are marked as having left."""
    with locked_to_run(night, actor):
        seated = {player for table in night.tables.listed() for player in table.players}
        theirs = night.attendance.filter(player__in=players)
        theirs.filter(player__in=seated).update(left=True)
        theirs.exclude(player__in=seated).delete()


def admit_by_name(night: Night, actor: Player, name: str) -> list[str]:
    """Tick the member of this name, or else a new guest. Returns warnings about similar names."""
    directory, warnings = Directory(night.club), []
    with transaction.atomic():
        if (player := directory.find(name)) is None:
            warnings = directory.warnings(name)
            player = add_guest(night.club, actor, name).player
        mark(night, actor, [player])
    return warnings
