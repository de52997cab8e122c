"""Finished games and reviews for tests, which must be quick and not depend on the bots' weights."""

from msgspec import to_builtins

from bots import analysis
from portal.matches.services.locking import locked
from portal.records.replays import unpack_moves
from portal.review.models import Puzzle, Review, SeatReview
from tests.portal.playing import reread, start


def plain_move(state, seat):
    """A move that brings the end nearer, whatever the game."""
    offers = [offer for offer in state.guide(seat).offers if not offer.tray]
    return next((each for each in offers if each.id == "end" or each.suggested), offers[-1]).id


def finish(match):
    """Play every seat to the end with plain moves, and give the record."""
    with locked(match.pk) as table:
        while waited := table.state.to_act():
            table.play(table.seats[waited[0]], plain_move(table.state, waited[0]))
    return reread(match).match.record


def finished(*players, **terms):
    return finish(start(*players, **terms))


def decision(at, move, *, loss=0.0, round=1, best=None):
    return analysis.Decision(
        at=at,
        round=round,
        kind="Early" if round < 3 else "Late",
        played=(move,),
        best=best or (move,),
        played_text="End the turn",
        best_text="Plant",
        expected=50.0,
        chance=0.5,
        loss=loss,
        mistake=loss >= 3,
        reason="{0} could have planted.",
    )


class QuickReviewer(analysis.Reviewer):
    """Judges a seat's first five moves: which cost 0, 1, 2, 3 and 4 points."""

    def __init__(self, game, start, moves, seat):
        super().__init__(game, start, moves, seat)
        self.own = [(at, move) for at, (mover, move) in enumerate(moves) if mover == seat][:5]

    def __len__(self):
        return len(self.own)

    def decision(self, index):
        return decision(*self.own[index], loss=float(index), round=index + 1)


def puzzle_in(record, seat=0):
    """A puzzle of the game's first move, in a review that has only that decision."""
    moves = unpack_moves(record.replay)
    made = decision(0, moves[0][1] if moves else "end", loss=9.0)
    review = Review.objects.create(record=record, version=0, status=Review.Status.READY)
    figures = {"expected": 50, "score": 41, "points_lost": 9, "luck": 0, "costliest": [0]}
    reviewed = SeatReview.objects.create(
        review=review, seat=seat, priority=0, done=True, decisions=[to_builtins(made)], **figures
    )
    player = record.placings.get(seat=seat).player
    return Puzzle.objects.create(player=player, seat_review=reviewed, at=0, round=1, loss=9)
