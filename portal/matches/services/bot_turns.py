"""Plays bots' turns. A bot plans its moves outside the match's lock, then makes each under it."""

import logging
from typing import cast

import bots
from engine import IllegalMove, Move
from engine.chance import derive_seed
from portal.core.tasks.processes import run_in_subprocess
from portal.matches.models import Match, Seat
from portal.matches.runtime import LiveMatch
from portal.matches.services.locking import locked
from portal.matches.signals import bot_planning

logger = logging.getLogger(__name__)

QUICK_LEVELS = ("random", "easy")
"""The levels that do not search, and so need no subprocess and no rate limit."""
SEARCH_TIMEOUT = 30


def play_one_plan(match_id: int) -> bool:
    """Let bots play out of turn, then let one make its next moves. False if no bot is due."""
    match = Match.objects.filter(pk=match_id, bots_called__isnull=False).first()
    if match is None:
        return False
    loaded = LiveMatch(match)
    for seat_off_turn in loaded.off_turn_bots():
        while after := _play_off_turn(loaded, seat_off_turn.number):
            loaded = after
    bot = next((seat for seat in loaded.to_act() if seat.bot_level), None)
    if bot is None:
        # Only off-turn moves were due. Leave the queue, unless the match has changed meanwhile.
        unchanged = Match.objects.filter(pk=match_id, version=loaded.match.version)
        return not unchanged.update(bots_called=None)
    _plan_and_play(loaded, bot)
    return True


def _play_off_turn(table: LiveMatch, number: int) -> LiveMatch | None:
    seat = table.seats[number]
    return _plan_and_play(table, seat) if seat in table.off_turn_bots() else None


def _plan_and_play(loaded: LiveMatch, bot: Seat) -> LiveMatch | None:
    """Plan, then move until the plan ends or goes stale. Returns the match, if a move was made."""
    after = None
    for made, move in enumerate(_plan(loaded, bot)):
        with locked(loaded.match.pk) as table:
            seat = table.seats[bot.number]
            # The plan is stale if another worker has moved this seat, or a barrier was crossed.
            is_current = seat.step == bot.step + made and seat.bot_level
            if (
                not (is_current and table.is_playing)
                or table.state.barriers != loaded.state.barriers
            ):
                break
            try:
                table.play(seat, move.id)
            except IllegalMove:
                break
        after = table
    return after


def _plan(table: LiveMatch, seat: Seat) -> list[Move]:
    """The moves that the seat's bot chooses. If it fails, each weaker level is tried in turn."""
    for _, scripted in bot_planning.send(Match, table=table, seat=seat.number):
        if scripted is not None:
            return cast(list[Move], scripted)
    game = table.match.game
    seed = derive_seed(int(table.match.seed, 16), f"bot/{seat.number}/{seat.step}")
    legal = table.state.legal_moves(seat.number)
    must_move = seat in table.to_act()
    wanted = bots.LEVELS[: bots.LEVELS.index(seat.bot_level) + 1]
    for level in reversed([each for each in bots.levels(game) if each in wanted]):
        try:
            moves = _ask_bot(game, level, table, seat.number, seed)
        except Exception:
            logger.exception("The %s bot failed at table %s", level, table.match.public_id)
            continue
        if moves[0] in legal if moves else not must_move:
            return moves
        logger.error("The %s bot had no legal move at table %s", level, table.match.public_id)
    return [legal[seed % len(legal)]] if must_move else []


def _ask_bot(game: str, level: str, table: LiveMatch, seat: int, seed: int) -> list[Move]:
    if level in QUICK_LEVELS:
        return bots.plan(game, level, table.state, seat, seed)
    return run_in_subprocess(
        bots.plan, game, level, table.state, seat, seed, timeout=SEARCH_TIMEOUT
    )
