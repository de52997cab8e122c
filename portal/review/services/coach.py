"""Hints and warnings in a running game. They are worked out outside the match's lock."""

from django.core.cache import cache

from bots import analysis
from engine import JSON, IllegalMove
from portal.accounts.models import Player
from portal.core import ratelimit
from portal.core.exceptions import Conflict, Forbidden, Refusal
from portal.core.tasks.processes import run_in_subprocess
from portal.matches.models import Match, Seat
from portal.matches.runtime import LiveMatch
from portal.review.wording import seat_names, with_names

TIMEOUT = 30
KEEP_HINT = 600


def why_no_help(table: LiveMatch) -> str:
    """Why the coach stays away from this table, or "" if it may help."""
    match = table.match
    if match.arranged or match.hidden_until is not None:
        return "There is no help in a daily challenge or a competition."
    if match.rated:
        return "There is no help in a rated game."
    if sum(not (seat.player and seat.player.level) for seat in table.seats) > 1:
        return "There is no help in a game with other people."
    if not analysis.supports(match.game):
        return f"There is no coach for {match.rules.title}."
    return ""


def hint(match: Match, player: Player | None) -> JSON:
    """The move that the coach would make, its reason, and the rest of the turn as planned."""
    table, seat = _pupil(match, player)
    if seat not in table.to_act():
        raise Conflict("The game is not waiting for you.", "not_your_turn")
    found = cache.get_or_set(
        f"hint.{match.public_id}.{match.version}",
        lambda: run_in_subprocess(
            analysis.hint, match.game, table.state, seat.number, timeout=TIMEOUT
        ),
        KEEP_HINT,
    )
    assert found is not None
    _mark_coached(match)
    return {"move": found.move, "reason": _worded(table, found.reason), "line": found.line}


def warning(match: Match, player: Player | None, move: str) -> JSON | None:
    """What the turn would cost if this move made it stand, or None if it is no cause for alarm."""
    table, seat = _pupil(match, player)
    try:
        table.state.copy().apply(seat.number, move)
    except IllegalMove as error:
        raise Refusal(_worded(table, str(error)), "illegal_move") from None
    state, made = table.since_barrier(seat)
    caution = run_in_subprocess(
        analysis.warning, match.game, state, seat.number, [*made, move], timeout=TIMEOUT
    )
    _mark_coached(match)  # Hearing no warning is help too.
    if caution is None:
        return None
    return {"loss": caution.loss, "reason": _worded(table, caution.reason), "best": caution.best}


def danger(match: Match, player: Player | None) -> str:
    """What the player is about to lose and the ways out that exist now, or ""."""
    table, seat = _pupil(match, player)
    _mark_coached(match)
    return _worded(table, analysis.danger(match.game, table.state, seat.number))


def _pupil(match: Match, player: Player | None) -> tuple[LiveMatch, Seat]:
    table = LiveMatch(match)
    seat = table.seat_of(player)
    if reason := why_no_help(table):
        raise Forbidden(reason, "no_help")
    if seat.left_at:
        raise Forbidden("You have left this game.", "left")
    table.require_playing()
    ratelimit.COACHING.spend(seat.player_id)
    return table, seat


def _mark_coached(match: Match) -> None:
    """This needs no lock: the mark is never taken off, and `locked` writes only what it changes."""
    if not match.coached:
        Match.objects.under_way().filter(pk=match.pk).update(coached=True)


def _worded(table: LiveMatch, text: str) -> str:
    return with_names(text, seat_names(seat.player for seat in table.seats))
