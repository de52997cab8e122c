"""Serializers for club nights, their series, and calendar feeds."""

from datetime import datetime
from typing import Any

from rest_framework import serializers as s

from portal.api.serializers.fields import GameField
from portal.clubs.views import public_link
from portal.competitions.models import Fixture
from portal.competitions.queries.rankings import rounded
from portal.nights.models import LONGEST, MOST_COUNTED, MOST_PRESENT, SHORTEST, Answer, Feed
from portal.nights.queries.standings import Standing
from portal.nights.recurrence import Repeat
from portal.nights.services.tables import Who
from portal.nights.services.timer import MOST_MINUTES, TimerAction


class LocalTimeField(s.DateTimeField):
    """A time that keeps its offset. Without one it stays naive, and means the night's own zone."""

    def enforce_timezone(self, value: datetime) -> datetime:
        return value


class SeriesSerializer(s.Serializer[Any]):
    id = s.CharField(source="public_id", read_only=True)
    club = s.CharField(source="club.slug", read_only=True)
    name = s.CharField(max_length=80)
    starts_at = LocalTimeField(help_text="The first start. With no offset, it is in `time_zone`.")
    time_zone = s.CharField(
        max_length=64, required=False, help_text="Such as Europe/London. By default, your own."
    )
    repeat = s.ChoiceField(Repeat.choices, required=False, allow_blank=True, allow_null=True)
    ends_on = s.DateField(required=False, allow_null=True, help_text="The last day of a repeat.")
    minutes = s.IntegerField(required=False, min_value=SHORTEST, max_value=LONGEST)
    place = s.CharField(max_length=200, required=False, allow_blank=True)
    capacity = s.IntegerField(required=False, allow_null=True, min_value=1, max_value=MOST_PRESENT)
    best_of = s.IntegerField(
        required=False,
        allow_null=True,
        min_value=1,
        max_value=MOST_COUNTED,
        help_text="If set, the series has standings, from each player's best so many nights.",
    )
    description = s.CharField(max_length=2000, required=False, allow_blank=True)


class NightSerializer(s.Serializer[Any]):
    id = s.CharField(source="public_id")
    series = s.CharField(source="series.public_id")
    club = s.CharField(source="club.slug")
    name = s.CharField()
    starts_at = LocalTimeField(source="local_start")
    ends_at = LocalTimeField(source="local_end")
    time_zone = s.CharField(source="series.time_zone")
    repeat = s.CharField(source="series.repeat", allow_blank=True)
    place = s.CharField(allow_blank=True)
    capacity = s.IntegerField(source="series.capacity", allow_null=True)
    moved = s.BooleanField()
    called_off = s.BooleanField()
    going = s.IntegerField(help_text="How many have a place.")
    waiting = s.IntegerField()
    your_reply = s.CharField(source="own_reply", allow_null=True)
    you_wait = s.BooleanField(source="own_wait", allow_null=True)
    round = s.IntegerField(help_text="The latest that was seated, or 0.")
    timer_seconds = s.IntegerField(allow_null=True)
    timer_ends_at = s.DateTimeField(allow_null=True, help_text="Null unless the timer runs.")


class NightQuerySerializer(s.Serializer[Any]):
    past = s.BooleanField(default=False, help_text="Those that are over, the latest first.")
    series = s.CharField(required=False, source="series__public_id")


class NightChangeSerializer(s.Serializer[Any]):
    starts_at = LocalTimeField(required=False)
    place = s.CharField(max_length=200, required=False, allow_blank=True)
    called_off = s.BooleanField(required=False)


class NightPlayerSerializer(s.Serializer[Any]):
    player = s.CharField(source="player.name")
    handle = s.CharField(source="player.handle")


class NightAnswerSerializer(NightPlayerSerializer):
    reply = s.ChoiceField(Answer.Reply.choices)
    waiting = s.BooleanField()
    answered_at = s.DateTimeField()


class NightReplySerializer(s.Serializer[Any]):
    reply = s.ChoiceField(Answer.Reply.choices)
    player = s.CharField(max_length=80, required=False, help_text="If not you. For organisers.")


class AttendanceSerializer(NightPlayerSerializer):
    left = s.BooleanField()


class PresenceSerializer(s.Serializer[Any]):
    left = s.BooleanField(default=False, help_text="They came, and have gone home.")


class NightTableSerializer(s.Serializer[Any]):
    id = s.CharField(source="public_id")
    round = s.IntegerField()
    number = s.IntegerField()
    game = s.CharField(source="rules.name")
    status = s.ChoiceField(Fixture.Status.choices, source="contest.status")
    fixture = s.CharField(
        source="fixture.public_id", allow_null=True, help_text="If it is a competition's game."
    )
    result = s.CharField(
        source="game.public_id", allow_null=True, help_text="Otherwise, its id under `results/`."
    )
    seats = NightPlayerSerializer(source="contest.sides", many=True)


class NightSeatingSerializer(s.Serializer[Any]):
    game = GameField(required=False, help_text="For the casual tables. By default, the latest.")
    seats = s.IntegerField(required=False, help_text="The most at a table.")
    who = s.ChoiceField(Who.choices, default=Who.FREE)
    round = s.IntegerField(
        required=False, help_text="The night's, as you saw it. If it has changed, you get 409."
    )


class NightMoveSerializer(s.Serializer[Any]):
    player = s.CharField(max_length=80)
    table = s.CharField(max_length=30, required=False, help_text="The id of the table to join.")
    game = GameField(required=False, help_text="Without a `table`: start a new one of this game.")


class NightTimerSerializer(s.Serializer[Any]):
    command = s.ChoiceField(TimerAction.choices, source="action")
    minutes = s.IntegerField(required=False, min_value=1, max_value=MOST_MINUTES)


class NightStandingSerializer(NightPlayerSerializer):
    rank = s.IntegerField()
    points = s.SerializerMethodField()
    nights = s.IntegerField()
    games = s.IntegerField()
    wins = s.IntegerField()

    def get_points(self, row: Standing) -> float:
        return rounded(row.points)


class CalendarFeedSerializer(s.Serializer[Any]):
    id = s.CharField(source="public_id")
    club = s.CharField(source="club.slug", allow_null=True, help_text="Null for all your clubs.")
    url = s.SerializerMethodField(help_text="A secret: anyone who has it can read the calendar.")
    created_at = s.DateTimeField()

    def get_url(self, feed: Feed) -> str:
        return public_link(self.context["request"], feed.get_absolute_url())


class NewCalendarFeedSerializer(s.Serializer[Any]):
    club = s.CharField(max_length=50, required=False, allow_null=True)
