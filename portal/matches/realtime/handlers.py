"""The synchronous side of a socket: what it reads and does in a database thread."""

from typing import Any

import msgspec

from portal.core.exceptions import Forbidden, Refusal
from portal.matches.payloads import MatchPayload
from portal.matches.queries import read_match
from portal.matches.realtime.auth import Viewer
from portal.matches.realtime.broadcast import encode, match_event
from portal.matches.runtime import LiveMatch
from portal.matches.services.moves import make_move
from portal.matches.services.seating import mark_opened


class Request(msgspec.Struct):
    """A message from a client: a move, a ping, or whether its page is hidden."""

    type: str = "move"
    move: str | None = None
    step: int | None = None
    hidden: bool = False


def parse(text: str | bytes) -> Request:
    """Malformed text gives an empty request, which `answer_move` refuses."""
    try:
        return msgspec.json.decode(text, type=Request)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        return Request()


def answer_move(viewer: Viewer, request: Request) -> str | None:
    """Make a move. Its broadcast is the answer, so text is returned only for a repeated request."""
    if request.move is None or request.step is None:
        raise Refusal('Send a move as {"move": its id, "step": your step}.', "invalid")
    if not viewer.may_play:
        raise Forbidden("This token is read-only.")
    table = make_move(viewer.match_id, viewer.player, request.move, request.step)
    return None if table.changed else _match_text(table, viewer)


def first_message(viewer: Viewer) -> tuple[int, str]:
    """The match's version and payload for a new socket. Connecting counts as opening the game."""
    table = LiveMatch(*read_match(viewer.match_id))
    if (seat := table.find_seat(viewer.player)) and not seat.opened:
        table = mark_opened(table.match, viewer.player) or table
    return table.match.version, _match_text(table, viewer)


def current_event(match_id: int) -> dict[str, Any]:
    """The match as it would be broadcast now, for sockets that missed a broadcast."""
    return match_event(LiveMatch(*read_match(match_id)))


def _match_text(table: LiveMatch, viewer: Viewer) -> str:
    return encode("match", match=MatchPayload(table).for_seat(table.find_seat(viewer.player)))
