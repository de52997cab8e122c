"""The turn that was played and the better one, move by move, for the table to draw."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from bots import analysis
from engine import JSON, IllegalMove, Offer, State, frames
from portal.records.models import Record
from portal.review.queries.games import names_in, played_game
from portal.review.replaying import RULES_CHANGED, Unavailable
from portal.review.wording import with_names


@dataclass(frozen=True, slots=True)
class _Step:
    before: State
    move: str
    after: State


def turns_of(record: Record, seat: int, decision: JSON) -> JSON:
    """The seat's view before a decision, and the steps of both turns. Raises Unavailable."""
    at = decision["at"]
    game, names = played_game(record), names_in(record)
    state = game.position(at)
    played = _as_played(state, seat, game.moves[at:], len(decision["played"]))
    best = _as_advised(game.game, state, seat, decision["best"])
    view = state.view(seat)
    try:
        played_steps = _described(played, seat, view, names)
        same = decision["best"] == decision["played"]
        best_steps = played_steps if same else _described(best, seat, view, names)
    except IllegalMove:
        raise Unavailable(f"{RULES_CHANGED}this turn can no longer be shown.") from None
    return {"view": view, "played": played_steps, "best": best_steps}


def _as_played(
    state: State, seat: int, moves: Sequence[tuple[int, str]], count: int
) -> Iterator[_Step]:
    """The seat's next `count` moves, among which rivals' moves may lie."""
    for mover, move in moves:
        if count == 0:
            return
        before, state = state, state.copy()
        state.apply(mover, move)
        if mover == seat:
            count -= 1
            yield _Step(before, move, state)


def _as_advised(game: str, start: State, seat: int, moves: Sequence[str]) -> Iterator[_Step]:
    before = analysis.try_turn(game, start, seat, []).state
    for made, move in enumerate(moves, 1):
        after = analysis.try_turn(game, start, seat, moves[:made]).state
        yield _Step(before, move, after)
        before = after


def _described(steps: Iterable[_Step], seat: int, view: JSON, names: list[str]) -> list[JSON]:
    described = []
    for step in steps:
        offers = {each.id: each for each in step.before.guide(seat).offers}
        offer = offers.get(step.move) or Offer(step.move, step.move.capitalize())
        earlier, view = view, step.after.view(seat)
        described.append(
            {
                "label": with_names(offer.label, names),
                "detail": with_names(offer.detail, names),
                "clicks": offer.clicks,
                "changes": frames.diff(earlier, view),
            }
        )
    return described
