"""How reliably and how fast someone plays, which others want to know before they sit down."""

from dataclasses import dataclass
from statistics import median

from django.db.models import Exists, OuterRef, Q, QuerySet

from portal.accounts.models import Player
from portal.matches.models import Match, Seat
from portal.matches.time_controls import ClockKind
from portal.records.models import Departure

LATEST_GAMES = 50

UNRELIABLE = (
    Q(timed_out=True)
    | Q(departure__in=[Departure.TIMED_OUT, Departure.ABSENT])
    | Q(departure=Departure.RESIGNED, match__status=Match.Status.ABORTED)
)
"""The seats whose player ran out of time, never moved, or aborted the game by leaving it."""


@dataclass(frozen=True, slots=True)
class Habits:
    games: int
    reliable_games: int
    live_seconds: float | None
    turn_based_seconds: float | None


def habits_of(player: Player) -> Habits:
    """From the player's latest games with other people.

    A running game counts for reliability only once they have failed it.
    """
    others = Seat.objects.filter(
        match=OuterRef("match"), player__kind__in=[Player.Kind.ACCOUNT, Player.Kind.FORMER]
    ).exclude(player=player)
    seats = Seat.objects.filter(Exists(others), player=player, player__user__isnull=False)
    settled = seats.filter(UNRELIABLE | Q(match__status=Match.Status.FINISHED)).order_by(
        "-match_id"
    )
    latest = list(settled.values_list("pk", flat=True)[:LATEST_GAMES])
    timed, is_live = seats.filter(waits__gt=0), Q(match__clock_kind=ClockKind.LIVE)
    return Habits(
        games=len(latest),
        reliable_games=len(latest) - Seat.objects.filter(UNRELIABLE, pk__in=latest).count(),
        live_seconds=_usual_wait(timed.filter(is_live)),
        turn_based_seconds=_usual_wait(timed.exclude(is_live)),
    )


def _usual_wait(seats: QuerySet[Seat]) -> float | None:
    """The median, over the latest games, of the mean time for which a game waited for the seat."""
    games = seats.order_by("-match_id").values_list("seconds_waited", "waits")[:LATEST_GAMES]
    means = [seconds / waits for seconds, waits in games]
    return median(means) if means else None
