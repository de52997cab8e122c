"""Serializers for planned turns, private notes and courtesies to a rival."""

from typing import Any

from rest_framework import serializers as s

from portal.api.serializers.matches import OfferSerializer, PlannedMoveSerializer
from portal.matches.models import Note
from portal.matches.services.plans import MOST_MOVES


class RehearsalRequestSerializer(s.Serializer[Any]):
    moves = s.ListField(
        child=s.CharField(max_length=200), max_length=MOST_MOVES, help_text="Ids, in order."
    )


class NewPlanSerializer(RehearsalRequestSerializer):
    details = s.ListField(
        child=s.CharField(allow_blank=True, trim_whitespace=False),
        max_length=MOST_MOVES,
        required=False,
        help_text="Each move's `detail` as you saw it. The plan is refused if one has changed.",
    )


class RehearsalSerializer(s.Serializer[Any]):
    view = s.DictField()
    prompt = s.CharField(allow_blank=True)
    moves = OfferSerializer(many=True, help_text="Empty when the plan can go no further.")
    obstacles = s.DictField(child=s.CharField())
    turns = s.ListField(child=PlannedMoveSerializer(many=True), help_text="The finished turns.")
    unfinished = PlannedMoveSerializer(many=True, help_text="The moves of a turn that is begun.")


class NoteSerializer(s.Serializer[Any]):
    table = s.CharField(read_only=True)
    text = s.CharField(max_length=Note.LONGEST, allow_blank=True, trim_whitespace=False)
    replaces = s.CharField(
        max_length=Note.LONGEST,
        allow_blank=True,
        trim_whitespace=False,
        required=False,
        write_only=True,
        help_text="The text as you last read it. The answer is 409 if it has changed since.",
    )


class RivalSerializer(s.Serializer[Any]):
    seat = s.IntegerField(help_text="The rival's seat.")
