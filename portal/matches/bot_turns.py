"""Bots' seats. A bot thinks outside the match's lock, then moves as a person does."""

import logging
import multiprocessing
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import cache

from django.conf import settings

import bots
from engine import IllegalMove, Move
from engine.chance import derive_seed
from portal.hosting.processes import end_with_parent
from portal.matches.locking import locked
from portal.matches.models import Match, Seat
from portal.matches.table import Table

logger = logging.getLogger(__name__)

QUICK_LEVELS = ("random", "easy")
LONGEST_THOUGHT = 30


def play_one_plan(match_id: int) -> bool:
    """Let a bot make its next moves. False if no bot was to move."""
    match = Match.objects.filter(pk=match_id, bots_called__isnull=False).first()
    if match is None:
        return False
    seen = Table(match)
    thinker = next((seat for seat in seen.to_act() if seat.bot_level), None)
    if thinker is None:
        return False
    after = _carry_out(seen, thinker)
    while after and _may_play_out_of_turn(after, thinker.number):
        after = _carry_out(after, after.seats[thinker.number])
    return True


def _carry_out(seen: Table, thinker: Seat) -> Table | None:
    """Think, then move for as long as the plan holds. Gives the table after the last move made."""
    after = None
    for made, move in enumerate(_plan(seen, thinker)):
        with locked(seen.match.pk) as table:
            seat = table.seats[thinker.number]
            # The plan is stale if another worker has moved this seat, or a barrier was crossed.
            is_current = seat.step == thinker.step + made and seat.bot_level
            if not (is_current and table.is_playing) or table.state.barriers != seen.state.barriers:
                break
            try:
                table.play(seat, move.id)
            except IllegalMove:
                break
        after = table
    return after


def _may_play_out_of_turn(table: Table, number: int) -> bool:
    is_free = table.is_playing and number not in table.state.to_act()
    return is_free and bool(table.seats[number].bot_level and table.state.legal_moves(number))


def _plan(table: Table, seat: Seat) -> list[Move]:
    """From the seat's own level, or else the strongest simpler one that works."""
    game = table.match.game
    seed = derive_seed(int(table.match.seed, 16), f"bot/{seat.number}/{seat.step}")
    legal = table.state.legal_moves(seat.number)
    must_move = seat in table.to_act()
    wanted = bots.LEVELS[: bots.LEVELS.index(seat.bot_level) + 1]
    for level in reversed([each for each in bots.levels(game) if each in wanted]):
        try:
            moves = _think(game, level, table, seat.number, seed)
        except Exception:
            logger.exception("The %s bot failed at table %s", level, table.match.public_id)
            continue
        if moves[0] in legal if moves else not must_move:
            return moves
        logger.error("The %s bot had no legal move at table %s", level, table.match.public_id)
    return [legal[seed % len(legal)]] if must_move else []


def _think(game: str, level: str, table: Table, seat: int, seed: int) -> list[Move]:
    if level in QUICK_LEVELS or not settings.BOTS_THINK_APART:
        return bots.plan(game, level, table.state, seat, seed)
    try:
        thought = _thinkers().submit(bots.plan, game, level, table.state, seat, seed)
        return thought.result(LONGEST_THOUGHT)
    except BrokenExecutor:
        _thinkers.cache_clear()
        raise


@cache
def _thinkers() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(2, multiprocessing.get_context("spawn"), end_with_parent)
