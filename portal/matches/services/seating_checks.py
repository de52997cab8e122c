"""The rules and rate limits on who may open or join a table."""

import math
from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone

from games import AnyGame
from portal.accounts.models import Player
from portal.core import ratelimit
from portal.core.exceptions import Conflict, Forbidden, Refusal, TooSoon
from portal.matches.models import Match, Seat
from portal.matches.services.bot_turns import QUICK_LEVELS
from portal.social.queries import kept_apart
from portal.social.services import require_contact

ABORTS_A_DAY = 3
COOLDOWN = timedelta(minutes=30)


def check_maker(maker: Player, players: Sequence[Player | None], match: Match) -> None:
    """Raise a Refusal unless `maker` may open this table. It counts against their rate limits."""
    others = [player for player in players if player != maker and not (player and player.level)]
    if maker.user is None and (others or match.rated):
        raise Forbidden("Sign up to play rated games, or with other people.")
    if others and len(players) == 1:
        raise Refusal("A solo game is for yourself or a bot.")
    if others:
        check_cooldown(maker)
        check_blocks(maker, others, "invite")
    if match.rated and list(players) == [maker] and match.hidden_until is None:
        _check_no_rated_solo(maker, match.rules)
    if maker not in players:
        _check_bots_tables(maker)
    ratelimit.TABLES.spend(maker.pk)
    spend_bot_seats(maker, players)


def check_blocks(player: Player, others: Sequence[Player | None], verb: str) -> None:
    """Raise Forbidden if a block stands between the player and any of the others."""
    apart = kept_apart(player)
    for other in others:
        if other and other.pk in apart:
            require_contact(player, other, verb)


def spend_bot_seats(maker: Player, players: Sequence[Player | None]) -> None:
    """Count the seats of searching bots against the maker's rate limit."""
    levels = [player.level for player in players if player and player.level]
    ratelimit.SEARCHING_BOTS.spend(maker.pk, sum(level not in QUICK_LEVELS for level in levels))


def _check_bots_tables(maker: Player) -> None:
    """Cap the running tables of bots alone, since each keeps a worker busy until it ends."""
    running = Match.objects.filter(maker=maker, bots_called__isnull=False)
    if (
        running.exclude(seats__player__user__isnull=False).count()
        >= ratelimit.BOTS_TABLES.allowance
    ):
        raise ratelimit.BOTS_TABLES.refusal()


def _check_no_rated_solo(player: Player, game: AnyGame) -> None:
    """Allow one rated solo game at a time, so that nobody can finish only their best deals."""
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    solo = Match.objects.under_way().filter(seat_count=1, rated=True, hidden_until=None)
    if solo.filter(game=game.name, seats__player=player).exists():
        raise Conflict(
            "You have a rated solo game open. Finish it or give it up first.", "solo_open"
        )


def check_cooldown(player: Player) -> None:
    """Make a player wait who has aborted several games with other people in the last day."""
    now = timezone.now()
    left = Seat.objects.filter(player=player, left_at__gt=now - timedelta(days=1))
    with_people = Seat.objects.filter(player__kind=Player.Kind.ACCOUNT).exclude(player=player)
    aborts = left.filter(match__status=Match.Status.ABORTED, match__in=with_people.values("match"))
    times = sorted(seat.left_at for seat in aborts if seat.left_at)
    if len(times) >= ABORTS_A_DAY and now < times[-1] + COOLDOWN:
        wait = math.ceil((times[-1] + COOLDOWN - now).total_seconds())
        raise TooSoon(
            f"You left {len(times)} games today as they began. You can play with other people "
            f"again in {math.ceil(wait / 60)} minutes.",
            wait,
        )
