from collections.abc import Iterable, Sequence
from typing import Any

from django.dispatch import receiver

from portal.hosting.hints import hint
from portal.matches.models import Match
from portal.matches.signals import match_ended
from portal.records.models import Placing, Record
from portal.records.signals import rebuilding, records_changed
from portal.solo import refresh
from portal.solo.models import Best, Owed
from portal.solo.tasks import refresh_entries


@receiver(records_changed)
def owe_entries(records: Sequence[Record], **kwargs: Any) -> None:
    solo = [
        r for r in records if r.seat_count == 1 and r.rated and r.source == Record.Source.ONLINE
    ]
    if solo:
        players = Placing.objects.filter(record__in=solo).values_list("player", flat=True)
        holders = Best.objects.filter(record__in=solo).values_list("player", flat=True)
        _owe({*players, *holders})


@receiver(match_ended)
def owe_a_game_given_up(match: Match, **kwargs: Any) -> None:
    if match.seat_count == 1 and match.rated and match.status == Match.Status.ABORTED:
        _owe(match.seats.exclude(player=None).values_list("player", flat=True))


@receiver(rebuilding)
def rebuild_boards(**kwargs: Any) -> None:
    refresh.rebuild()


def _owe(player_ids: Iterable[int]) -> None:
    for owed in Owed.objects.bulk_create(Owed(player_id=pk) for pk in player_ids):
        hint(refresh_entries, owed.player_id)
