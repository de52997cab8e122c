"""A match in hand: its row, its seats and its position."""

from typing import Any

import msgspec
from django.utils.functional import cached_property

from engine import JSON, State, frames
from portal.accounts.models import Player
from portal.hosting import rows
from portal.matches.models import Match, Seat, Step
from portal.matches.reading import read_recent_steps, read_seats
from portal.matches.uptime import site_time
from portal.records.editions import load_edition
from portal.refusals import Conflict, Forbidden


class Table:
    """Anyone may read one. Only the one that `locking.locked` gives may be changed."""

    def __init__(self, match: Match, seats: list[Seat] | None = None) -> None:
        self.match = match
        self.seats = seats or read_seats(match)
        self.changed = False
        self.reseated = False
        self.wakes_bots = False
        self._new_steps: list[Step] = []

    @cached_property
    def state(self) -> State:
        return self._load(self.match.snapshot)

    @cached_property
    def public_view(self) -> JSON:
        return self.state.view(None)

    @cached_property
    def recent_steps(self) -> list[tuple[int, int | None, Any]]:
        return read_recent_steps(self.match)

    @cached_property
    def now(self) -> float:
        """In site time."""
        return site_time()

    @property
    def is_playing(self) -> bool:
        return self.match.status == Match.Status.PLAYING

    def to_act(self) -> list[Seat]:
        return [self.seats[number] for number in self.state.to_act()] if self.is_playing else []

    def find_seat(self, player: Player | None) -> Seat | None:
        return next((seat for seat in self.seats if player and seat.player == player), None)

    def seat_of(self, player: Player | None) -> Seat:
        seat = self.find_seat(player)
        if seat is None:
            raise Forbidden("You have no seat at this table.", "no_seat")
        return seat

    def require_playing(self) -> None:
        if not self.is_playing:
            reason = "The game is over." if self.match.is_over else "The game has not begun."
            raise Conflict(reason, "not_playing")

    def can_undo(self, seat: Seat) -> bool:
        same_rules = self.match.snapshot_rules == self.match.rules.rules_version
        return self.is_playing and same_rules and seat.undoable > 0 and not seat.bot_level

    def deal(self) -> None:
        match, game = self.match, self.match.rules
        edition = load_edition(match.edition_id)
        seed = int(match.seed, 16)
        self.state = game.new(len(self.seats), seed, options=match.options, edition=edition)
        match.status = Match.Status.PLAYING
        match.rules_version = match.snapshot_rules = game.rules_version
        self._show_afresh()
        self._take_snapshot()
        self.set_barrier()

    def play(self, seat: Seat, move_id: str) -> None:
        """Make a move, or raise IllegalMove."""
        if self.match.snapshot_rules != self.match.rules.rules_version:
            self.match.snapshot_rules = self.match.rules.rules_version
            self.match.rules_version = None
            self._show_afresh()  # The new rules may show the same position differently.
            self.set_barrier()
        barriers = self.state.barriers
        step = Step(seat=seat.number, move=move_id)
        self._perform(step)
        self._add(step)
        self._take_snapshot()
        seat.step += 1
        seat.undoable += 1
        seat.last_move = step.number
        if self.state.barriers != barriers:
            self.set_barrier()

    def take_back(self, seat: Seat) -> None:
        """Replay from the last barrier without the seat's latest move."""
        steps = self.match.steps.filter(number__gt=self.match.checkpoint_number).exclude(seat=None)
        steps.filter(seat=seat.number)[seat.undoable - 1].delete()
        self.state = self._load(self.match.checkpoint)
        self.public_view = self.state.view(None)
        for step in steps:
            self._perform(step)
            step.save()
        self._take_snapshot()
        seat.step += 1
        seat.undoable -= 1
        self.changed = True

    def announce(self, text: str, only: int | None = None) -> None:
        """Add a line to the log. ``{2}`` stands for the name of seat 2."""
        self._add(Step(events=[[text, only]], round=self.match.round))

    def set_barrier(self) -> None:
        self.match.checkpoint = self.match.snapshot
        self.match.checkpoint_number = self.match.last_number
        for seat in self.seats:
            seat.undoable = 0

    def store(self, *updates: rows.Statement) -> None:
        """Write the new steps and these changes, and read the log back, all in one trip."""
        steps, self._new_steps = self._new_steps, []
        self.recent_steps = read_recent_steps(self.match, *map(rows.insertion, steps), *updates)

    def _perform(self, step: Step) -> None:
        assert step.seat is not None
        earlier, before = self.state.copy(), self.public_view
        events = self.state.log = []
        self.state.apply(step.seat, step.move)
        self.public_view = self.state.view_since(before, earlier)
        step.round = self.state.round
        step.events = [[event.text, event.only] for event in events]
        step.frame = _encode(frames.diff(before, self.public_view))

    def _show_afresh(self) -> None:
        self._add(Step(frame=_encode(frames.diff(None, self.public_view)), round=self.state.round))

    def _add(self, step: Step) -> None:
        self.match.last_number += 1
        step.match, step.number = self.match, self.match.last_number
        self._new_steps.append(step)
        self.changed = True

    def _take_snapshot(self) -> None:
        self.match.snapshot = _encode(self.state.dump())
        self.match.round = self.state.round

    def _load(self, text: str) -> State:
        edition = load_edition(self.match.edition_id)
        state: State = self.match.rules.load(msgspec.json.decode(text), edition=edition)
        return state


def _encode(value: object) -> str:
    return msgspec.json.encode(value).decode()
