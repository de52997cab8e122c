"""`LiveMatch`, which joins a match's rows to the game engine."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from django.utils.functional import cached_property

from engine import JSON, State, frames
from portal.accounts.models import Player
from portal.accounts.notifications.kinds import NoticeKind
from portal.core.exceptions import Conflict, Forbidden
from portal.core.sql import Statement
from portal.matches.models import Match, Seat, Step
from portal.matches.queries import StepEvents, read_recent_steps, read_seats, write_match
from portal.matches.site_time import site_time
from portal.records.editions import load_edition


class LiveMatch:
    """A loaded match, with its seats and game state. By convention its variable is `table`.

    Any code may make one to read from. Only the one that `locking.locked` yields may be changed.
    """

    def __init__(self, match: Match, seats: list[Seat] | None = None) -> None:
        self.match = match
        self.seats = seats or read_seats(match)
        self.changed = False
        """Whether there is anything to store. Set it after changing a field directly."""
        self.seats_changed = False
        """Whether a seat changed hands, so that sockets must check their access again."""
        self.needs_bot_task = False
        """Whether a bot has become due to move, so that a task must be queued."""
        self.turn_began = False
        """Whether a new turn began, in which bots may want to play out of turn."""
        self._new_steps: list[Step] = []

    @cached_property
    def state(self) -> State:
        return self._load(self.match.snapshot)

    @cached_property
    def public_view(self) -> JSON:
        """What a spectator sees of the game."""
        return self.state.view(None)

    @cached_property
    def recent_steps(self) -> list[StepEvents]:
        return read_recent_steps(self.match)

    @cached_property
    def now(self) -> float:
        """The site time, read once so that all of one change happens at the same moment."""
        return site_time()

    @property
    def is_playing(self) -> bool:
        return self.match.status == Match.Status.PLAYING

    @property
    def players(self) -> list[Player]:
        """The players who are seated or invited, and have not left."""
        return [seat.player for seat in self.seats if seat.player and not seat.left_at]

    @property
    def everyone_has_moved(self) -> bool:
        # Bots do not count, or a player could abort a game at will before a bot's first move.
        return all(seat.has_moved or seat.substitute for seat in self.seats if seat.is_person)

    def to_act(self) -> list[Seat]:
        """The seats that the game is waiting for."""
        return [self.seats[number] for number in self.state.to_act()] if self.is_playing else []

    def off_turn_bots(self) -> list[Seat]:
        """The bots' seats that could play in a rival's turn, such as with an action card."""
        numbers = self.state.off_turn_seats() if self.is_playing else []
        return [self.seats[number] for number in numbers if self.seats[number].bot_level]

    def find_seat(self, player: Player | None) -> Seat | None:
        return next((seat for seat in self.seats if player and seat.player == player), None)

    def notify(self, kind: NoticeKind, players: Iterable[Player | None], **values: Any) -> None:
        """Send a notice about this match to the players, except the `actor` among the values."""
        readers = [each for each in players if each and each != values.get("actor")]
        kind.send(readers, self.match.get_absolute_url(), game=self.match.rules.title, **values)

    def seat_of(self, player: Player | None) -> Seat:
        """The player's seat. Raises Forbidden if they have none."""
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
        """Start the game."""
        match, game = self.match, self.match.rules
        edition = load_edition(match.edition_id)
        seed = int(match.seed, 16)
        self.state = game.new(len(self.seats), seed, options=match.options, edition=edition)
        match.status = Match.Status.PLAYING
        match.rules_version = match.snapshot_rules = game.rules_version
        self._add_full_frame()
        self._take_snapshot()

    def play(self, seat: Seat, move_id: str) -> None:
        """Make a move, or raise IllegalMove."""
        if self.match.snapshot_rules != self.match.rules.rules_version:
            self.match.snapshot_rules = self.match.rules.rules_version
            self.match.rules_version = None
            self._add_full_frame()  # New rules may show the same position differently.
            self.set_barrier()
        barriers, turn = self.state.barriers, self.state.turn
        before = self.match.snapshot, self.match.last_number
        step = Step(seat=seat.number, move=move_id)
        self._perform(step)
        self._add(step)
        self._take_snapshot()
        seat.step += 1
        seat.last_move = step.number
        self.turn_began = self.turn_began or self.state.turn != turn
        if self.state.barriers != barriers:
            self.set_barrier()
            return
        if not any(each.undoable for each in self.seats):
            # Only a move that can be undone needs the position at the barrier to be stored.
            self.match.checkpoint, self.match.checkpoint_number = before
        seat.undoable += 1

    def fast_forward(self, moves: Iterable[tuple[int, str]]) -> None:
        """Make another game's moves, as pairs of a seat and an id. None of them can be undone."""
        for number, move_id in moves:
            step = Step(seat=number, move=move_id)
            self._perform(step)
            self._add(step)
            self.seats[number].step += 1
        for seat in self.seats:
            seat.last_move = self.match.last_number
        self._take_snapshot()
        self.set_barrier()
        self.turn_began = self.changed = True

    def since_barrier(self, seat: Seat) -> tuple[State, list[str]]:
        """The earliest position that the seat can undo to, and its own moves since."""
        if not self.can_undo(seat):
            return self.state, []
        since = (self.match.checkpoint_number + 1, self.match.last_number)
        steps = self.match.steps.filter(seat=seat.number, number__range=since)
        return self._load(self.match.checkpoint), list(steps.values_list("move", flat=True))

    def undo_last_move(self, seat: Seat) -> None:
        """Undo the seat's latest move, by replaying all the others since the last barrier."""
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
        """Add a line to the log, for all or `only` one seat. ``{2}`` stands for seat 2's name."""
        self._add(Step(events=[[text, only]], round=self.match.round))

    def set_barrier(self) -> None:
        """Make all the moves so far final, so that none can be undone."""
        for seat in self.seats:
            seat.undoable = 0

    def save(self, updates: Sequence[Statement] = ()) -> None:
        """Insert the new steps, and run `updates` in the same round trip."""
        self.recent_steps = write_match(self.match, self._new_steps, updates)
        self._new_steps = []

    def _perform(self, step: Step) -> None:
        """Apply the step's move, and fill in its log lines and its frame for the replay."""
        assert step.seat is not None
        earlier, before = self.state.copy(), self.public_view
        events = self.state.log = []
        self.state.apply(step.seat, step.move)
        self.public_view = self.state.view_since(before, earlier)
        step.round = self.state.round
        step.events = [[event.text, event.only] for event in events]
        step.frame = _encode(frames.diff(before, self.public_view))

    def _add_full_frame(self) -> None:
        """Add a step whose frame holds the whole view, and not only what changed."""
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
