"""A match as one viewer may see it. Nothing else tells a client about a running game."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import msgspec
from django.utils.functional import cached_property

from engine import JSON, Guide
from portal.accounts.models import Player
from portal.matches.clocks import time_left
from portal.matches.models import Match, Seat
from portal.matches.table import Table

Line: TypeAlias = tuple[int | None, JSON]
"""A line of the log, after the only seat that may read it."""


class Sight:
    """Works out once what all viewers of a table share."""

    def __init__(self, table: Table) -> None:
        self.table = table

    def of_player(self, player: Player | None) -> JSON:
        sight = self.of_seat(self.table.find_seat(player))
        return sight | {"moves": msgspec.to_builtins([*sight["moves"]])}

    def of_seat(self, seat: Seat | None) -> JSON:
        """Its moves are still `Offer`s, which only msgspec can encode."""
        table = self.table
        number = seat.number if seat else None
        view, guide = None, Guide("")
        if table.match.snapshot:
            view = table.public_view
            if seat:
                view = table.state.view_from(view, seat.number)
        if table.is_playing:
            guide = table.state.guide(None if seat is None or seat.left_at else number)
        orders, given = msgspec.to_builtins(guide.orders), seat.orders if seat else []
        return self._shared | {
            "seat": number,
            "view": view,
            "prompt": guide.prompt or STATUS_PROMPTS[table.match.status],
            "moves": guide.offers,
            "obstacles": dict(guide.obstacles),
            "orders": [order | {"active": order["id"] in given} for order in orders],
            "step": seat.step if seat else None,
            "can_undo": seat is not None and table.can_undo(seat),
            "last_move": seat.last_move if seat else 0,
            "log": log_lines(self._recent_lines, number),
        }

    @cached_property
    def _shared(self) -> JSON:
        match = self.table.match
        now = self.table.now if match.clock_kind else None
        return summary(match, self.table.seats) | {
            "version": match.version,
            "seed_hash": match.seed_hash,
            "seed": match.revealed_seed,
            "players": [_sitter(seat, now) for seat in self.table.seats],
            "to_act": [seat.number for seat in self.table.to_act()],
        }

    @cached_property
    def _recent_lines(self) -> list[Line]:
        return all_lines(self.table.recent_steps)


STATUS_PROMPTS: dict[str, str] = {
    Match.Status.WAITING: "Waiting for everyone to join.",
    Match.Status.PLAYING: "",
    Match.Status.FINISHED: "The game is over.",
    Match.Status.ABORTED: "The game ended without a result.",
}


def summary(match: Match, seats: Iterable[Seat]) -> JSON:
    """What a list says of a match."""
    clock = {"kind": match.clock_kind, "bank": match.bank, "increment": match.increment}
    return {
        "id": match.public_id,
        "game": match.game,
        "edition": match.edition_id,
        "options": match.options,
        "rated": match.rated,
        "private": match.private,
        "clock": clock | {"paused": match.paused} if match.clock_kind else None,
        "status": match.status,
        "round": match.round,
        "seats": [seat.player.name if seat.player else None for seat in seats],
        "record": match.record.public_id if match.record else None,
    }


def introduce(player: Player) -> JSON:
    return {
        "name": player.name,
        "label": str(player),
        "url": player.get_absolute_url(),
        "bot": player.is_bot,
    }


def all_lines(steps: Iterable[Sequence[Any]]) -> list[Line]:
    """From the number, seat and events of each step."""
    return [
        (only, {"number": number, "seat": seat, "text": text})
        for number, seat, events in steps
        for text, only in events
    ]


def log_lines(lines: Iterable[Line], seat: int | None) -> list[JSON]:
    return [line for only, line in lines if only in (None, seat)]


def _sitter(seat: Seat, now: float | None) -> JSON | None:
    if seat.player is None:
        return None
    return introduce(seat.player) | {
        "joined": seat.joined,
        "left": seat.left_at is not None,
        "time_left": round(time_left(seat, now), 1) if now is not None and seat.is_person else None,
        "clock_running": seat.deadline is not None,
    }
