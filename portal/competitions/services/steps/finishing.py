"""Ending a competition: storing its final ranking, and telling each player their place in it."""

from collections.abc import Iterator

from django.utils import timezone

from portal.accounts.notifications.wording import Phrase
from portal.competitions import log_lines, notices
from portal.competitions.models import Competition, Entry
from portal.competitions.queries.rankings import ranked_tables
from portal.competitions.services.steps import admissions, announcements, seasons
from portal.competitions.services.steps.announcements import log, notify
from portal.core.exceptions import Conflict


def finish(competition: Competition) -> None:
    competition.status, competition.ends_at = Competition.Status.FINISHED, timezone.now()
    log(competition, log_lines.FINISHED())
    positions = list(_positions(competition))
    for entry, rank, position in positions:
        entry.rank = rank
        if entry.is_active:
            notify(competition, [entry.player], notices.FINISHED, position=position)
    admissions.store([entry for entry, _, _ in positions], ["rank"])
    announcements.announce_standings(competition, "final standings")
    if competition.format.has_seasons and competition.repeats and not competition.next_season():
        seasons.roll_over(competition)


def put_back_under_way(finished: Competition) -> None:
    """Undo the finish, so that one of its games can be played after all."""
    following = finished.next_season()
    if following and following.entries.seeded().exists():
        raise Conflict("The next season has begun. You can still set a game's result.")
    if finished.legacy_standings:
        raise Conflict("It ended under an earlier release. You can still set a game's result.")
    finished.status = Competition.Status.RUNNING
    finished.format.on_reopened()
    if last := finished.rounds.last():
        last.finished = False
        last.save()


def follow_corrections(finished: Competition) -> None:
    """Store a finished competition's ranks again, and notify those whose rank has changed."""
    moved = []
    for entry, rank, position in _positions(finished):
        if entry.rank != rank:
            entry.rank = rank
            moved.append(entry)
            if entry.is_active:
                notify(finished, [entry.player], notices.RANK_CORRECTED, position=position)
    admissions.store(moved, ["rank"])


def _positions(competition: Competition) -> Iterator[tuple[Entry, int, Phrase]]:
    for table in ranked_tables(competition):
        for row in table.rows:
            if table.name:
                position = notices.RANK_IN_DIVISION(rank=row.rank, division=table.name)
            else:
                position = notices.RANK(rank=row.rank, count=len(table.rows))
            yield row.entry, row.rank, position
