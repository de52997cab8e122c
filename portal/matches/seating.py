"""Opening tables and sitting down at them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

import bots
from engine import SetupError
from engine.chance import new_seed
from games import AnyGame
from portal.accounts.models import Player
from portal.accounts.notices import invite
from portal.clubs.models import Club
from portal.hosting import limits
from portal.matches.bot_turns import QUICK_LEVELS
from portal.matches.locking import locked
from portal.matches.models import Match, Seat
from portal.matches.table import Table
from portal.matches.time_controls import Clock
from portal.records.editions import choose_edition
from portal.records.models import Edition
from portal.refusals import Conflict, Forbidden, Refusal, TooSoon

ABORTS_A_DAY = 3
COOLDOWN = timedelta(minutes=30)


@dataclass(frozen=True, slots=True)
class Terms:
    """How a game is to be played. `Match` describes the fields."""

    game: AnyGame
    rated: bool = False
    private: bool = False
    options: Mapping[str, bool] = field(default_factory=dict)
    edition: Edition | None = None
    clock: Clock | None = None
    club: Club | None = None
    arranged: bool = False
    seed: int | None = None
    hidden_until: datetime | None = None


def player_named(game: AnyGame, name: str | None) -> Player | None:
    """Who a seat's name stands for: an account, a bot such as "bot:easy", or for None nobody."""
    if name is None:
        return None
    kind, _, level = name.partition(":")
    if kind == Player.Kind.BOT and level:
        if level not in bots.levels(game.name):
            known = ", ".join(f"bot:{each}" for each in bots.levels(game.name))
            raise Refusal(f"There is no {name!r}. The bots are {known}.", "unknown_player")
        return Player.objects.bot(level)
    player = Player.objects.account_named(name.strip())
    if player is None:
        raise Refusal(f"Nobody here is called {name!r}.", "unknown_player")
    return player


@transaction.atomic
def open_table(maker: Player | None, players: Sequence[Player | None], terms: Terms) -> Table:
    """Seat the maker and the bots, and invite the other people. None is an open seat."""
    people = [player for player in players if player and not player.level]
    if len(set(people)) < len(people):
        raise Refusal("One person cannot take two seats.")
    if maker and not terms.arranged:
        _check_maker(maker, players, terms)
    match = _new_match(maker, len(players), terms)
    seats = Seat.objects.bulk_create(
        Seat(
            match=match,
            number=number,
            player=player,
            joined=player is not None and (terms.arranged or player == maker or bool(player.level)),
            time_left=match.bank,
        )
        for number, player in enumerate(players)
    )
    if maker and (invited := [seat.player for seat in seats if seat.player and not seat.joined]):
        text = f"{maker} invites you to play {terms.game.title}."
        invite(maker, invited, text, match.get_absolute_url())
    with locked(match.pk) as table:
        table.changed = True
    return table


def join(match_id: int, player: Player) -> Table:
    """Accept an invitation, or take the first open seat."""
    if player.user is None:
        raise Forbidden("Sign up to play with other people.")
    with locked(match_id) as table:
        seat = table.find_seat(player)
        if seat and seat.joined:
            return table
        seat = seat or next((each for each in table.seats if each.player is None), None)
        if seat is None:
            raise Forbidden("This table has no seat for you.", "no_seat")
        if table.match.status != Match.Status.WAITING:
            raise Conflict("This table has closed.", "closed")
        if len(table.seats) == 1:
            raise Forbidden("A solo table is for its maker.", "no_seat")
        _check_cooldown(player)
        seat.player, seat.joined = player, True
        table.changed = table.reseated = True
    return table


def seat_bots(match_id: int, maker: Player | None, level: str) -> Table:
    """Stop waiting: give every seat that is still empty or unanswered to a bot."""
    with locked(match_id) as table:
        if maker is None or table.match.maker_id != maker.pk:
            raise Forbidden("Only the table's maker can do that.")
        if table.match.status != Match.Status.WAITING:
            raise Conflict("This table is no longer waiting.", "closed")
        bot = player_named(table.match.rules, f"bot:{level}")
        empty = [seat for seat in table.seats if not seat.joined]
        _charge_for_bots(maker, [bot] * len(empty))
        for seat in empty:
            seat.player, seat.joined = bot, True
        table.changed = table.reseated = True
    return table


def rematch(match_id: int, player: Player) -> Match:
    """The same table again. The first to ask opens it, and those who ask later join it."""
    with locked(match_id) as table:
        table.seat_of(player)
        match = table.match
        if not match.is_over:
            raise Conflict("This game has not ended.")
        if match.rematch and not match.rematch.is_over:
            return join(match.rematch.pk, player).match
        terms = Terms(
            match.rules,
            rated=match.rated and (match.hidden_until is None),
            private=match.private,
            options=match.options,
            edition=match.edition if match.edition.offered else None,
            clock=match.clock,
        )
        players = [seat.player for seat in table.seats]
        present = [each if each == player or _can_be_asked(each) else None for each in players]
        match.rematch = again = open_table(player, present, terms).match
        table.changed = True
    return again


def _can_be_asked(player: Player | None) -> bool:
    return player is not None and bool(player.level or (player.user and player.user.is_active))


def _new_match(maker: Player | None, seat_count: int, terms: Terms) -> Match:
    try:
        options = terms.game.check_setup(seat_count, terms.options)
    except SetupError as error:
        raise Refusal(str(error)) from None
    match = Match(
        game=terms.game.name,
        seat_count=seat_count,
        maker=maker,
        edition=terms.edition or choose_edition(terms.game, None),
        options=dict.fromkeys(sorted(options), True),
        seed=f"{new_seed() if terms.seed is None else terms.seed:032x}",
        rated=terms.rated,
        private=terms.private,
        club=terms.club,
        arranged=terms.arranged,
        hidden_until=terms.hidden_until,
    )
    if clock := terms.clock:
        match.clock_kind, match.bank, match.increment = clock.kind, clock.bank, clock.increment
    match.save()
    return match


def _check_maker(maker: Player, players: Sequence[Player | None], terms: Terms) -> None:
    others = [player for player in players if player != maker and not (player and player.level)]
    if maker.user is None and (others or terms.rated):
        raise Forbidden("Sign up to play rated games, or with other people.")
    if others and len(players) == 1:
        raise Refusal("A solo game is for yourself or a bot.")
    if others:
        _check_cooldown(maker)
    if terms.rated and list(players) == [maker] and terms.hidden_until is None:
        _check_no_rated_solo(maker, terms.game)
    if maker not in players:
        _check_bots_tables(maker)
    limits.TABLES.spend(maker.pk)
    _charge_for_bots(maker, players)


def _charge_for_bots(maker: Player, players: Sequence[Player | None]) -> None:
    levels = [player.level for player in players if player and player.level]
    limits.SEARCHING_BOTS.spend(maker.pk, sum(level not in QUICK_LEVELS for level in levels))


def _check_bots_tables(maker: Player) -> None:
    """With no person to wait for, such a table keeps a worker busy until it ends."""
    running = Match.objects.filter(maker=maker, bots_called__isnull=False)
    if running.exclude(seats__player__user__isnull=False).count() >= limits.BOTS_TABLES.allowance:
        raise limits.BOTS_TABLES.refusal()


def _check_no_rated_solo(player: Player, game: AnyGame) -> None:
    """One at a time, so that nobody can look at several deals and finish only the best."""
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    solo = Match.objects.under_way().filter(seat_count=1, rated=True, hidden_until=None)
    if solo.filter(game=game.name, seats__player=player).exists():
        raise Conflict(
            "You have a rated solo game open. Finish it or give it up first.", "solo_open"
        )


def _check_cooldown(player: Player) -> None:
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
