"""Serializers for cardboard games."""

from typing import Any

from rest_framework import serializers as s

from portal.api.serializers.fields import GameField
from portal.api.serializers.fixtures import PastReportSerializer, RulingSerializer
from portal.cardboard.models import CardboardGame, CardboardSide
from portal.cardboard.services.validation import SeatEntry
from portal.competitions.services.claims import RankBy

MOST_SEATS = 16


class CardboardSeatSerializer(s.Serializer[Any]):
    seat = s.IntegerField()
    player = s.CharField(source="player.name")
    handle = s.CharField(source="player.handle")
    place = s.IntegerField(allow_null=True, help_text="In a result, null if they did not play.")
    score = s.IntegerField(allow_null=True)
    character = s.SerializerMethodField()
    breakdown = s.SerializerMethodField(help_text="The score pad, by category. It may be empty.")

    def get_character(self, side: CardboardSide) -> str | None:
        return side.character or None

    def get_breakdown(self, side: CardboardSide) -> dict[str, int]:
        return dict(side.breakdown) if side.game.has_score_pad else {}


class CardboardGameSerializer(s.Serializer[Any]):
    id = s.CharField(source="public_id")
    club = s.CharField(source="club.slug")
    game = s.CharField()
    status = s.ChoiceField(CardboardGame.Status.choices)
    rated = s.BooleanField()
    played_at = s.DateTimeField()
    record = s.CharField(source="record.public_id", allow_null=True)
    revision = s.IntegerField(help_text="Counts the results reported.")
    version = s.IntegerField(help_text="Rises with each report, result and ruling.")
    disputed = s.BooleanField()
    reports = PastReportSerializer(many=True, help_text="Oldest first. An author's latest counts.")
    seats = CardboardSeatSerializer(source="sides", many=True)


class CardboardQuerySerializer(s.Serializer[Any]):
    game = GameField(required=False)
    status = s.ChoiceField(CardboardGame.Status.choices, required=False)
    player = s.CharField(required=False, source="sides__player__handle")


class SeatEntrySerializer(s.Serializer[Any]):
    player = s.CharField(
        max_length=80, required=False, help_text="If given, it must be this seat's player."
    )
    score = s.IntegerField(required=False, allow_null=True, help_text="Else from the breakdown.")
    place = s.IntegerField(required=False, allow_null=True, help_text="Else from the scores.")
    forfeit = s.BooleanField(default=False, help_text="They did not play.")
    character = s.CharField(max_length=80, required=False, allow_blank=True, allow_null=True)
    breakdown = s.DictField(
        child=s.IntegerField(), required=False, help_text="Points by the game's categories."
    )

    def validate(self, attrs: dict[str, Any]) -> Any:
        return SeatEntry(**attrs)


class NewSeatEntrySerializer(SeatEntrySerializer):
    player = s.CharField(max_length=80, help_text="A member's or guest's name or handle.")


class NewCardboardGameSerializer(s.Serializer[Any]):
    game = GameField()
    seats = s.ListField(child=NewSeatEntrySerializer(), max_length=MOST_SEATS)
    played_at = s.DateTimeField(required=False, help_text="Now, if it is left out.")
    rated = s.BooleanField(default=True, help_text="It counts on the club's rating list.")
    another = s.BooleanField(
        default=False, help_text="Add it even if the club has a game with this very result."
    )


class CardboardReportSerializer(s.Serializer[Any]):
    seats = s.ListField(child=SeatEntrySerializer(), max_length=MOST_SEATS)


class CardboardRulingSerializer(CardboardReportSerializer, RulingSerializer):
    rank_by = s.ChoiceField(
        RankBy.choices, required=False, help_text="Needed if the places contradict the scores."
    )
