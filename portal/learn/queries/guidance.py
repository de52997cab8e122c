"""What the table's scripts need for a guided game and for the score display."""

from functools import cache

import msgspec

from engine import JSON, State
from engine.lessons import LEARNER
from games import get_game
from portal.accounts.models import Player
from portal.learn.queries.goals import personal_best
from portal.learn.services import lessons, par
from portal.matches.models import Match
from portal.matches.runtime import LiveMatch


def guidance(match: Match, viewer: Player | None) -> JSON:
    """A viewer's `lesson` and `goals` at a table. Each is None where it does not apply."""
    is_solo = match.seat_count == 1 and bool(match.rules.solo_ranks)
    seat = LiveMatch(match).find_seat(viewer) if is_solo or lessons.lesson_of(match) else None
    if viewer is None or seat is None:
        return {"lesson": None, "goals": None}
    return {
        "lesson": _lesson(match, seat.step),
        "goals": _goals(match, viewer) if is_solo else None,
    }


def _lesson(match: Match, step: int) -> JSON | None:
    """The script's steps, and how many of their moves the learner had made at the seat's `step`."""
    lesson, made = lessons.lesson_of(match), lessons.moves_on_script(match)
    if lesson is None or made is None:
        return None
    return {
        "steps": msgspec.to_builtins(lesson.steps),
        "made": sum(seat == LEARNER for seat, _ in made) - len(lesson.opening),
        "step": step,
    }


def _goals(match: Match, player: Player) -> JSON:
    game = match.rules
    return {
        "ranks": msgspec.to_builtins([r for r in game.solo_ranks if r.minimum is not None]),
        "steps": msgspec.to_builtins(game.solo_steps),
        "par": par.request_par(game.name, match.edition_id),
        "best": personal_best(player, game, match.edition_id, before=match.created_at),
    }


@cache
def lesson_position(game_name: str, step_id: str, moves_in: int) -> JSON:
    """The learner's view some moves into a step of the script, with the move that comes next."""
    game = get_game(game_name)
    lesson = game.lesson
    if lesson is None or step_id not in [step.id for step in lesson.steps]:
        raise LookupError(f"The guided game of {game.title} has no step {step_id!r}.")
    options, edition = dict.fromkeys(lesson.options, True), game.editions[lesson.edition]
    state: State = game.new(lesson.seats, lesson.seed, options=options, edition=edition)
    made = len(lesson.moves_before(step_id)) + moves_in
    for seat, move in lesson.moves[:made]:
        state.apply(seat, move)
    due = lesson.moves[made : made + 1]
    offers = [offer for offer in state.guide(LEARNER).offers if (LEARNER, offer.id) in due]
    return {
        "view": state.view(LEARNER),
        "seats": state.seats,
        "offers": msgspec.to_builtins(offers),
    }
