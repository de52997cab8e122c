"""Moves an import through its statuses: uploaded, previewed, imported and perhaps undone.

`upload`, `correct`, `confirm` and `take_back` only set the status. `advance` then does the work
that the status calls for, in the request or in a task. Commands use `import_now` and
`take_back_now`, which do both and wait.
"""

import logging
import time
from contextlib import suppress
from datetime import timedelta
from functools import partial

import msgspec
from django.core.cache import cache
from django.db import DatabaseError, transaction
from django.utils import timezone

from portal.accounts.models import Player
from portal.clubs.models import Club
from portal.core.exceptions import Conflict
from portal.imports.models import Import
from portal.imports.parsers import Choices, Note, Reading
from portal.imports.parsers.workbooks import is_workbook
from portal.imports.services.leases import (
    LEASE_TIME,
    Lease,
    LeaseLost,
    Progress,
    is_club_busy,
    lock_club,
)
from portal.imports.services.planning import Plan, Preview, make_plan, preview_of, read_file
from portal.imports.services.storing import store_plan
from portal.imports.services.undoing import remove_import

logger = logging.getLogger(__name__)

Status = Import.Status
LARGE_TEXT = 200_000
"""A text file of more bytes than this is handled by a task, not in the request."""
LARGE_WORKBOOK = 40_000
"""The same for a workbook, which is compressed."""
LARGE_COUNT = 2_000
"""An import of more players and games than this is undone by a task."""
COMMAND_LEASE_TIME = timedelta(seconds=20)
"""A command takes over from another import in its club that has stalled for this long."""
MOST_WAITING = 10
KEPT_WAITING = timedelta(days=7)


@transaction.atomic
def upload(club: Club, game: str, filename: str, content: bytes, by: Player | None) -> Import:
    """Store a file to be read. It replaces the uploader's unconfirmed file of the same name."""
    lock_club(club.pk)
    club.imports.without_content().filter(
        status=Status.READY, filename=filename, made_by=by
    ).delete()
    if club.imports.filter(status__in=[Status.CHECKING, Status.READY]).count() >= MOST_WAITING:
        raise Conflict(f"{MOST_WAITING} files are waiting already. Import or discard one first.")
    large = len(content) > (LARGE_WORKBOOK if is_workbook(content) else LARGE_TEXT)
    return club.imports.create(
        game=game, filename=filename[:200], content=content, large=large, made_by=by
    )


def correct(batch: Import, choices: Choices) -> None:
    """Save the organiser's corrections, and mark the file to be read again."""
    _change_status(batch, [Status.READY], Status.CHECKING, answers=msgspec.to_builtins(choices))


def confirm(batch: Import) -> None:
    """Mark a previewed file to be imported."""
    _change_status(batch, [Status.READY], Status.IMPORTING)


def take_back(batch: Import) -> None:
    """Mark an import to be undone. If it is still running, it stops at its next transaction."""
    _change_status(batch, [Status.DONE, Status.IMPORTING], Status.TAKING_BACK)


def discard(batch: Import) -> None:
    if not Import.objects.without_content().filter(pk=batch.pk, status=Status.READY).delete()[0]:
        raise Conflict("Only a file that is waiting to be imported can be discarded.")


def discard_expired() -> None:
    """Delete the uploads that nobody confirmed within KEPT_WAITING."""
    old = Import.objects.without_content().filter(created_at__lt=timezone.now() - KEPT_WAITING)
    old.filter(status=Status.READY).delete()


def import_now(file: Import, reading: Reading, progress: Progress) -> tuple[Plan, Import | None]:
    """Import an unsaved, parsed file without a preview, or resume an interrupted import of it.

    Returns the plan and the saved Import, which is None if nothing was stored.
    """
    while not (lease := _begin(file)):
        time.sleep(1)
    batch = lease.batch
    try:
        plan = make_plan(reading, batch.club, batch.game, batch.choices)
        stored = _store(lease, plan, progress)
    except LeaseLost:
        raise Conflict("Another process has taken this import over, or taken it back.") from None
    finally:
        unused = lease.row().filter(games_added=0, games_corrected=0, guests_added=0)
        unused.without_content().delete()
        lease.release()
    return plan, batch if stored else None


def take_back_now(batch: Import, progress: Progress) -> None:
    """Undo an import, or resume undoing it, and return when that is finished."""
    if batch.status != Status.TAKING_BACK:
        take_back(batch)
    while Import.objects.filter(pk=batch.pk, status=Status.TAKING_BACK).exists():
        if lease := Lease.take(batch.pk, COMMAND_LEASE_TIME):
            try:
                with suppress(LeaseLost):
                    _remove(lease, progress)
            finally:
                lease.release()
        else:
            time.sleep(1)


def advance(import_id: int) -> None:
    """Do the work that an import's status calls for. Does nothing if the lease is not free."""
    if not (lease := Lease.take(import_id)):
        return
    batch = lease.batch
    progress = partial(_save_progress, batch)
    try:
        if batch.status == Status.TAKING_BACK:
            _remove(lease, progress)
            return
        # The club may have changed since the preview, so the plan is always made afresh.
        plan = make_plan(_read(batch), batch.club, batch.game, batch.choices)
        if batch.status == Status.CHECKING or not _store(lease, plan, progress):
            shown = msgspec.to_builtins(preview_of(plan, batch.club, batch.choices))
            lease.row().update(status=Status.READY, preview=shown)
    except LeaseLost:
        logger.info("Import %s was taken over or taken back", batch.public_id)
    except DatabaseError:
        lease.release()
        raise
    finally:
        cache.delete(_progress_key(batch))


def preview(batch: Import) -> Preview:
    return msgspec.convert(batch.preview, Preview)


def progress_of(batch: Import) -> tuple[int, int] | None:
    """The numbers of games done and in all, if the import is running."""
    found: tuple[int, int] | None = cache.get(_progress_key(batch))
    return found


def _read(batch: Import) -> Reading:
    try:
        return read_file(bytes(batch.content), batch.rules, batch.choices)
    except Exception:  # Otherwise the periodic task would retry this file for ever.
        logger.exception("Import %s could not be read", batch.public_id)
        return Reading(faults=[Note(0, "The site failed to read this file. Tell its operator.")])


@transaction.atomic
def _begin(file: Import) -> Lease | None:
    """Lease an interrupted import of the same file, or else save this one. None means try again."""
    lock_club(file.club_id)
    same = Import.objects.without_content().filter(
        club=file.club, game=file.game, status=Status.IMPORTING
    )
    if batch := same.filter(content=file.content, answers=file.answers).first():
        return Lease.take(batch.pk, COMMAND_LEASE_TIME)
    if is_club_busy(file.club_id, COMMAND_LEASE_TIME):
        return None
    file.status = Status.IMPORTING
    file.save()
    return Lease.take(file.pk, COMMAND_LEASE_TIME)


def _store(lease: Lease, plan: Plan, progress: Progress) -> bool:
    """Store the plan. Returns whether the import changed the club, now or in an interrupted run."""
    batch = lease.batch
    if not (plan.changes_anything or batch.has_stored):
        return False
    store_plan(plan, lease, progress)
    large = batch.large or len(plan.people) + len(plan.reading.games) > LARGE_COUNT
    _finish(lease, Status.DONE, large=large)
    return True


def _remove(lease: Lease, progress: Progress) -> None:
    remove_import(lease, progress)
    _finish(lease, Status.TAKEN_BACK)


def _finish(lease: Lease, status: Status, **fields: object) -> None:
    """Set the final status, and drop the file and its preview."""
    if not lease.row().update(status=status, content=b"", answers={}, preview={}, **fields):
        raise LeaseLost


def _change_status(batch: Import, old: list[Status], new: Status, **fields: object) -> None:
    """Change the status and revoke any lease. Raises Conflict unless the status is in `old`."""
    found = Import.objects.filter(pk=batch.pk, status__in=old)
    if not found.update(status=new, claimed_at=None, **fields):
        raise Conflict("This import has moved on since the page was shown.")


def _progress_key(batch: Import) -> str:
    return f"import.{batch.public_id}"


def _save_progress(batch: Import, done: int, total: int) -> None:
    cache.set(_progress_key(batch), (done, total), LEASE_TIME.total_seconds())
