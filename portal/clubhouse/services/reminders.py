"""An organiser's reminders to the members who owe a game."""

from collections import defaultdict
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from portal.accounts.models import Player
from portal.clubhouse import notices
from portal.clubhouse.models import Reminder
from portal.clubhouse.queries.debts import debts_by_player
from portal.clubs.models import Club
from portal.clubs.services.membership import lock_club, require_organiser

ONCE_IN = timedelta(hours=20)
"""Nobody is reminded twice within this time. It is under a day, so that a daily habit fits."""


@transaction.atomic
def remind(club: Club, actor: Player, only: Player | None = None) -> list[Player]:
    """Remind one member, or all who owe a game. Returns those who were sent a notice."""
    require_organiser(club, actor)
    lock_club(club)
    members = club.players().exclude(user=None).exclude(pk__in=recent(club).values("player"))
    debts = debts_by_player(club, members.filter(pk=only.pk) if only else members)
    by_count = defaultdict(list)
    for player, theirs in debts.items():
        by_count[len(theirs)].append(player)
    for count, players in by_count.items():
        notices.GAMES_OWED.send(
            players, club.get_absolute_url(), actor=actor, club=club, count=count
        )
    Reminder.objects.bulk_create(
        [Reminder(club=club, player=player) for player in debts],
        update_conflicts=True,
        update_fields=["sent_at"],
        unique_fields=["club", "player"],
    )
    return list(debts)


def recent(club: Club) -> QuerySet[Reminder]:
    return club.reminders.filter(sent_at__gt=timezone.now() - ONCE_IN)
