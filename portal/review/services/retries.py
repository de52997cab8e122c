"""Starts a new game from a position of a finished one."""

from django.db import transaction

import bots
from portal.accounts.models import Player
from portal.core.exceptions import Refusal
from portal.matches.models import Match
from portal.matches.services import seating
from portal.matches.services.locking import locked
from portal.records.models import Placing, Record
from portal.review.models import Retry
from portal.review.queries.games import played_game, require_unsealed
from portal.review.services.access import student

IN_A_PERSONS_SEAT = "medium"


def try_again(record: Record, player: Player | None, seat: int, at: int) -> Match:
    """A private, unrated match with the record's seed and first `at` moves, against bots.

    It holds those moves as its own, so undo, replay, export and verify need no special case.
    Asking again before making a move gives the same match.
    """
    require_unsealed(record)
    player = student(record, player)
    game = played_game(record)
    if not 0 <= seat < record.seat_count:
        raise Refusal(f"This game's seats are 0 to {record.seat_count - 1}.", "invalid")
    if not 0 <= at < len(game.moves):
        raise Refusal(f"In this game, at is 0 to {len(game.moves) - 1}.", "invalid")
    game.check()
    placings = list(record.placings.select_related("player").order_by("seat"))
    players = [player if each.seat == seat else _bot_for(record, each) for each in placings]
    terms = seating.Terms(
        record.rules,
        private=True,
        options=record.options,
        edition=record.edition,
        seed=int(record.seed, 16),
    )
    with transaction.atomic():
        Player.objects.select_for_update(no_key=True).get(pk=player.pk)
        if untouched := _untouched(record, player, seat, at):
            return untouched
        match = seating.open_table(player, players, terms).match
        Retry.objects.create(match=match, record=record, seat=seat, at=at)
        with locked(match.pk) as table:
            table.match.retried = True
            table.fast_forward(game.moves[:at])
            table.announce(f"{{{seat}}} tries again from here.{_to_beat(placings[seat])}")
            table.seats[seat].last_move = table.match.last_number  # That line is no news to them.
    return table.match


def _to_beat(placing: Placing) -> str:
    return "" if placing.score is None else f" The score to beat is {placing.score}."


def _bot_for(record: Record, placing: Placing) -> Player:
    offered = bots.levels(record.game)
    level = placing.player.level or IN_A_PERSONS_SEAT
    return Player.objects.bot(level if level in offered else offered[-1])


def _untouched(record: Record, player: Player, seat: int, at: int) -> Match | None:
    same = Match.objects.under_way().filter(retry__record=record, retry__seat=seat, retry__at=at)
    found: Match | None = same.filter(seats__player=player, seats__last_request="").first()
    return found
