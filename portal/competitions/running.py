"""The one way in which a competition changes: lock it, act, then do whatever is owed.

What is owed is read from the database under the lock, so doing it twice does nothing.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db import transaction
from django.db.models import Min
from django.utils import timezone

from portal.accounts.models import Player
from portal.clubs.membership import require_organiser
from portal.competitions import announcements, ladders, leagues, reminders, tournaments
from portal.competitions.announcements import log, tell
from portal.competitions.fixtures import collect, settle_overdue, start_fixture
from portal.competitions.models import Competition, Entry, Fixture, LadderEvent, Nudge, Round
from portal.competitions.rankings import rankings
from portal.competitions.seeding import in_seeding_order
from portal.refusals import Conflict


@contextmanager
def changing(competition: Competition) -> Iterator[None]:
    """Reloads `competition` under its lock, and stores it afterwards."""
    with transaction.atomic():
        competition.refresh_from_db(
            from_queryset=Competition.objects.select_for_update(no_key=True)
        )
        _collect_results(competition)
        yield
        _catch_up(competition)
        competition.due_at = _next_due(competition)
        competition.version += 1
        competition.save()


@contextmanager
def organising(competition: Competition, actor: Player | None) -> Iterator[None]:
    require_organiser(competition.club, actor)
    with changing(competition):
        yield


def advance(competition: Competition) -> None:
    with changing(competition):
        pass


def require_running(competition: Competition) -> None:
    if not competition.is_running:
        reason = "has not begun" if competition.is_open else "is over"
        raise Conflict(f"{competition} {reason}.", "not_running")


def require_open(competition: Competition) -> None:
    if not competition.is_open:
        reason = "has begun" if competition.is_running else "is over"
        raise Conflict(f"{competition} {reason}.", "not_open")


def current_round(competition: Competition) -> Round | None:
    return competition.rounds.filter(finished=False).first()


def waiting_round(competition: Competition) -> Round | None:
    """The round that is paired, during the break before it."""
    round = current_round(competition)
    return round if round and not round.started else None


def starting_field(competition: Competition) -> list[Entry]:
    """Who would play if it began now. The waiting list fills the places of those not checked in."""
    listed = competition.entries.in_order()
    field = [*listed.active(), *listed.filter(status=Entry.Status.WAITING)]
    if competition.is_checking_in:
        field = [entry for entry in field if entry.checked_in]
    return field[: max(competition.capacity or len(field), listed.active().count())]


def start(competition: Competition, field: list[Entry]) -> None:
    playing = competition.entries.filter(pk__in=[entry.pk for entry in field])
    left_out = competition.entries.exclude(pk__in=playing).exclude(status=Entry.Status.WITHDRAWN)
    players = [entry.player for entry in left_out.in_order()]
    tell(competition, players, "It has begun without you. An organiser can still add you.")
    left_out.update(status=Entry.Status.WITHDRAWN)
    playing.update(status=Entry.Status.ENTERED, active_at=timezone.now())

    if competition.is_league:
        groups = leagues.preview_divisions(competition)
    else:
        groups = [in_seeding_order(competition, field)]
    seeded: list[Entry] = []
    for division, group in enumerate(groups, 1):
        for entry in group:
            seeded.append(entry)
            entry.seed, entry.division = len(seeded), division if competition.is_league else None
    Entry.objects.bulk_update(seeded, ["seed", "division"])

    competition.status, competition.starts_at = Competition.Status.RUNNING, timezone.now()
    if competition.is_ladder:
        for entry in seeded:
            ladders.note(competition, LadderEvent.Kind.JOIN, [entry])
    elif competition.is_league:
        leagues.plan_season(competition)
    elif competition.is_drawn_by_results:
        competition.round_count = tournaments.planned_rounds(competition, len(seeded))
    else:
        tournaments.plan_round_robin(competition)


def _collect_results(competition: Competition) -> None:
    nudges = dict(
        Nudge.objects.filter(fixture__competition=competition).values_list("pk", "fixture")
    )
    nudged = competition.fixtures.filter(pk__in=nudges.values())
    for fixture in nudged.listed().order_by("record_id", "pk"):
        collect(competition, fixture)
    Nudge.objects.filter(pk__in=nudges).delete()
    if nudges and competition.is_ladder:
        ladders.restack(competition)


def _catch_up(competition: Competition) -> None:
    if competition.is_open:
        _prepare(competition)
    if competition.is_running and not competition.paused_at:
        for fixture in competition.fixtures.pending().filter(deadline__lte=timezone.now()).listed():
            if fixture.status == Fixture.Status.PROPOSED:
                ladders.lapse(competition, fixture)
            else:
                settle_overdue(competition, fixture)
        reminders.remind(competition)
        if competition.is_ladder:
            _tend_ladder(competition)
        else:
            _play_rounds(competition)
    if competition.is_ladder:
        ladders.restack(competition)
    elif competition.status == Competition.Status.FINISHED:
        _store_ranks(competition)


def _prepare(competition: Competition) -> None:
    if competition.is_checking_in and not competition.check_in_announced:
        competition.check_in_announced = True
        listed = competition.entries.exclude(status=Entry.Status.WITHDRAWN).filter(checked_in=False)
        players = [entry.player for entry in listed.in_order()]
        tell(competition, players, "Check in to play, before", when=competition.starts_at)
    if competition.starts_at is None or competition.starts_at > timezone.now():
        return
    field = starting_field(competition)
    if len(field) > 1 or competition.is_ladder:
        start(competition, field)
        log(competition, "It began at its set time.")
    else:
        competition.starts_at, competition.check_in_announced = None, False
        competition.check_in = timedelta(0)
        text = "Fewer than two were ready to play, so it waits for an organiser to start it."
        log(competition, text)
        tell(competition, competition.club.organisers(), text)


def _play_rounds(competition: Competition) -> None:
    while round := current_round(competition) or _draw(competition):
        now = timezone.now()
        if round.starts_at is None:
            round.starts_at = now + competition.round_break if round.number > 1 else now
            round.save()
            announcements.announce_pairings(competition, round)
        if round.starts_at > now:
            return
        if not round.started:
            round.started = True
            round.save()
            for fixture in competition.fixtures.filter(round=round).listed():
                if fixture.status in (Fixture.Status.PLANNED, Fixture.Status.BYE):
                    start_fixture(competition, fixture)
        if round.fixtures.pending().exists():
            return
        round.finished = True
        round.save()
        if _has_more_rounds(competition, round):
            announcements.announce_standings(competition, f"standings after {str(round).lower()}")
    _finish(competition)


def _has_more_rounds(competition: Competition, last: Round) -> bool:
    if not competition.is_drawn_by_results:
        return current_round(competition) is not None
    planned = (competition.round_count or 0) + competition.final_table
    return last.number < planned and not last.is_final


def _draw(competition: Competition) -> Round | None:
    return tournaments.draw_next_round(competition) if competition.is_drawn_by_results else None


def _tend_ladder(ladder: Competition) -> None:
    ladders.restack(ladder)
    if not ladder.is_closing:
        ladders.drop_the_idle(ladder)
        return
    ladder.fixtures.filter(status=Fixture.Status.PROPOSED).delete()
    if not ladder.fixtures.pending().exists():
        _finish(ladder)


def _finish(competition: Competition) -> None:
    competition.status, competition.ends_at = Competition.Status.FINISHED, timezone.now()
    log(competition, "It finished.")
    for table in rankings(competition):
        where = f"in {table.name}" if table.name else f"of {len(table.rows)}"
        for row in table.rows:
            tell(competition, [row.entry.player], f"You finished {ordinal(row.rank)} {where}.")
    announcements.announce_standings(competition, "final standings")
    # Our own bots alone would keep the workers busy for ever.
    people = competition.entries.active().exclude(player__kind=Player.Kind.BOT)
    if competition.is_league and competition.repeats and people.exists():
        leagues.roll_over(competition)


def _store_ranks(competition: Competition) -> None:
    rows = [row for table in rankings(competition) for row in table.rows]
    for row in rows:
        row.entry.rank = row.rank
    Entry.objects.bulk_update([row.entry for row in rows], ["rank"])


def _next_due(competition: Competition) -> datetime | None:
    if competition.is_open:
        opens = None if competition.check_in_announced else competition.check_in_opens
        return opens or competition.starts_at
    if competition.is_over or competition.paused_at:
        return None
    times = [
        reminders.next_reminder(competition),
        competition.fixtures.pending().aggregate(first=Min("deadline"))["first"],
        competition.rounds.filter(started=False).aggregate(first=Min("starts_at"))["first"],
    ]
    if competition.is_ladder and not competition.is_closing:
        times += [competition.ends_at, *ladders.idle_deadlines(competition).values()]
    return min(filter(None, times), default=None)
