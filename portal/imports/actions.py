"""All that changes an import. Each step marks what is owed, and `advance` then does it."""

import logging
from datetime import timedelta
from functools import partial

import msgspec
from django.core.cache import cache
from django.db import DatabaseError, transaction
from django.db.models import Q
from django.utils import timezone

from portal.accounts.models import Player
from portal.clubs.models import Club
from portal.imports.models import Import, ImportQuerySet
from portal.imports.plans import Plan, Preview, make_plan, preview_of, read_file
from portal.imports.reading import Choices, Note, Reading
from portal.imports.reading.workbooks import is_workbook
from portal.imports.storing import Progress, remove_import, store_plan
from portal.refusals import Conflict

logger = logging.getLogger(__name__)

Status = Import.Status
LARGE_TEXT = 200_000
LARGE_WORKBOOK = 40_000
LARGE_COUNT = 2_000
LEASE = timedelta(minutes=5)
"""After this long, work that was begun and not finished is begun again."""
MOST_WAITING = 10
KEPT_WAITING = timedelta(days=7)


@transaction.atomic
def upload(club: Club, game: str, filename: str, content: bytes, by: Player | None) -> Import:
    """It takes the place of a file of the same name that is still waiting."""
    _lock_club(club.pk)
    club.imports.light().filter(status=Status.READY, filename=filename, made_by=by).delete()
    if club.imports.filter(status__in=[Status.CHECKING, Status.READY]).count() >= MOST_WAITING:
        raise Conflict(f"{MOST_WAITING} files are waiting already. Import or discard one first.")
    large = len(content) > (LARGE_WORKBOOK if is_workbook(content) else LARGE_TEXT)
    return club.imports.create(
        game=game, filename=filename[:200], content=content, large=large, made_by=by
    )


def correct(batch: Import, choices: Choices) -> None:
    _step(batch, Status.READY, Status.CHECKING, answers=msgspec.to_builtins(choices))


def confirm(batch: Import) -> None:
    _step(batch, Status.READY, Status.IMPORTING)


def take_back(batch: Import) -> None:
    _step(batch, Status.DONE, Status.TAKING_BACK)


def discard(batch: Import) -> None:
    if not Import.objects.light().filter(pk=batch.pk, status=Status.READY).delete()[0]:
        raise Conflict("Only a file that is waiting to be imported can be discarded.")


def discard_forgotten() -> None:
    old = Import.objects.light().filter(created_at__lt=timezone.now() - KEPT_WAITING)
    old.filter(status=Status.READY).delete()


@transaction.atomic
def import_at_once(
    club: Club, game: str, filename: str, reading: Reading, choices: Choices, progress: Progress
) -> tuple[Plan, Import | None]:
    """Import a file that has been read, with no stop for a preview. None if nothing was added."""
    _lock_club(club.pk)
    plan = make_plan(reading, club, game, choices)
    if not (plan.games or plan.guests):
        return plan, None
    batch = club.imports.create(game=game, filename=filename[:200])
    _store(batch, plan, progress)
    batch.save()
    return plan, batch


def owed() -> ImportQuerySet:
    unclaimed = Q(claimed_at=None) | Q(claimed_at__lt=timezone.now() - LEASE)
    return Import.objects.filter(unclaimed, status__in=Import.BUSY)


def advance(import_id: int) -> None:
    """Do the work that an import's status asks for, unless someone else is at it."""
    claim = timezone.now()
    if not owed().filter(pk=import_id).update(claimed_at=claim):
        return
    batch = Import.objects.select_related("club").get(pk=import_id)
    still_ours = Import.objects.filter(pk=import_id, claimed_at=claim)
    progress = partial(_note_progress, batch)
    try:
        # Read before locking: it is the slow part, and needs no database.
        reading = _read(batch)
        if batch.status == Status.CHECKING:
            plan = make_plan(reading, batch.club, batch.game, batch.choices)
            still_ours.update(status=Status.READY, preview=_shown(batch, plan))
            return
        with transaction.atomic():
            _lock_club(batch.club_id)
            if still_ours.select_for_update().values_list("pk").first():
                _change_club(batch, reading, progress)
    except DatabaseError:
        still_ours.update(claimed_at=None)
        raise
    finally:
        cache.delete(_progress_key(batch))


def preview(batch: Import) -> Preview:
    return msgspec.convert(batch.preview, Preview)


def progress_of(batch: Import) -> tuple[int, int] | None:
    """It is kept outside the database, where nothing shows until the whole import commits."""
    found: tuple[int, int] | None = cache.get(_progress_key(batch))
    return found


def _read(batch: Import) -> Reading:
    if batch.status == Status.TAKING_BACK:
        return Reading()
    try:
        return read_file(bytes(batch.content), batch.rules, batch.choices)
    except Exception:  # Or the sweep would bring this file back for ever.
        logger.exception("Import %s could not be read", batch.public_id)
        return Reading(faults=[Note(0, "The site failed to read this file. Tell its operator.")])


def _change_club(batch: Import, reading: Reading, progress: Progress) -> None:
    if batch.status == Status.TAKING_BACK:
        remove_import(batch, progress)
        batch.status = Status.TAKEN_BACK
    else:
        # The club may have changed since the preview, so the plan is made afresh.
        plan = make_plan(reading, batch.club, batch.game, batch.choices)
        if plan.games or plan.guests:
            _store(batch, plan, progress)
        else:
            batch.status, batch.preview = Status.READY, _shown(batch, plan)
    batch.save()


def _store(batch: Import, plan: Plan, progress: Progress) -> None:
    store_plan(plan, batch, progress)
    batch.status, batch.content, batch.answers, batch.preview = Status.DONE, b"", {}, {}
    batch.games_added, batch.guests_added = len(plan.games), len(plan.guests)
    batch.large |= batch.games_added + batch.guests_added > LARGE_COUNT


def _shown(batch: Import, plan: Plan) -> object:
    return msgspec.to_builtins(preview_of(plan, batch.club, batch.choices))


def _step(batch: Import, old: Status, new: Status, **fields: object) -> None:
    found = Import.objects.filter(pk=batch.pk, status=old)
    if not found.update(status=new, claimed_at=None, **fields):
        raise Conflict("This import has moved on since the page was shown.")


def _lock_club(club_id: int) -> None:
    """One import at a time in a club, or two copies of a file would both find their games new."""
    Club.objects.select_for_update(no_key=True).get(pk=club_id)


def _progress_key(batch: Import) -> str:
    return f"import.{batch.public_id}"


def _note_progress(batch: Import, done: int, total: int) -> None:
    cache.set(_progress_key(batch), (done, total), LEASE.total_seconds())
