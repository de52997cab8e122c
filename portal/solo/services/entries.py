"""Computes a player's board entries from all their solo games.

Each refresh starts from scratch, so it is safe to run one twice or out of order.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, datetime, timedelta
from operator import attrgetter
from typing import NamedTuple, TypeVar

from django.db import transaction
from django.db.models import Q
from tqdm import tqdm

from portal.accounts.models import Player
from portal.listings.periods import periods_of
from portal.matches.models import Match, Seat
from portal.records.models import Placing, Record
from portal.solo.models import LAST_TEN, Attempt, Best, Entry, LastTen, Owed

E = TypeVar("E", bound=Entry)


class Start(NamedTuple):
    """A rated solo game that has ended. An abandoned one has no record, score or character."""

    game: str
    edition: str
    ended_at: datetime
    record_id: int = 0
    score: int = 0
    character: str = ""


def queued_players() -> list[int]:
    return list(Owed.objects.values_list("player", flat=True).distinct())


@transaction.atomic
def refresh(player_id: int) -> None:
    """Recompute the player's best scores, last-ten means and daily results."""
    player = Player.objects.select_for_update(no_key=True).filter(pk=player_id).first()
    if player is None:
        return
    queued = list(Owed.objects.filter(player=player).values_list("pk", flat=True))
    editions = defaultdict(list)
    for start in sorted(starts_of(player), key=attrgetter("ended_at", "record_id")):
        editions[start.edition].append(start)
    _replace(Best, player, [best for starts in editions.values() for best in _bests(starts)])
    _replace(LastTen, player, [_last_ten(starts[-LAST_TEN:]) for starts in editions.values()])
    _score_attempts(player)
    Owed.objects.filter(pk__in=queued).delete()


def rebuild() -> None:
    concerned = (
        Q(pk__in=Placing.objects.filter(record__seat_count=1).values("player"))
        | Q(pk__in=Seat.objects.filter(match__seat_count=1).values("player"))
        | Q(pk__in=Best.objects.values("player"))
        | Q(pk__in=LastTen.objects.values("player"))
    )
    players = list(Player.objects.filter(concerned).values_list("pk", flat=True))
    for player_id in tqdm(players, "Solo boards", disable=None, leave=False):
        refresh(player_id)


def starts_of(player: Player) -> list[Start]:
    """Return the player's games that count: public, rated, and on a seed that nobody else had."""
    counts = {"seat_count": 1, "rated": True, "private": False, "club": None, "hidden_until": None}
    records = Record.objects.counted().filter(**counts, source=Record.Source.ONLINE)
    finished = records.exclude(match__arranged=True).filter(
        edition__isnull=False,
        placings__player=player,
        placings__left=False,
        placings__score__isnull=False,
    )
    given_up = Match.objects.filter(**counts, status=Match.Status.ABORTED, arranged=False).filter(
        seats__player=player, seats__left_at__isnull=False
    )
    played = ["game", "edition", "played_at", "pk", "placings__score", "placings__character"]
    rows = [
        *finished.values_list(*played),
        *given_up.values_list("game", "edition", "seats__left_at"),
    ]
    return [Start(*row) for row in rows]


def _bests(starts: list[Start]) -> Iterator[Best]:
    """Yield the best game of each period, both overall and with each character."""
    attempts: Counter[tuple[str, str]] = Counter()
    bests: dict[tuple[str, str], Start] = {}
    for start in starts:
        for period in periods_of(start.ended_at):
            for board in {(period, ""), (period, start.character)}:
                attempts[board] += 1
                if start.record_id and (board not in bests or start.score > bests[board].score):
                    bests[board] = start
    for (period, character), best in bests.items():
        yield Best(
            game=best.game,
            edition=best.edition,
            period=period,
            character=character,
            score=best.score,
            record_id=best.record_id,
            played_as=best.character,
            achieved_at=best.ended_at,
            attempts=attempts[period, character],
        )


def _last_ten(starts: list[Start]) -> LastTen:
    return LastTen(
        game=starts[-1].game,
        edition=starts[-1].edition,
        achieved_at=starts[-1].ended_at,
        attempts=len(starts),
        mean=sum(start.score for start in starts) / len(starts),
        abandoned=sum(not start.record_id for start in starts),
        provisional=len(starts) < LAST_TEN,
    )


def _replace(model: type[E], player: Player, entries: Iterable[E]) -> None:
    """Make `entries` the player's stored entries, writing only those that differ."""
    fields = [field.attname for field in model._meta.fields if not field.primary_key]
    rows = model._default_manager.filter(player=player)
    stale = {row[1:]: row[0] for row in rows.values_list("pk", *fields)}
    fresh = []
    for entry in entries:
        entry.player_id, entry.is_bot = player.pk, player.is_bot
        if stale.pop(attrgetter(*fields)(entry), None) is None:
            fresh.append(entry)
    rows.filter(pk__in=stale.values()).delete()
    model._default_manager.bulk_create(fresh)


def _score_attempts(player: Player) -> None:
    """Copy the results of the player's daily games onto their attempts, and compute streaks."""
    attempts = Attempt.objects.filter(player=player).select_related("challenge")
    finished = Placing.objects.filter(
        record__match__in=attempts.values("match"), record__voided=False, score__isnull=False
    )
    results = {
        row[0]: row[1:]
        for row in finished.values_list("record__match", "record", "score", "record__played_at")
    }
    derived = ["record_id", "score", "achieved_at", "streak"]
    streaks: dict[tuple[str, date], int] = {}
    changed = []
    for attempt in attempts.order_by("challenge__day"):
        challenge, result = attempt.challenge, results.get(attempt.match_id)
        values: tuple[object, ...] = (None, None, None, 0)
        # An attempt is aborted a few seconds after expiry, when the seed is already public.
        # A game finished in that gap must not count.
        if result and result[-1] < challenge.expires_at:
            streak = 1 + streaks.get((challenge.game, challenge.day - timedelta(days=1)), 0)
            streaks[challenge.game, challenge.day] = streak
            values = (*result, streak)
        if attrgetter(*derived)(attempt) != values:
            for name, value in zip(derived, values, strict=True):
                setattr(attempt, name, value)
            changed.append(attempt)
    Attempt.objects.bulk_update(changed, derived)
