"""Validates a result as someone entered it, and works out its places."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

from django.db import models

from engine.results import places_by
from portal.competitions.models.reporting import Reportable
from portal.competitions.outcomes import Outcome
from portal.core.exceptions import Refusal

LARGEST_SCORE = 100_000
CONTRADICTION = "places_contradict_scores"


class RankBy(models.TextChoices):
    """Which decides when the places contradict the scores."""

    SCORES = "scores", "Rank by the scores"
    PLACES = "places", "Keep these places, as after a penalty"


@dataclass(frozen=True, slots=True)
class Claim:
    """One side's result as entered, not yet validated. The place may be left to the scores."""

    place: int | None = None
    score: int | None = None
    forfeit: bool = False


def outcomes_of(game: Reportable, claims: Sequence[Claim], rank_by: str = "") -> list[Outcome]:
    """Like `ranked`, after checking the claims against the game's sides."""
    sides = list(game.sides.all())
    if len(claims) != len(sides):
        raise Refusal(f"Give a result for each of the {len(sides)} seats.")
    for side, claim in zip(sides, claims, strict=True):
        if game.is_online and side.absent and not claim.forfeit:
            raise Refusal(f"{side} never sat at this table, and can only forfeit.")
    return ranked(claims, rank_by)


def ranked(claims: Sequence[Claim], rank_by: str = "") -> list[Outcome]:
    """Validate the claims, and rank those that did not forfeit. Ties are placed 1, 1, 3."""
    places = iter(_places([claim for claim in claims if not claim.forfeit], len(claims), rank_by))
    return [Outcome(None) if each.forfeit else Outcome(next(places), each.score) for each in claims]


def _places(playing: Sequence[Claim], seats: int, rank_by: str) -> Sequence[int]:
    places = [claim.place for claim in playing if claim.place is not None]
    scores = [claim.score for claim in playing if claim.score is not None]
    if len(playing) < seats and not (places or scores):
        return [1] * len(playing)  # Only forfeits were given.
    if len(scores) not in (0, len(playing)):
        raise Refusal("Give everyone's score, or nobody's.")
    if not all(abs(score) <= LARGEST_SCORE for score in scores):
        raise Refusal(f"A score is at most {LARGEST_SCORE:,}.")
    if len(places) != len(playing) and (places or not scores):
        raise Refusal("Give everyone's place, or leave all the places to the scores.")
    if not all(1 <= place <= seats for place in places):
        raise Refusal(f"A place is from 1 to {seats}.")
    if not (places and scores) or rank_by == RankBy.PLACES:
        return places_by([-place for place in places] or scores)
    if not rank_by:
        _check_places_follow_scores(places, scores)
    # The places still break a tie between equal scores.
    return places_by([(score, -place) for score, place in zip(scores, places, strict=True)])


def _check_places_follow_scores(places: Sequence[int], scores: Sequence[int]) -> None:
    for (place, score), (rival_place, rival_score) in permutations(
        zip(places, scores, strict=True), 2
    ):
        if score > rival_score and place >= rival_place:
            raise Refusal(
                f"A higher score must have a better place, but {score} is not placed above "
                f"{rival_score}. Places only break ties.",
                CONTRADICTION,
            )
