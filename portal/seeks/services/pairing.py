"""Starts games for the requests that `matching` puts together.

Tables are chosen without any lock. `start_game` then locks only the requests of one table, and
checks them again, so that two workers can never seat one request twice.
"""

from collections.abc import Collection
from itertools import islice

from django.db import transaction
from django.db.models import Count, F
from django.utils import timezone

from portal.matches.models import Match, Seat
from portal.matches.services import seating
from portal.seeks import notices
from portal.seeks.matching import form_tables, table_around
from portal.seeks.models import GAME_TERMS, Seek, SeekQuerySet
from portal.seeks.queries import candidates

BATCH = 50
"""The most games that one call of `match_waiting` starts for one set of terms."""


def find_game(seek: Seek, *rivals: Seek) -> Match | None:
    """Start a game for this request and these rivals, if enough others are waiting."""
    waiting = candidates(_pool(seek))
    seated = [waiting.get(each.pk) for each in (seek, *rivals)]
    if not all(seated):
        return None
    table = table_around([each for each in seated if each], waiting.values(), seek.seats)
    return start_game([each.id for each in table]) if table else None


def match_waiting() -> int:
    """Start games among all the waiting requests, closest ratings first. Returns how many."""
    started = 0
    ready = Seek.objects.filter(pk__in=Seek.objects.ready().values("pk"))
    pools = ready.values(*GAME_TERMS, "player__user__is_bot").annotate(size=Count("pk"))
    for terms in pools.filter(size__gte=F("seats")):
        del terms["size"]
        waiting = candidates(Seek.objects.ready().filter(**terms))
        for table in islice(form_tables(waiting.values(), terms["seats"]), BATCH):
            started += start_game([each.id for each in table]) is not None
    return started


@transaction.atomic
def start_game(ids: Collection[int]) -> Match | None:
    """Seat these requests, and tell their players. Returns None if any of them has changed."""
    rows = Seek.objects.filter(pk__in=ids).select_for_update(of=["self"], no_key=True)
    seeks = list(rows.select_related("player__user", "club").order_by("pk"))
    if len(seeks) < len(ids):
        return None
    first = seeks[0]
    still = list(candidates(_pool(first).filter(pk__in=ids)).values())
    if not (len(still) == len(ids) == first.seats and table_around(still, [], first.seats)):
        return None
    club = next((seek.club for seek in seeks if seek.club), None)
    terms = seating.Terms(first.rules, rated=first.rated, clock=first.clock, club=club)
    table = seating.open_table(None, [seek.player for seek in seeks], terms)
    for seek, seat in zip(seeks, table.seats, strict=True):
        note_game(seek, seat)
        rivals = [each for each in table.players if each != seek.player]
        table.notify(notices.MATCHED, [seek.player], rivals=rivals)
    return table.match


def note_game(seek: Seek, seat: Seat) -> None:
    """Record that a locked request has found this seat."""
    seek.match, seek.fulfilled, seek.seen_at = seat.match, not seek.keep, timezone.now()
    seek.save(update_fields=["match", "fulfilled", "seen_at"])
    if seek.keep:
        still_playing = seek.taken.filter(match__status=Match.Status.PLAYING)
        seek.taken.set([*still_playing, seat])


def _pool(seek: Seek) -> SeekQuerySet:
    """The requests that could sit with this one. Accounts that a program plays have their own."""
    pool: SeekQuerySet = Seek.objects.ready().alike(seek)
    return pool.filter(player__user__is_bot=seek.player.is_bot)
