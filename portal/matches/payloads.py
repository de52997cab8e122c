"""Builds the JSON that pages, the API and sockets send about a match.

All that a client learns of a running game passes through here, filtered for its viewer.
"""

from collections.abc import Iterable
from typing import TypeAlias

import msgspec
from django.utils.functional import cached_property

from engine import JSON, Guide
from engine.plans import Rehearsal
from portal.accounts.models import Player
from portal.matches.models import Match, Seat
from portal.matches.queries import StepEvents
from portal.matches.runtime import LiveMatch
from portal.matches.services.clocks import time_left

LogEntry: TypeAlias = tuple[int | None, JSON]
"""A pair: the seat that alone may read it, or None if all may, and the log line."""


class MatchPayload:
    """Builds a match's payload for each viewer. The parts that they share are built only once."""

    def __init__(self, table: LiveMatch) -> None:
        self.table = table

    def for_player(self, player: Player | None) -> JSON:
        """The payload as plain JSON data. Anyone without a seat gets the spectator's."""
        payload = self.for_seat(self.table.find_seat(player))
        return payload | {"moves": msgspec.to_builtins([*payload["moves"]])}

    def for_seat(self, seat: Seat | None) -> JSON:
        """The payload for a seat, or for None a spectator. Only msgspec can encode its moves."""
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
            "plan": seat.plan if seat else [],
            "can_plan": seat is not None and self._can_plan(seat),
            "step": seat.step if seat else None,
            "can_undo": seat is not None and table.can_undo(seat),
            "last_move": seat.last_move if seat else 0,
            "log": visible_lines(self._recent_entries, number),
        }

    def _can_plan(self, seat: Seat) -> bool:
        return self.table.is_playing and not seat.left_at and self.table.state.can_plan(seat.number)

    @cached_property
    def _shared(self) -> JSON:
        match = self.table.match
        now = self.table.now if match.clock_kind else None
        return summary(match, self.table.seats) | {
            "version": match.version,
            "seed_hash": match.seed_hash,
            "seed": match.revealed_seed,
            "players": [_seat_payload(seat, now) for seat in self.table.seats],
            "to_act": [seat.number for seat in self.table.to_act()],
            "rematch": _rematch_payload(match),
        }

    @cached_property
    def _recent_entries(self) -> list[LogEntry]:
        return log_entries(self.table.recent_steps)


STATUS_PROMPTS: dict[str, str] = {
    Match.Status.WAITING: "Waiting for everyone to join.",
    Match.Status.PLAYING: "",
    Match.Status.FINISHED: "The game is over.",
    Match.Status.ABORTED: "The game ended without a result.",
}


def summary(match: Match, seats: Iterable[Seat]) -> JSON:
    """The fields of a match that a list shows."""
    clock = {"kind": match.clock_kind, "bank": match.bank, "increment": match.increment}
    return {
        "id": match.public_id,
        "game": match.game,
        "edition": match.edition_id,
        "options": match.options,
        "rated": match.rated,
        "private": match.private,
        "coached": match.coached,
        "retried": match.retried,
        "clock": clock | {"paused": match.paused} if match.clock_kind else None,
        "status": match.status,
        "round": match.round,
        "seats": [seat.player.name if seat.player else None for seat in seats],
        "record": match.record.public_id if match.record else None,
    }


def rehearsal_payload(rehearsal: Rehearsal, seat: int) -> JSON:
    """What a seat sees while it plans. The names are those of a match's payload."""
    guide = rehearsal.state.guide(seat) if rehearsal.can_go_on else Guide("")
    return {
        "view": rehearsal.state.view(seat),
        "prompt": guide.prompt,
        "moves": msgspec.to_builtins([*guide.offers]),
        "obstacles": dict(guide.obstacles),
        "turns": msgspec.to_builtins(rehearsal.turns),
        "unfinished": msgspec.to_builtins(rehearsal.unfinished),
    }


def player_summary(player: Player) -> JSON:
    return {
        "name": player.name,
        "label": str(player),
        "url": player.get_absolute_url(),
        "bot": player.is_bot,
    }


def log_entries(steps: Iterable[StepEvents]) -> list[LogEntry]:
    """Flatten steps, each given as its number, seat and events, into entries of the log."""
    return [
        (only, {"number": number, "seat": seat, "text": text})
        for number, seat, events in steps
        for text, only in events
    ]


def visible_lines(entries: Iterable[LogEntry], seat: int | None) -> list[JSON]:
    """The lines of the log that a seat, or for None a spectator, may read."""
    return [line for only, line in entries if only in (None, seat)]


def _rematch_payload(match: Match) -> JSON | None:
    if match.rematch_id is None:
        return None
    offers = Match.objects.under_way().filter(pk=match.rematch_id)
    offer = offers.select_related("maker").only("public_id", "status", "maker__name").first()
    if offer is None:
        return None
    return {"by": offer.maker.name if offer.maker else None, "status": offer.status}


def _seat_payload(seat: Seat, now: float | None) -> JSON | None:
    if seat.player is None:
        return None
    return player_summary(seat.player) | {
        "joined": seat.joined,
        "left": seat.left_at is not None,
        "time_left": round(time_left(seat, now), 1) if now is not None and seat.is_person else None,
        "clock_running": seat.deadline is not None,
    }
