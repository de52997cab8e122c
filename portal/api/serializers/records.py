"""Serializers for finished games, their replays and their export files.

Those for responses only describe them in the schema. `record_data` and `records.exports` build
the data.
"""

from typing import Any

from rest_framework import serializers as s

from engine import JSON
from portal.api.serializers.fields import GameField
from portal.ratings.models import RatingChange
from portal.ratings.queries.changes import changes_by_seat
from portal.records.models import Placing, Record
from portal.review.queries.games import retry_of


class SeatEntrySerializer(s.Serializer[Any]):
    player = s.CharField()
    place = s.IntegerField()
    score = s.IntegerField(allow_null=True)
    character = s.CharField(allow_null=True)
    breakdown = s.DictField(child=s.IntegerField())
    left = s.BooleanField()


class PlacingSerializer(SeatEntrySerializer):
    rating_before = s.FloatField(allow_null=True)
    rating_after = s.FloatField(allow_null=True)


class RetriedFromSerializer(s.Serializer[Any]):
    record = s.CharField(help_text="The game that it was taken from.")
    seat = s.IntegerField()
    at = s.IntegerField(help_text="How many of that game's moves it took over.")
    score = s.IntegerField(allow_null=True, help_text="What the seat scored the first time.")


class RecordSerializer(s.Serializer[Any]):
    id = s.CharField()
    game = GameField()
    edition = s.CharField(allow_null=True)
    played_at = s.DateTimeField()
    club = s.CharField(allow_null=True)
    rated = s.BooleanField()
    source = s.ChoiceField(Record.Source.choices, help_text="How the result came about.")  # type: ignore[assignment]
    club_only = s.BooleanField(help_text="No site-wide list or figure counts it.")
    voided = s.BooleanField()
    void_for_club = s.BooleanField(help_text="Its club does not count it.")
    coached = s.BooleanField(help_text="Its player had the coach's help.")
    retry = RetriedFromSerializer(allow_null=True, help_text="Set if it began from a position.")
    title = s.CharField(allow_null=True, help_text="The rank that a solo game earned.")
    seed_hash = s.CharField(allow_null=True)
    seed = s.CharField(allow_null=True, help_text="In hexadecimal.")
    seats = PlacingSerializer(many=True)


class RecordQuerySerializer(s.Serializer[Any]):
    game = GameField(required=False)
    player = s.CharField(required=False)
    club = s.SlugField(required=False)


class FrameSerializer(s.Serializer[Any]):
    seat = s.IntegerField(allow_null=True)
    round = s.IntegerField()
    changes = s.ListField(help_text="[path, value] sets a part of the view, and [path] deletes it.")
    events = s.ListField(child=s.CharField())


class FramesSerializer(s.Serializer[Any]):
    format = s.IntegerField()
    frames = FrameSerializer(many=True)


def record_data(record: Record) -> JSON:
    """Build the data that `RecordSerializer` describes."""
    changes = changes_by_seat(record)
    return {
        "id": record.public_id,
        "game": record.game,
        "edition": record.edition_id,
        "played_at": record.played_at,
        "club": record.club.slug if record.club else None,
        "rated": record.rated,
        "source": record.source,
        "club_only": record.club_only,
        "voided": record.is_void,
        "void_for_club": record.is_void_for_club,
        "coached": record.coached,
        "retry": _retry_data(record),
        "title": record.solo_title,
        "seed_hash": record.seed_hash,
        "seed": record.revealed_seed,
        "seats": [_placing_data(each, changes.get(each.seat)) for each in record.placings.all()],
    }


def _retry_data(record: Record) -> JSON | None:
    if (retry := retry_of(record)) is None:
        return None
    first_time = {"record": retry.record.public_id, "score": retry.old_score}
    return first_time | {"seat": retry.seat, "at": retry.at}


def _placing_data(placing: Placing, change: RatingChange | None) -> JSON:
    return {
        "player": placing.player.name,
        "place": placing.place,
        "score": placing.score,
        "character": placing.character or None,
        "breakdown": placing.breakdown,
        "left": placing.left,
        "rating_before": change.before if change else None,
        "rating_after": change.after if change else None,
    }


class EditionEntrySerializer(s.Serializer[Any]):
    id = s.CharField()
    text = s.CharField()


class RecordFileSerializer(s.Serializer[Any]):
    format = s.CharField()
    version = s.IntegerField()
    id = s.CharField()
    game = GameField()
    source = s.CharField()  # type: ignore[assignment]
    played_at = s.DateTimeField()
    voided = s.BooleanField()
    seats = SeatEntrySerializer(many=True)
    options = s.DictField(child=s.BooleanField())
    rules_version = s.IntegerField(allow_null=True)
    seed_hash = s.CharField(allow_null=True)
    seed = s.CharField(allow_null=True)
    moves = s.ListField(child=s.ListField(), allow_null=True, help_text="Each is [seat, move].")
    edition = EditionEntrySerializer(allow_null=True)
    coached = s.BooleanField()
    retried = s.BooleanField()
