"""The query parameters that narrow a list. A field's `source` is its lookup in the database."""

from typing import Any

from rest_framework import serializers as s

from portal.api.serializers.fields import GameField
from portal.clubhouse.queries.debts import Task
from portal.nights.models import Answer
from portal.review.models import Review


class NameFilter(s.Serializer[Any]):
    name = s.CharField(source="name__icontains", required=False, help_text="Part of its name.")


class MemberFilter(s.Serializer[Any]):
    player = s.CharField(source="name", required=False)


class AnnouncementFilter(s.Serializer[Any]):
    author = s.CharField(source="author__name", required=False)


class DebtFilter(s.Serializer[Any]):
    task = s.ChoiceField(Task.choices, required=False)


class CalendarFilter(s.Serializer[Any]):
    club = s.CharField(source="club__slug", required=False)


class NightAnswerFilter(s.Serializer[Any]):
    reply = s.ChoiceField(Answer.Reply.choices, required=False)


class AttendanceFilter(s.Serializer[Any]):
    left = s.BooleanField(required=False, help_text="Whether they have gone home.")


class NightTableFilter(s.Serializer[Any]):
    round = s.IntegerField(required=False)


class NoteFilter(s.Serializer[Any]):
    game = GameField(source="match__game", required=False)


class ReviewFilter(s.Serializer[Any]):
    status = s.ChoiceField(Review.Status.choices, required=False)


class PuzzleFilter(s.Serializer[Any]):
    game = GameField(source="seat_review__review__record__game", required=False)
