"""Opens tables, and fills their seats."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from django.db import transaction

import bots
from engine import SetupError
from engine.chance import new_seed
from games import AnyGame
from portal.accounts.models import Player
from portal.accounts.notifications.kinds import NoticeKind
from portal.clubs.models import Club
from portal.core.exceptions import Conflict, Forbidden, Refusal
from portal.matches import notices
from portal.matches.models import Match, Seat
from portal.matches.runtime import LiveMatch
from portal.matches.services.locking import locked
from portal.matches.services.seating_checks import (
    check_blocks,
    check_cooldown,
    check_maker,
    spend_bot_seats,
)
from portal.matches.time_controls import Clock
from portal.records.editions import choose_edition
from portal.records.models import Edition
from portal.records.stakes import Stakes


@dataclass(frozen=True, slots=True)
class Terms:
    """The settings of a new match. `Match` describes the fields."""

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
    """The player for an account's name or a bot's, such as "bot:easy". None is an open seat."""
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
def open_table(
    maker: Player | None,
    players: Sequence[Player | None],
    terms: Terms,
    invitation: NoticeKind = notices.INVITED,
) -> LiveMatch:
    """Seat the maker and the bots, and invite the other people. None is an open seat.

    Without a maker, the people have all agreed to play already, and the game begins at once.
    """
    people = [player for player in players if player and not player.level]
    if len(set(people)) < len(people):
        raise Refusal("One person cannot take two seats.")
    match = _new_match(maker, players, terms)
    if maker and not terms.arranged:
        check_maker(maker, players, match)
    match.save()
    all_agreed = maker is None or terms.arranged
    Seat.objects.bulk_create(
        Seat(
            match=match,
            number=number,
            player=player,
            joined=player is not None and (all_agreed or player == maker or bool(player.level)),
            time_left=match.bank,
        )
        for number, player in enumerate(players)
    )
    with locked(match.pk) as table:
        if maker and (invited := [seat.player for seat in table.seats if not seat.joined]):
            table.notify(invitation, invited, actor=maker)
        table.changed = True
    return table


def join(match_id: int, player: Player) -> LiveMatch:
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
        check_cooldown(player)
        # An invited player is not kept out by another guest who has yet to answer.
        company = [each.player for each in table.seats if each.joined or seat.player is None]
        check_blocks(player, [table.match.maker, *company], "join a table with")
        seat.player, seat.joined = player, True
        _after_seating(table, player)
    return table


def mark_opened(match: Match, player: Player | None) -> LiveMatch | None:
    """Record that a player has opened a competition's game, and so is not a no-show.

    If that changed anything, `match` is out of date, and the updated match is returned.
    """
    if player is None or not match.arranged or match.is_over:
        return None
    if not Seat.objects.filter(match=match, player=player, opened=False).exists():
        return None
    with locked(match.pk) as table:
        table.seat_of(player).opened = table.changed = True
    return table


def seat_bots(match_id: int, maker: Player | None, level: str) -> LiveMatch:
    """Stop waiting: give every seat that is still empty or unanswered to a bot."""
    with locked(match_id) as table:
        if maker is None or table.match.maker_id != maker.pk:
            raise Forbidden("Only the table's maker can do that.")
        if table.match.status != Match.Status.WAITING:
            raise Conflict("This table is no longer waiting.", "closed")
        bot = player_named(table.match.rules, f"bot:{level}")
        empty = [seat for seat in table.seats if not seat.joined]
        spend_bot_seats(maker, [bot] * len(empty))
        table.notify(notices.REPLACED, [seat.player for seat in empty], actor=maker)
        for seat in empty:
            seat.player, seat.joined = bot, True
        _after_seating(table, maker)
    return table


def rematch(match_id: int, player: Player) -> Match:
    """Open a new table with the same players and settings, or join it if another player has."""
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
            private=match.private or bool(match.club and match.club.private),
            options=match.options,
            edition=match.edition if match.edition.offered else None,
            clock=match.clock,
        )
        players = [seat.player for seat in table.seats]
        present = [each if each == player or _can_be_invited(each) else None for each in players]
        match.rematch = again = open_table(player, present, terms, notices.REMATCH).match
        table.changed = True
    return again


def _after_seating(table: LiveMatch, actor: Player) -> None:
    table.changed = table.seats_changed = True
    if table.match.is_turn_based and all(seat.joined for seat in table.seats):
        table.notify(notices.BEGUN, table.players, actor=actor)


def _can_be_invited(player: Player | None) -> bool:
    return player is not None and bool(player.level or (player.user and player.user.is_active))


def _new_match(maker: Player | None, players: Sequence[Player | None], terms: Terms) -> Match:
    """An unsaved match. It is unrated, whatever was asked, if no rating list would count it."""
    try:
        options = terms.game.check_setup(len(players), terms.options)
    except SetupError as error:
        raise Refusal(str(error)) from None
    match = Match(
        game=terms.game.name,
        seat_count=len(players),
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
    match.clock = terms.clock
    match.rated = Stakes.of(match, players).counts
    return match
