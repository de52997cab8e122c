"""Undoes an import, a few games in each transaction. If interrupted, it can be run again."""

from collections import Counter
from collections.abc import Sequence

from django.db.models import F, ProtectedError, RestrictedError

from portal.accounts.models import Player
from portal.imports.models import Alias, Import, ImportedGame, ImportedGuest, RepeatedGame
from portal.imports.services.leases import Lease, Progress, chunks
from portal.imports.services.storing import CORRECTION_WEIGHT, REPEAT_WEIGHT, seats_of
from portal.records.models import Placing, Record
from portal.records.services import correct_record, delete_records

GONE = (Import.Status.TAKING_BACK, Import.Status.TAKEN_BACK)
GUEST_WEIGHT = 4


def remove_import(lease: Lease, progress: Progress) -> None:
    """Delete the import's games, undo its corrections, and delete its aliases and unused guests."""
    batch = lease.batch
    # Delete the newest games first, so that each step has few ratings to recompute.
    games = list(batch.games.order_by("-record__played_at").values_list("pk", flat=True))
    done = 0
    for keys in chunks(games):
        progress(done, len(games))
        with lease.step():
            kept = _transfer_to_later_imports(keys)
            delete_records(list(Record.objects.filter(pk__in=set(keys) - kept)))
        done += len(keys)
    corrections = list(batch.repeats.exclude(before=[]))
    for some in chunks(corrections, CORRECTION_WEIGHT):
        with lease.step():
            for correction in some:
                _undo(correction)
    for model in (RepeatedGame, Alias):
        rows = model.objects.filter(batch=batch)
        for keys in chunks(list(rows.values_list("pk", flat=True)), REPEAT_WEIGHT):
            with lease.step():
                rows.filter(pk__in=keys).delete()
    # A guest whom a later import uses too stays until that import is undone.
    idle = ImportedGuest.objects.filter(
        batch__club=batch.club, batch__status__in=GONE, player__placings=None, player__aliases=None
    )
    for keys in chunks(list(idle.values_list("pk", flat=True)), GUEST_WEIGHT):
        with lease.step():
            _delete_guests(keys)


def _transfer_to_later_imports(keys: Sequence[int]) -> set[int]:
    """Give each game to the earliest later import that also had it. Returns those games' keys."""
    later = RepeatedGame.objects.filter(record__in=keys).exclude(batch__status__in=GONE)
    heirs = dict(later.order_by("-batch").values_list("record", "batch"))
    for heir, count in Counter(heirs.values()).items():
        records = [record for record, batch in heirs.items() if batch == heir]
        ImportedGame.objects.filter(pk__in=records).update(batch=heir)
        RepeatedGame.objects.filter(batch=heir, record__in=records).delete()
        Import.objects.filter(pk=heir).update(games_added=F("games_added") + count)
    return set(heirs)


def _undo(correction: RepeatedGame) -> None:
    """Restore the seats from before a correction, unless they changed again or a player is gone."""
    record, before = correction.record, correction.before
    players = Player.objects.in_bulk([seat["player_id"] for seat in before])
    if len(players) == len(before) and seats_of(record) == correction.after:
        correct_record(record, [Placing(seat=n, **seat) for n, seat in enumerate(before)])


def _delete_guests(keys: Sequence[int]) -> None:
    """Delete these guests, except any that other rows protect, which are found by halving."""
    try:
        Player.objects.filter(pk__in=keys).delete()
    except (ProtectedError, RestrictedError):
        if len(keys) > 1:
            _delete_guests(keys[: len(keys) // 2])
            _delete_guests(keys[len(keys) // 2 :])
