"""Serializers for the coach, reviews, retries and puzzles.

Most of those for responses only describe them in the schema: `portal.review` builds the data.
"""

from typing import Any

from rest_framework import serializers as s

from portal.api.serializers.fields import GameField
from portal.api.serializers.matches import OfferSerializer
from portal.review.models import Review

LONGEST_TURN = 200
AT = "How many of the record's moves came before the decision."


def _move_ids(help_text: str) -> s.ListField:
    return s.ListField(child=s.CharField(), help_text=help_text)


class HintSerializer(s.Serializer[Any]):
    move = s.CharField(help_text="An id from the match's `moves`.")
    reason = s.CharField()
    line = _move_ids("The rest of the turn as the coach plans it, beginning with `move`.")


class WarningQuerySerializer(s.Serializer[Any]):
    move = s.CharField(help_text="The move that you are about to make.")


class CautionSerializer(s.Serializer[Any]):
    loss = s.FloatField(help_text="In points.")
    reason = s.CharField()
    best = _move_ids("The better turn, from the earliest position that you can undo to.")


class WarningSerializer(s.Serializer[Any]):
    warning = CautionSerializer(allow_null=True)


class DangerSerializer(s.Serializer[Any]):
    danger = s.CharField(allow_null=True)


class DecisionSerializer(s.Serializer[Any]):
    at = s.IntegerField(help_text=AT)
    round = s.IntegerField()
    kind = s.CharField(help_text="A short label, such as the action taken.")
    played = _move_ids("The seat's own moves. Rivals' moves may lie between them in the record.")
    best = _move_ids("The same as `played` if nothing better was found.")
    played_text = s.CharField()
    best_text = s.CharField()
    expected = s.FloatField(help_text="The final score to expect after the best turn.")
    chance = s.FloatField(allow_null=True, help_text="Of winning, from 0 to 1. Null in solo games.")
    loss = s.FloatField(help_text="In points.")
    mistake = s.BooleanField(help_text="Whether the loss is beyond the noise.")
    reason = s.CharField(allow_blank=True)
    luck = s.FloatField(help_text="What the cards and the rivals added before the next decision.")


class SeatReviewSerializer(s.Serializer[Any]):
    seat = s.IntegerField()
    done = s.BooleanField(help_text="Until then `decisions` grows, and the figures are null.")
    total = s.IntegerField(allow_null=True, help_text="How many decisions there will be.")
    expected = s.FloatField(allow_null=True, help_text="The final score, as seen at the start.")
    points_lost = s.FloatField(allow_null=True)
    luck = s.FloatField(allow_null=True)
    unexplained = s.FloatField(allow_null=True, help_text="The error of the estimates.")
    score = s.FloatField(
        allow_null=True, help_text="`expected` - `points_lost` + `luck` + `unexplained`."
    )
    costliest = s.ListField(child=s.IntegerField(), help_text="The `at` of up to three mistakes.")
    decisions = DecisionSerializer(many=True)


class ReviewSerializer(s.Serializer[Any]):
    status = s.ChoiceField(Review.Status.choices)
    reason = s.CharField(allow_null=True, help_text="Why it is unavailable.")
    seats = SeatReviewSerializer(many=True)


class RequestedReviewSerializer(s.Serializer[Any]):
    record = s.CharField(source="record.public_id")
    status = s.ChoiceField(Review.Status.choices)
    requested_at = s.DateTimeField()


class PositionSerializer(s.Serializer[Any]):
    at = s.IntegerField(min_value=0, help_text=AT)
    seat = s.IntegerField(min_value=0, max_value=100)


class PuzzleSerializer(s.Serializer[Any]):
    id = s.CharField(source="public_id")
    game = GameField(source="record.game")
    record = s.CharField(source="record.public_id")
    seat = s.IntegerField(source="seat_review.seat")
    at = s.IntegerField(help_text=AT)
    round = s.IntegerField()
    loss = s.FloatField(help_text="What the turn that you played cost, in points.")
    tried_at = s.DateTimeField(allow_null=True)
    solved_at = s.DateTimeField(allow_null=True)


class PuzzleChangeSerializer(s.Serializer[Any]):
    solved = s.BooleanField(help_text="False brings a solved puzzle back.")


class AnswerSerializer(s.Serializer[Any]):
    moves = s.ListField(
        child=s.CharField(max_length=200),
        max_length=LONGEST_TURN,
        help_text="Your moves so far. With none, you get the puzzle's position.",
    )


class VerdictSerializer(s.Serializer[Any]):
    solved = s.BooleanField()
    loss = s.FloatField(help_text="What this turn costs against the best, in points.")


class AttemptSerializer(s.Serializer[Any]):
    view = s.DictField()
    prompt = s.CharField(allow_blank=True)
    moves = OfferSerializer(many=True)
    obstacles = s.DictField(child=s.CharField())
    verdict = VerdictSerializer(allow_null=True, help_text="Null until the turn is finished.")


class ReviewedGameSerializer(s.Serializer[Any]):
    record = s.CharField()
    seat = s.IntegerField()
    played_at = s.DateTimeField()
    character = s.CharField(allow_blank=True)
    coached = s.BooleanField()
    points_lost = s.FloatField()
    luck = s.FloatField()


class LossShareSerializer(s.Serializer[Any]):
    label = s.CharField()  # type: ignore[assignment]
    per_game = s.FloatField()
    games = s.IntegerField()


class PointsLostSerializer(s.Serializer[Any]):
    per_game = s.FloatField(allow_null=True)
    games = ReviewedGameSerializer(many=True, help_text="The latest 50 at most, oldest first.")
    by_round = LossShareSerializer(many=True)
    by_action = LossShareSerializer(many=True)
    by_character = LossShareSerializer(many=True)
