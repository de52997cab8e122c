"""Notices that tell players of their turns and results, and that their time runs low."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Least
from django.urls import Resolver404, resolve
from django.utils import timezone

from portal.accounts.models import Notice, User
from portal.accounts.notifications.kinds import kinds_in
from portal.accounts.notifications.topics import Topic
from portal.matches import notices
from portal.matches.models import Match, Seat, Watcher
from portal.matches.realtime.broadcast import WATCHER_EXPIRY
from portal.matches.runtime import LiveMatch
from portal.matches.services.clocks import time_left
from portal.matches.site_time import site_time
from portal.matches.time_controls import DAY, HOUR, ClockKind


def unannounced_turns() -> QuerySet[Seat]:
    """The seats whose person should be told now that it is their turn.

    That is when they are not looking at the table, and a clock of days or another person waits.
    """
    others = Seat.objects.filter(match=OuterRef("match"), player__user__isnull=False)
    has_rival = Exists(others.exclude(pk=OuterRef("pk")))
    return Seat.objects.filter(
        Q(match__clock_kind=ClockKind.DAYS) | has_rival,
        ~_is_looked_at(),
        waited=True,
        emailed=False,
        match__status=Match.Status.PLAYING,
        player__user__is_bot=False,
    )


@transaction.atomic
def announce_turns(match_id: int) -> None:
    # The lock keeps a move from ending a turn between the check and the notice.
    match = Match.objects.select_for_update(no_key=True).filter(pk=match_id).first()
    due = list(unannounced_turns().filter(match=match_id).values_list("pk", flat=True))
    if match is None or not due:
        return
    match.seats.filter(pk__in=due).update(emailed=True)
    seats = list(match.seats.select_related("player"))
    for seat in seats:
        if seat.pk in due and seat.player:
            rivals = [each.player for each in seats if each != seat]
            kind = notices.YOUR_TURN if rivals else notices.YOUR_SOLO_TURN
            kind.send(
                [seat.player], match.get_absolute_url(), game=match.rules.title, rivals=rivals
            )


def withdraw_turns(match: Match, player_ids: Collection[int]) -> None:
    """Delete the notices of turns that are over, with any email or push that has not gone out."""
    if player_ids:
        turns = Notice.objects.filter(kind__in=kinds_in(Topic.TURNS), path=match.get_absolute_url())
        turns.filter(user__player__in=player_ids).delete()


def announce_result(table: LiveMatch) -> None:
    """Tell the players of a game that has its record. A competition announces its own results.

    Without a clock of days, only those are told who play another person and missed the end.
    """
    match, seats = table.match, table.seats
    if match.arranged or match.record is None:
        return
    if match.clock_kind != ClockKind.DAYS:
        if sum(seat.is_person for seat in seats) < 2:
            return
        absent = set(match.seats.filter(~_is_looked_at()).values_list("pk", flat=True))
        seats = [seat for seat in seats if seat.pk in absent and not seat.left_at]
    notices.ENDED.send(
        [seat.player for seat in seats if seat.player],
        match.record.get_absolute_url(),
        match.get_absolute_url(),  # On a phone, it replaces the last notice about the table.
        game=match.rules.title,
    )


def is_looking_at(user: User, path: str) -> bool:
    """Whether `path` is a table at which the user sits, and which is now on a screen of theirs."""
    try:
        page = resolve(path)
    except Resolver404:
        return False
    if page.url_name != "table":
        return False
    seats = Seat.objects.filter(match__public_id=page.kwargs["public_id"], player__user=user)
    return seats.filter(_is_looked_at()).exists()


def _is_looked_at() -> Exists:
    """A condition on seats: the table is open, in a tab that its person can see."""
    watchers = Watcher.objects.filter(match=OuterRef("match"), seat=OuterRef("number"))
    return Exists(watchers.filter(hidden=False, seen_at__gt=timezone.now() - WATCHER_EXPIRY))


def remind_of_low_clocks() -> None:
    """Warn a player, once a turn, when a day or a third of the bank is left, whichever is less."""
    now = site_time()
    low = pending_turns().filter(
        reminded=False, deadline__lt=Least(F("match__bank") / 3, DAY) + now
    )
    for seat in low.select_related("match", "player"):
        if Seat.objects.filter(pk=seat.pk, reminded=False).update(reminded=True) and seat.player:
            hours = max(1, round(time_left(seat, now) / HOUR))
            path, game = seat.match.get_absolute_url(), seat.match.rules.title
            notices.LOW_CLOCK.send([seat.player], path, hours=hours, game=game)


def pending_turns() -> QuerySet[Seat]:
    """The seats whose turn it is, in running games with a clock of days."""
    return Seat.objects.filter(
        waited=True, match__status=Match.Status.PLAYING, match__clock_kind=ClockKind.DAYS
    )
