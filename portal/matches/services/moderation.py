"""What an organiser or a deadline can do to a running match.

The caller checks permissions, and writes the competition's log.
"""

from collections.abc import Collection, Sequence

import bots
from engine.chance import derive_seed
from portal.accounts.models import Player
from portal.core.exceptions import Refusal
from portal.matches.models import STAND_IN_LEVEL, Seat
from portal.matches.runtime import LiveMatch
from portal.matches.services.ending import abort, finish_deserted, finish_with_places
from portal.matches.services.leaving import leave
from portal.matches.services.locking import locked
from portal.records.models import Departure, Record

NOBODY_WINS = "Everyone has forfeited, so nobody wins."


def has_played(seat: Seat) -> bool:
    """Whether a move was made for the seat, other than by a bot that stood in for its person."""
    return seat.has_moved or not seat.is_person or (seat.substitute and seat.step > 0)


def substitute(match_id: int, seat_number: int, player: Player, *, is_back: bool = False) -> None:
    """Put someone else in a seat, with a full clock. The game is not rated for them.

    With `is_back`, the seat returns to its first player, for whom the game is rated only if no move
    has been made from it.
    """
    with locked(match_id) as table:
        table.require_playing()
        if not 0 <= seat_number < len(table.seats):
            raise Refusal("This table has no such seat.")
        if not player.level and (player.user is None or table.find_seat(player)):
            raise Refusal("A substitute is a bot, or has an account and no seat at this table.")
        seat = table.seats[seat_number]
        seat.player, seat.substitute = player, not is_back or seat.step > 0
        seat.left_at, seat.departure = None, ""
        seat.time_left, seat.deadline = table.match.bank, None
        seat.timed_out = seat.covered = seat.emailed = seat.opened = False
        seat.orders, seat.plan, seat.last_request, seat.undoable = [], [], "", 0
        table.set_barrier()
        how = "takes the seat again" if is_back else "takes over the seat as a substitute"
        table.announce(f"{{{seat_number}}} {how}.")
        table.seats_changed = True


def set_paused(match_id: int, paused: bool) -> None:
    """Stop or restart the clocks. Moves can still be made."""
    with locked(match_id) as table:
        if table.is_playing and table.match.paused != paused:
            table.match.paused = paused
            table.announce("The clocks are paused." if paused else "The clocks run again.")


def forfeit(match_id: int, player: Player, departure: str = Departure.FORFEITED) -> bool:
    """Take a player out of the game. False if they were no longer in it."""
    with locked(match_id) as table:
        seat = table.find_seat(player)
        if not (table.is_playing and seat and not seat.left_at):
            return False
        leave(table, seat, departure, "forfeits")
    return True


def reinstate(match_id: int, player: Player) -> None:
    """Take back a forfeit. The moves that a bot has made for the seat since then stand."""
    with locked(match_id) as table:
        seat = table.find_seat(player)
        if table.is_playing and seat and seat.left_at:
            seat.left_at, seat.departure = None, ""
            table.set_barrier()
            table.announce(f"{{{seat.number}}} is back in the game.")
            table.seats_changed = True


def forfeit_no_shows(match_id: int) -> list[Player]:
    """Forfeit and return the players who never moved.

    A player who opened the game and has not yet had a turn is excused.
    """
    no_shows = []
    with locked(match_id) as table:
        for seat in table.seats:
            is_excused = has_played(seat) or (seat.has_shown_up and not seat.waited)
            if table.is_playing and seat.player and not (seat.left_at or is_excused):
                leave(table, seat, Departure.FORFEITED, "has made no move, and forfeits")
                no_shows.append(seat.player)
    return no_shows


def end_if_deserted(match_id: int, excused: Collection[int] = ()) -> None:
    """End a game that has fewer than two players left. With none left, nobody wins.

    To win against someone who never came, the last player must come to the table too. Until then
    the game goes on. `excused` are the seats of those who withdrew, and so were not expected.
    """
    with locked(match_id) as table:
        staying = [seat for seat in table.seats if not seat.left_at]
        if not table.is_playing or len(staying) > 1:
            return
        absent = {seat.number for seat in table.seats if seat.departure == Departure.ABSENT}
        if not staying:
            abort(table, NOBODY_WINS)
        elif staying[0].has_shown_up or absent <= set(excused):
            table.announce(f"{{{staying[0].number}}} is the last player left, and wins.")
            finish_deserted(table)


def end_at_deadline(match_id: int, *, play_out: bool) -> None:
    """End the game now. With `play_out` a bot finishes it to decide the places; else all tie."""
    with locked(match_id) as table:
        if table.is_playing:
            places = _played_out(table) if play_out else [1] * len(table.seats)
            table.announce("The deadline has passed, so the game is settled as it stands.")
            finish_with_places(table, places, Record.Source.DEADLINE)


def end_by_ruling(match_id: int, places: Sequence[int | None]) -> None:
    """End a running game with these places, by seat. Players who left still come last.

    A place of None is a forfeit. If every seat forfeits, the game is aborted with no record.
    """
    with locked(match_id) as table:
        if table.is_playing and any(places):
            _adjudicate(table, [place or len(places) for place in places])
        elif table.is_playing:
            abort(table, NOBODY_WINS)


def cancel(match_id: int) -> None:
    """Abort a match, unless it is already over."""
    with locked(match_id) as table:
        if not table.match.is_over:
            abort(table, "The game is called off.")


def _adjudicate(table: LiveMatch, places: Sequence[int]) -> None:
    if len(places) != len(table.seats) or not all(1 <= each <= len(places) for each in places):
        raise Refusal(f"Give each seat a place from 1 to {len(table.seats)}.")
    table.announce("The game is settled without being played out.")
    finish_with_places(table, places, Record.Source.ADJUDICATED)


def _played_out(table: LiveMatch) -> Sequence[int]:
    """The places that result when the stand-in bot plays every seat of a copy to the end."""
    state, seed, plans = table.state.copy(), int(table.match.seed, 16), 0
    while (result := state.result()) is None:
        seat, barriers, plans = state.to_act()[0], state.barriers, plans + 1
        chance = derive_seed(seed, f"deadline/{plans}")
        for move in bots.plan(table.match.game, STAND_IN_LEVEL, state, seat, chance):
            if state.barriers != barriers or move not in state.legal_moves(seat):
                break
            state.apply(seat, move)
    return result.places
