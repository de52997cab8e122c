"""Sets puzzles from a review, and judges the answers to them."""

from collections.abc import Sequence

import msgspec
from django.utils import timezone

from bots import analysis
from engine import JSON, IllegalMove, State
from portal.accounts.models import Player
from portal.core import ratelimit
from portal.core.exceptions import Refusal
from portal.core.tasks.processes import run_in_subprocess
from portal.review.models import Puzzle, SeatReview
from portal.review.queries.games import names_in, played_game
from portal.review.wording import with_names

TIMEOUT = 30


def set_puzzles(seat: SeatReview) -> None:
    """Make puzzles of a seat's costliest decisions, if one person made them all."""
    record = seat.review.record
    placing = record.placings.select_related("player").get(seat=seat.seat)
    is_here = placing.player.kind in (Player.Kind.ACCOUNT, Player.Kind.VISITOR)
    if not is_here or placing.is_bot or placing.left or placing.substitute or record.retried:
        return
    for index in seat.costliest:
        facts = {name: seat.decisions[index][name] for name in ("at", "round", "loss")}
        seat.puzzles.create(player=placing.player, **facts)


def attempt(puzzle: Puzzle, moves: Sequence[str]) -> JSON:
    """The position after these moves of an answer, and its verdict if they finish the turn."""
    game, seat = played_game(puzzle.record), puzzle.seat_review.seat
    start = game.position(puzzle.at)
    try:
        trial = analysis.try_turn(game.game, start, seat, moves)
    except IllegalMove as error:
        raise Refusal(with_names(str(error), names_in(puzzle.record)), "illegal_move") from None
    position = {"view": trial.state.view(seat), "prompt": "", "moves": [], "obstacles": {}}
    if trial.finished:
        return position | {"verdict": _verdict(puzzle, start, moves)}
    guide = trial.state.guide(seat)
    return position | {
        "prompt": guide.prompt,
        "moves": msgspec.to_builtins(list(guide.offers)),
        "obstacles": dict(guide.obstacles),
        "verdict": None,
    }


def set_solved(puzzle: Puzzle, solved: bool) -> None:
    puzzle.solved_at = (puzzle.solved_at or timezone.now()) if solved else None
    Puzzle.objects.filter(pk=puzzle.pk).update(solved_at=puzzle.solved_at)


def _verdict(puzzle: Puzzle, start: State, moves: Sequence[str]) -> JSON:
    """Any turn that is no mistake solves a puzzle. The verdict does not give the answer away."""
    ratelimit.PUZZLE_ANSWERS.spend(puzzle.player_id)
    seat, decision = puzzle.seat_review, puzzle.decision
    if list(moves) == decision["best"]:
        solved, loss = True, 0.0
    elif list(moves) == decision["played"]:
        solved, loss = False, puzzle.loss
    else:
        judged = run_in_subprocess(
            analysis.judge, puzzle.record.game, start, seat.seat, moves, timeout=TIMEOUT
        )
        solved, loss = not judged.mistake, judged.loss
    Puzzle.objects.filter(pk=puzzle.pk).update(tried_at=timezone.now())
    if solved:
        set_solved(puzzle, True)
    return {"solved": solved, "loss": loss}
